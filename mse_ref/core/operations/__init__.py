"""The operations of the protocol. operations.yaml names the module of each `serve_NAME`."""
