"""Reference implementations of the protocols in the specs."""
