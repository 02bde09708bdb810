"""Checks of an experiment runner."""
