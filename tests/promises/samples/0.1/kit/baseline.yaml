# Known failures: `mse-conform run --baseline FILE` shows them, and fails on any other.
# An entry with a case covers that written case. Any entry covers its requirement in generated cases.
# `blocked` lists what cannot be exercised until these are fixed. Reasons survive a rewrite; comments do not.
version: 1
role: memory-port
known:
  - requirement: H2-MEMORY-05  # remember a run hash once
    case: "runs/cancelled-before"
    reason: ""
  - requirement: H2-MEMORY-05  # remember a run hash once
    case: "runs/cancelled-during"
    reason: ""
  - requirement: H2-MEMORY-05  # remember a run hash once
    case: "runs/many-runs"
    reason: ""
  - requirement: H2-MEMORY-05  # remember a run hash once
    case: "runs/repeat-in-other-words"
    reason: ""
  - requirement: H2-MEMORY-05  # remember a run hash once
    case: "runs/repeats"
    reason: ""
blocked: []
