"""Checks of a memory port."""
