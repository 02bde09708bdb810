"""The role of a task adapter: it tries a candidate in isolation, and judges the evidence."""
