"""What runs inside real Hermes. It is copied there, so it needs only the standard library."""
