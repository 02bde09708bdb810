"""Memory plugins, whatever protocol they speak."""
