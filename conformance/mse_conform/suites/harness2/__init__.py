"""The four Harness² roles, and what their suites share."""
