"""Adapters that are wrong on purpose, and some that are only different."""
