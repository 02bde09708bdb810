"""`mse-ref hook`: `Memory` as a command hook of Codex or Claude Code."""
