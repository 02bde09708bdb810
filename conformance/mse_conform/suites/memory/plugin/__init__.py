"""The role memory-plugin: facts with marker words are taught, and looked for in what reaches the model."""
