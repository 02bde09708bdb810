"""A scripted Hermes 0.19.0, around an unedited plugin."""
