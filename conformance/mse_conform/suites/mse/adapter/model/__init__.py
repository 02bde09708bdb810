"""An adapter's trace, read as turns. It knows the specs and the trace, and nothing of the engine."""
