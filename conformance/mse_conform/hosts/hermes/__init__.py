"""Hermes, scripted and real, around an unedited plugin."""
