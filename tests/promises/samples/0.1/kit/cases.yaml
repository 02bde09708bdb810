version: 1
role: memory-port
cases:
- name: runs/repeat-in-other-words
  about: run 1 had 1 lessons in recall, and now 2
  shows: [H2-MEMORY-05]
  steps:
  - {do: remember, run: 1}
  - {do: remember, run: 1}
