"""Adapters that are ready to use, each a small module on `Memory`. Import the one for your host."""
