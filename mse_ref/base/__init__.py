"""What the reference systems share. Import from the modules, so that a one-shot core loads only what it uses."""
