"""What the hosts share whose hooks are commands: one short process for each event, with JSON on its standard input."""
