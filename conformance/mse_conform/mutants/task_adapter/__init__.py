"""Changed task adapters. Each is the ledger adapter but for one thing."""
