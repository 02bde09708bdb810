"""The driver for Python subjects. It runs in the subject's process and imports only the standard library."""
