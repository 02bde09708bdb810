"""Any Python agent, reached through one function. The kit is its model and its core."""
