"""The operations of the protocol. Each takes the core and a request in wire form, and returns the reply's fields."""
