version: 1
about: The status of a job. No row leads back to running, which is why a job never runs twice.
initial: not-started
states:
  not-started: Nothing is stored. Only views show this.
  running: The journal exists and the run has not ended.
  completed: The gate has spoken and any memory write has returned. The candidate may still be ineligible.
  blocked: A trial's effect or cleanup is unknown.
  cancelled: The caller cancelled, or a budget ran out, between trials.
  failed: Something other than a trial was unusable.
  unknown: The journal cannot be believed. Only views show this.
final: [completed, blocked, cancelled, failed, unknown]
transitions:
  - {from: not-started, event: start, to: running}
  - {from: running, event: finish, to: completed}
  - {from: running, event: trial-effect-or-cleanup-unknown, to: blocked}
  - {from: running, event: cancelled-or-budget-exhausted, to: cancelled}
  - {from: running, event: experiment-failed, to: failed}
  - {from: running, event: go-stale, to: unknown, note: Nothing was heard for longer than stale_after_ms.}
  - {from: not-started, event: find-foreign-journal, to: unknown, note: It is damaged or from another configuration.}
