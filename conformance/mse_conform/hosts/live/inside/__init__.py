"""What runs inside a real host and its children. It is copied there, so it needs only the standard library."""
