# The written cases of release 0.1, by role and file. A baseline's version 1 entry covers its requirement in any other.
# This list never changes.
version: 1
cases:
  adapter:
    adoption: [awkward-text, exactly-the-limit, one-byte-over, two-lessons, offer-empty, offer-no-lessons,
      offer-no-receipt, offer-not-text, dropped, cut-short, altered, reshaped, never-answered, crowded,
      message-in-parts, retried-request, every-request-is-retried, retry-without-the-context, another-request-succeeds,
      only-in-the-history, offered-again, stale-receipt]
    evidence: [pass, fail, mixed, one-of-two, one-check-id-for-two, checked-again, before-adoption, foreign-lesson,
      no-lesson-named, not-carried-over, other-version, older-version, method, method-without-its-version-or-id,
      one-version-for-two, write-after-a-check, writes-by-other-names, a-subagent-writes, write-after-compaction,
      write-voids-both-lessons, read-after-a-check, pass-then-interrupted, pass-then-provider-failure, artifact-pass,
      artifact-fail, artifact-not-applicable, artifact-unadopted, artifact-stale, artifact-core-fails,
      artifact-rewritten]
    faults: [prepare-busy-once, prepare-always-busy, prepare-recovers, migration-required, lost-replies,
      garbage-replies, huge-replies, prepare-stalls, accept-stalls, complete-stalls, prepare-always-stalls, accept-busy,
      accept-refused-then-a-check, complete-refused-for-good, evidence-refused-for-good, complete-other-transient-codes,
      complete-meets-state-busy, complete-meets-runtime-unavailable, complete-meets-timeout,
      complete-meets-transport-error, complete-meets-etimedout, complete-meets-eagain, complete-meets-ebusy]
    identity: [turn-ids-collide, interleaved, projects-across-restarts, projects-at-once, same-session-after-a-restart,
      two-instances, environment, two-compactions, compaction]
    interlock: [busy-once, busy-with-evidence, busy-when-interrupted, two-pending-with-one-turn-id,
      two-pending-in-a-session, always-busy, always-busy-with-no-receipt, receipt-near-its-end,
      next-turn-after-the-expiry, session-ends, session-closed, session-ends-and-the-core-stays-busy,
      session-ends-with-three-pending, entry-replaced, another-session-ends, another-session-is-closed,
      a-session-with-a-like-id-ends, host-exits, disposed, disposed-and-resumed, disposed-in-mid-turn, paused,
      paused-in-mid-turn, paused-with-a-retry-due, paused-with-two-retries-due, paused-past-the-expiry,
      paused-between-tries-of-prepare, legacy-from-the-start, resume-beside-legacy, exit-beside-legacy, legacy-appears,
      legacy-appears-between-tries-of-prepare, race-with-pause, race-with-close, race-with-dispose, race-with-legacy,
      race-with-the-expiry, wait-for-the-lock, race-then-resume]
    models: [reflection, reflection-with-no-check, reflection-core-busy, reflection-session-ends,
      reflection-paused-and-resumed, reflection-disposed, reflection-too-slow, reflection-another-session-ends,
      reflection-model-fails, reflection-model-rambles, trials, trial-aborted]
    origin: [subagent, cron, subagent-inside-a-turn, background-work-outlasts-the-next-prompt, notice, delegation,
      long-host-turns, review, review-outlasts-the-next-prompt, names-the-product, quotes-a-context,
      looks-like-the-hosts, resumed-session, awkward-prompts, marked-up-prompts, prompts-past-the-limits]
    turns: [recall, nothing-recalled, several-in-a-session, tools, later-steps, interrupted, provider-refuses,
      provider-fails-after-adoption, long-turn-outlasts-another-sessions, provider-fails-then-the-user-goes-on,
      provider-fails-then-the-host-exits, capped, end-reported-twice, open-at-session-end, open-at-exit, new-session,
      long-turn, many-turns-in-many-sessions]
    views: [pending-settlement, reasons, outcomes, outcome-written-in-the-next-turn, outcome-never-written, review-text,
      a-row-for-each-turn, status-paused, status-blind, commands, dry-run-in-an-environment, details-in-an-environment,
      dry-run-paused, dry-run-blind, details, details-unknown-session, details-vanished-session, details-odd-page-size,
      details-after-many-turns, details-blind]
  core:
    budgets: [three-matches, one-lesson-a-turn, bytes-not-characters, exact-fit, session-across-projects, no-refund,
      restart, days-later, floor, floor-exactly, more-lessons-asked-for, sessions-apart,
      settling-and-learning-refund-nothing, stated-again, offer-stands-after-cancelling, floor-in-any-wording]
    credit: [two-results, method-passes, one-of-two-checked, other-version, changed-since-the-offer, never-accepted,
      other-turn, other-project, untrusted, unknown-and-cancelled, check-id-alone, check-id-alone-for-a-method,
      unversioned-pair, one-lesson-twice, replays, second-settlement, evaluation-replayed,
      registered-evaluation-replayed, later-version, suspended-since-the-offer, check-outranks-outcome, failure-of-one,
      no-check-at-all, half-adopted, ids-that-run-together, turns-interleaved, two-turns-of-a-session,
      failed-without-a-verifier, closed-without-an-offer, credit-after-a-cancelled-turn, replays-undo-nothing]
    gate: [regression-in-holdout, regression-in-development, guard-in-holdout, guard-in-development,
      regression-on-an-overspent-ticket, unknown-cost, cost, cost-equal-to-gain, weak-in-other-ways, looser-cost,
      stale-version, refuted, no-budget-by-default, no-refund, own-trials-are-free, one-job, cancelled-and-overspent,
      reflection, reflection-cancelled, reflection-skips, reflection-names-a-method, the-users-method,
      suspended-and-proposed-again, rejection-outranks-doubt, large-samples, cheap-and-tied, policy-lasts-one-call,
      one-job-in-all, one-budget-in-all, reflection-is-not-offered]
    generations: [lesson_ttl_ms, condition, new-observation, methods-start-again, user-restates,
      refusal-retires-nothing, pre-contract-row, one-event-two-conditions, user-restates-a-migrated-rule,
      condition-on-a-complete-history, lesson_events_max, resumed-and-restated]
    governance: [replace-and-roll-back, only-the-last-link, failed-check-restores, suspended-predecessor,
      expired-predecessor, resume, linked-late, corrections-supersede, suspended-correction-superseded,
      suspended-rule-restated, slot, slot-of-methods, slot-resumed, currency, not-a-currency, packet, registered-packet,
      correction-rolled-back, replacement-never-promoted, bystanders, predecessor-never-validated, rolled-back-twice,
      registered-replacement, packet-with-claims]
    isolation: [other-origins, correction-from-the-host, projects, instance-lesson-in-a-project, environments,
      default-environment, other-owners, similar-projects, project-named-like-the-instance, captured-in-a-project,
      corrections-have-no-environment, foreign-candidate, other-owner-in-the-same-project]
    methods: [nulls, dates, numbers, canonical-text, basis, no-checker, apply, guarded, run, run-unpaid, run-aborted,
      run-within-evaluation_deadline_ms, run-past-evaluation_deadline_ms, run-goes-wrong, registered-candidate]
    recall: [reasons, prompt-without-topics, gates, weak-keys, formats, suspended, learned-this-turn,
      two-rules-in-one-turn, repeated-prepare, diagnose-first]
    receipts: [unknown, offered-then-cancelled, offered-then-settled, offered-then-replaced, offered-then-expired,
      accepted-then-cancelled, accepted-then-settled, accepted-then-replaced, accepted-then-expired, not-offered,
      part-and-repeat, stale]
    store: [migration, migration-voids-a-reflection, migration-refused, not-json, newer-schema, folder-for-a-file,
      damaged-ledgers, live-lock, dead-lock, empty-lock, unreadable-lock, full, full-when-the-user-speaks,
      older-release, full-with-a-suspended-lesson, receipts-full, ledger-full, state-root-below-a-file, unusable-input,
      envelopes, one-turn, migration-of-every-status]
  evolution:
    analyst: [only-in-production, the-most-pressing, tokens, changed-evidence, a-window-of-the-same-size-and-tally,
      a-rule-is-no-business-of-the-analysts, one-card, new-evidence-gets-a-new-card]
    candidates: [min_sample_default-and-adopt_failure_rate_default,
      evaluation_window_default-and-max_evidence_samples_default, newest-by-time-not-by-arrival,
      the-digest-sees-past-the-sample, filter-before-the-window, scopes-are-apart, settings-above-their-defaults,
      a-lower-limit-on-candidates, retirements-count-towards-the-limit, max_candidates_default, stored-text-stays-data,
      retire_failure_rate_default, worse-but-under-the-threshold, fewer-failures-at-a-worse-rate,
      more-failures-at-a-better-rate, only-its-own-later-votes, the-baseline-is-the-window,
      a-fresh-start-after-retirement, a-third-generation]
    cards: [no-candidate-no-card, the-caller-states-no-evidence, replay, untidy-guidance, proposals_per_agent_max,
      the-quota-covers-retirements, what-a-card-shows, a-lower-limit-on-guidance, asking-again-after-a-no,
      max_rule_guidance_bytes_default, summary_bytes_max, rejected-and-expired, approved-in-time-and-read-late,
      the-deadline-passes-first, two-cards-for-one-situation, two-cards-for-one-rule,
      a-retirements-evidence-revised-after-the-card, an-old-undo-spares-the-next-generation,
      evidence-revised-after-the-card, a-refusal-while-the-watermark-is-current, corrected-evidence, audit,
      delivery-fails-for-a-while, sinks, a-sink-is-replaced-after-use, a-receipt-waits-while-its-rule-goes,
      reconcile_interval_ms_default, nothing-runs-after-unloading, an-outage-loses-no-decision, no-timer,
      a-waiting-card-starves-no-other]
    injection: [modes, once-per-session, a-failed-injection, max_injected_rules_default-and-spare_slots,
      a-lower-limit-on-rules, order, max_guidance_bytes_default, cut-for-size, too-long-once-escaped,
      a-rule-is-gone-however-it-went, exposures, two-generations-in-one-session]
    loop: [from-failures-to-retirement, what-is-offered, required-ports, headless, the-route-names-the-owner,
      a-model-cannot-stand-in-for-delivery, unloaded, unusable-databases]
    removal: [undo, misdirected-undo, rollback-is-off-by-default, rollback, execution-results-prove-no-regression,
      one-attempt-for-all-rules, a-replay-is-for-its-own-scope, rollbacks_per_agent_max]
    votes: [audit-is-not-evidence, a-key-names-one-episode, partial-and-unknown, one-vote-per-subject,
      the-objective-decides-however-the-run-ended, one-reference-in-three-scopes, revisions, the-revision-feed,
      the-feed-proves-its-runs, goal-and-step, unreported-revision-stops-a-proposal,
      unreported-outcome-stops-a-proposal]
  experiment-runner:
    budgets: [model-calls, trials, time, cancelled]
    clean: [ordinary, both-modes, without-memory, scribbling-adapter, lessons, hash-of-files, hash-of-any-value]
    jobs: [refused, holdout-that-is-none, protected-files, escaping-paths]
    lab: [admission, disabled, closed-during-a-run, rows, outdated-rows]
    model: [adds-or-removes-a-file, edits-what-it-may-not, edits-nothing, breaks-the-data-contract, claims-the-verdict,
      fails-at-each-stage, unknown-token-counts]
    receipts: [unbound-in-the-search, unbound-in-holdout, binding-left-out, cleanup-unconfirmed, no-receipt, metrics,
      unsuccessful-trials, gate-passes-the-unknown, unusable-gate]
    replay: [completed, changed-job, other-session, changed-ports, failed, killed, still-running, memory-write-failed,
      recall-failed, files-cut-short, journal-removed, context-removed]
    views: [every-phase-view_cache_ms, slow-call-heartbeat_ms, killed-stale_after_ms]
  memory-port:
    runs: [first-lesson, every-kind, repeats, repeat-in-other-words, cancelled-before, cancelled-during, same-job-again,
      same-lesson-again, two-sessions, overlap, many-runs]
  source:
    reads: [own-session, other-sessions, reading-again, gone-quiet, engine-moves-on, engine-thinks-again]
  task-adapter:
    gate: [real-evidence, unknown-candidate, one-metric-unknown, unknown-baseline, other-trials]
    trials: [every-case, binding, hash, data-contract, observation, boasting, isolation, cancellation]
