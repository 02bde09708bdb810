"""Changed memory ports."""
