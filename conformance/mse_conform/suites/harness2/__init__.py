"""What the suites of the four Harness² roles share. It is not a role itself."""
