"""Working ports, so that a prototype runs the whole loop with no other service."""
