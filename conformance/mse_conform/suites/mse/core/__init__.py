"""The core role: the kit plays the adapter, and a model of the protocol follows the replies."""
