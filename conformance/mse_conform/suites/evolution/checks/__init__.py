"""The checks of the evolution role, one module for each group of requirements."""
