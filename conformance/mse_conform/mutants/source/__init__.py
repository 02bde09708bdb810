"""Changed sources."""
