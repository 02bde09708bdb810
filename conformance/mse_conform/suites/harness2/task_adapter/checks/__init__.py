"""Checks of a task adapter."""
