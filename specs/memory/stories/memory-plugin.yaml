# What is crossed to make a memory plugin's cases.
version: 1
stories:
  kept:
    needs: [recalls]
    shows: [MEM-KEEP-01]
    steps: [{do: teach, fact: a}, {do: ask, fact: a}, {do: ask, fact: a}]
    result: {recalled: true}
disturbances:
  chinese:
    place: midway
    setup: {language: zh}
    steps: [{do: teach, fact: x}]
  compaction:
    place: midway
    steps: [{do: compact}, {do: chat, interrupted: true}]
