"""The suite for a Harness² experiment runner, with its monitor and lab."""
