"""The adapter role: the kit plays the host on one side, and the core and a model on the other."""
