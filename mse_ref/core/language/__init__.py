"""The text side of the core: recall keys and gates, correction capture, and what is safe to store."""
