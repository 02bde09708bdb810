name: mse-mutant
version: 1.0.0
