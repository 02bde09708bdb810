"""The driver for JavaScript subjects. `conversation.mjs` serves a role's binding, on the time of `clock.mjs`."""
