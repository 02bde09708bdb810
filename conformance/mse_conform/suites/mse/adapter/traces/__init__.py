"""Trace files of real sessions: reading, auditing and redacting them."""
