name: mse-example
version: 1.0.0
description: Learns the user's corrections, and recalls them in later turns.
