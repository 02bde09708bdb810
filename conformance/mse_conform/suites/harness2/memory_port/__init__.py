"""The suite for a Harness² memory port."""
