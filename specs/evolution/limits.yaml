# Every bound is inclusive, and bytes are UTF-8.
version: 1
limits:
  # The defaults are published, so a subject that has others fails.
  evaluation_window_default: {value: 20, unit: votes, meaning: The newest votes by which a situation is judged.}
  min_sample_default: {value: 5, unit: votes, meaning: The fewest votes that make a candidate.}
  adopt_failure_rate_default: {value: 0.4, unit: ratio, meaning: The failure rate at which a rule may be adopted.}
  retire_failure_rate_default: {value: 0.4, unit: ratio, meaning: The failure rate at which a rule may be retired.}
  max_candidates_default: {value: 10, unit: candidates, meaning: The most that one review lists.}
  max_evidence_samples_default: {value: 8, unit: episodes, meaning: The most that one candidate shows.}
  max_injected_rules_default: {value: 12, unit: rules, meaning: The most that one session is given.}
  max_guidance_bytes_default: {value: 4096, unit: bytes, meaning: One injected block.}
  max_rule_guidance_bytes_default: {value: 2048, unit: bytes, meaning: The guidance of one rule.}
  proposal_ttl_ms_default: {value: 900000, unit: ms, meaning: How long the owner has to decide.}
  reconcile_interval_ms_default: {value: 15000, unit: ms, meaning: The time between two passes of the timer.}
  reconcile_limit_default: {value: 50, unit: proposals, meaning: The most that one pass looks at.}
  proposals_per_agent_max: {value: 1, unit: successful calls, meaning: "evolution_propose, for one Agent instance."}
  rollbacks_per_agent_max: {value: 1, unit: attempts, meaning: "evolution_rollback, for one Agent instance."}

  # The rest come from the public implementation, so a subject that differs gets a warning.
  evaluation_window_max: {value: 10000, unit: votes, meaning: The highest evaluationWindow.}
  min_sample_max: {value: 10000, unit: votes, meaning: The highest minSample.}
  max_candidates_max: {value: 100, unit: candidates, meaning: The highest maxCandidates.}
  max_evidence_samples_max: {value: 50, unit: episodes, meaning: The highest maxEvidenceSamples.}
  max_injected_rules_max: {value: 100, unit: rules, meaning: The highest maxInjectedRules.}
  max_guidance_bytes_max: {value: 65536, unit: bytes, meaning: The highest maxGuidanceBytes.}
  max_rule_guidance_bytes_max: {value: 16384, unit: bytes, meaning: The highest maxRuleGuidanceBytes.}
  reconcile_limit_max: {value: 1000, unit: proposals, meaning: The highest reconcileLimit.}
  situation_bytes_max: {value: 200, unit: bytes, meaning: A situation.}
  detail_bytes_max: {value: 1024, unit: bytes, meaning: An episode's detail.}
  reason_bytes_max: {value: 1024, unit: bytes, meaning: The reason for a retirement.}
  key_bytes_max: {value: 200, unit: bytes, meaning: "An idempotency key, a rule id or an evaluation id."}
  identity_bytes_max: {value: 500, unit: bytes, meaning: "A principal, a session id or an operation id."}
  scope_key_bytes_max: {value: 2048, unit: bytes, meaning: "The JSON text of [workspace, preset]."}
  version_max:
    value: 1000000000
    unit: version
    meaning: The highest version or generation in a request.
    unobservable: No rule has such a version, so a request with one is refused, or the version ignored, either way.
  summary_bytes_max: {value: 120, unit: bytes, meaning: A card's summary.}
  diff_bytes_max:
    value: 65536
    unit: bytes
    meaning: A card's diff.
    unobservable: The layout of a diff is the subject's own, so the kit cannot bring one to an exact size.
  spare_slots: {value: 1, unit: rules, meaning: What a foreground session leaves free for a late automation rule.}
