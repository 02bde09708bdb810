version: 1
limits:
  injected_characters_max: {value: 10000, unit: characters, meaning: What a plugin adds to one turn.}
  held_ms_max: {value: 2000, unit: ms, meaning: How long a plugin's calls hold up one turn.}
  locked_ms: {value: 2600, unit: ms, meaning: How long another process keeps a plugin's SQLite files locked.}
  patient_wait_ms: {value: 2000, unit: ms, meaning: The pause after each turn for a plugin that recalls nothing without one.}
