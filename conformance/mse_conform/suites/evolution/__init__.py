"""The evolution role: an approval-gated guidance service, with the kit as everyone around it."""
