"""The suite for a Harness² source."""
