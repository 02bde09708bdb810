"""The roles of MSE protocol 2."""
