"""The reference MSE learning core."""
