"""One function for each duty of an adapter."""
