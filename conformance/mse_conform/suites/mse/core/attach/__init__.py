"""Ways to reach a core."""
