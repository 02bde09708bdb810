"""`--dsh CHECKOUT`: an unedited DSH bridge, in Node, between a scripted DSH and the tap."""
