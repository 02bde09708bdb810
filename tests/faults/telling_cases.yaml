# By role and mutant: a case that shows its fault, where those written for its requirement do not. It is tried first.
# A name that no longer fits only costs time.
adapter:
  accept-skips-the-lock: crossed/plain+inside-retry-midway
  breaker-never-closes: long-runs/prepare-busy-then-well
  busy-lock-drops-a-tool: crossed/voided+inside-prepare
  counts-every-hiccup: long-runs/prepare-busy-now-and-then
  dsh-cap-is-cancelled: turns/capped
  dsh-knows-only-text-blocks: evidence/no-lesson-named
  dsh-lets-a-retry-throw: interlock/always-busy
  dsh-lets-prepare-throw: faults/prepare-busy-once
  keys-turns-by-their-id-alone: identity/turn-ids-collide
  knows-only-announced-sessions: identity/same-session-after-a-restart
  leaves-open-turns-at-dispose: interlock/disposed-in-mid-turn
  loses-retries-at-exit: interlock/host-exits
  needs-a-turn-id-at-exit: identity/projects-across-restarts
  no-write-voids-after-a-pause: crossed/voided+pause-over
  page-size-zero-is-all: views/details-odd-page-size
  passes-a-text-match-off-as-trusted: views/review-text
  repeated-prompt-gets-the-old-context: crossed/plain+slow-end
  resumed-session-is-never-settled: interlock/entry-replaced
  retries-every-error: views/outcomes
  retries-for-ever: interlock/always-busy
  retries-only-lock-busy: faults/lost-replies
  retries-prepare-under-new-id: faults/prepare-busy-once
  retries-refusal-after-busy: settlement-paths/busy-busy-refused
  session-table-fills-up: long-runs/many-sessions
  settles-on-an-error-that-looks-final: adoption/fallback-provider
  shares-context-with-subagents: evidence/a-subagent-writes
  skips-repeated-prompt: adoption/only-in-the-history
  slow-turn-loses-its-checks: crossed/verified+slow-end
  stale-receipt-takes-checks: crossed/stale
  tool-error-hides-interruption: crossed/interrupted+tool-failed-first
  trusts-a-malformed-offer: adoption/offer-empty
evolution:
  any-proof-will-do: flawed/run/other-run
  asks-about-another-preset: candidates/scopes-are-apart
  caller-states-the-outcome: flawed/outcome/stated-outcome
  conflict-shown-as-applied: cards/two-cards-for-one-situation
  dated-on-arrival: candidates/evaluation_window_default-and-max_evidence_samples_default
  guidance-is-cut-when-stored: cards/untidy-guidance
  host-runs-vote: flawed/run/host-run
  knows-only-two-refusals: struck/adopt/evaluation.enterFence/refused
  old-watermarks-pass: flawed/repeat/older-watermark
  orphans-cards: struck/adopt-once/policy.recoverOrCreateProposal/lost
  receipts-only-for-rules: analyst/new-evidence-gets-a-new-card
  review-shows-retired-rules: candidates/retire_failure_rate_default
  rollback-hashes-the-sample: candidates/retire_failure_rate_default
  seen-by-situation: candidates/a-fresh-start-after-retirement
  undo-acts-at-once: cards/what-a-card-shows
  undo-is-not-dispatched: candidates/a-fresh-start-after-retirement
  undo-key-leaves-out-the-target: removal/undo
  writes-after-the-fence: struck/adopt-settling/evaluation.leaveFence/crash
experiment-runner:
  ignores-the-adapters-memory: lab/admission
  needs-memory: clean/without-memory
