"""Cores that bend the reference's requests or replies."""
