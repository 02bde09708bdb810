"""Changed copies of the reference evolution service."""
