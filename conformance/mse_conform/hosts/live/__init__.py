"""What all real hosts share: the loopback model, the stage, the observer's folder and `record`."""
