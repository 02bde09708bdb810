"""The core's checks. Each reads a `Story`: the calls of a case, with what the model made of them."""
