"""What runs in a hook's own processes. It is copied there, so it needs only the standard library."""
