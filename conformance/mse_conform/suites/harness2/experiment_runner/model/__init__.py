"""A trace as attempts at jobs, each with what the protocol says that it had to come to."""
