version: 1
codes:
  error:
    invalid_request:
      meaning: The request is too large, is not one JSON object, names no known operation or has no config.
      transient: false
    invalid_input:
      meaning: A field of the config or the input is missing, of the wrong type or out of range.
      transient: false
    invalid_state_root:
      meaning: The state root is not an absolute path to a folder that can be used.
      transient: false
    ENOTDIR:
      meaning: A part of the state root's path is a file.
      transient: false
    lock_busy:
      meaning: Another writer holds the store.
      transient: true
    state_unavailable:
      meaning: The store cannot be read or written just now.
      transient: true
    session_state_unavailable:
      meaning: The session's ledger cannot be read or written just now.
      transient: true
    invalid_store:
      meaning: The store file is damaged. It is left as it is.
      transient: false
    invalid_session_state:
      meaning: The session's ledger is damaged or belongs to another session or owner.
      transient: false
    owner_or_schema_mismatch:
      meaning: The store belongs to another adapter or instance, or has an unknown schema.
      transient: false
    migration_required:
      meaning: The store has schema 1. Call migrate first.
      transient: false
    unsupported_migration:
      meaning: Only schema 1 can be migrated.
      transient: false
    backup_conflict:
      meaning: A different backup of this revision already exists.
      transient: false
    capacity:
      meaning: The store is full, and no expired or suspended lesson can make room.
      transient: false
    receipt_capacity:
      meaning: Too many receipts are live.
      transient: false
    session_capacity:
      meaning: The session's ledger is full.
      transient: false
    event_conflict:
      meaning: This event or turn was already recorded with other content.
      transient: false
    receipt_rejected:
      meaning: The receipt is unknown, closed or expired, did not offer these lessons, or was accepted with others.
      transient: false
    receipt_stale:
      meaning: A lesson on the receipt has changed or expired since it was offered.
      transient: false
    verification_required:
      meaning: The outcome verified needs evidence from the host's verifier.
      transient: false
    invalid_evidence:
      meaning: The checks are malformed, too many, or not from the host's verifier.
      transient: false
    evidence_not_adopted:
      meaning: The evidence names a lesson that this turn did not adopt on a live receipt.
      transient: false
    turn_scope_mismatch:
      meaning: The turn was prepared in another project. It stays open for a call with the right one.
      transient: false
    untrusted_source:
      meaning: Only the user can state a correction, and only the user or the host can propose a method.
      transient: false
    unsafe_or_oversized_lesson:
      meaning: The text is too short or too long, or holds something that a lesson must not carry.
      transient: false
    insufficient_specificity:
      meaning: The instruction has too few topic words ever to be recalled.
      transient: false
    unknown_method:
      meaning: No registered method has this id, or a correction names one.
      transient: false
    method_instruction_mismatch:
      meaning: A registered method's instruction cannot be changed.
      transient: false
    method_conditions_mismatch:
      meaning: A registered method's conditions cannot be changed.
      transient: false
    invalid_topic_key:
      meaning: The preference's topic key is malformed.
      transient: false
    invalid_topic_value:
      meaning: The preference's value is missing or malformed.
      transient: false
    invalid_replacement:
      meaning: The lesson to supersede is missing, is not of the same sort, or already has a successor.
      transient: false
    stale_replacement:
      meaning: The lesson to supersede is no longer at the expected version.
      transient: false
    invalid_new_generation:
      meaning: newGeneration is not a boolean.
      transient: false
    invalid_generation_condition:
      meaning: expectedVersion and expectedGeneration must come together and be in range.
      transient: false
    lesson_unavailable:
      meaning: No unexpired lesson has this id in this scope.
      transient: false
    environment_mismatch:
      meaning: The lesson belongs to another environment.
      transient: false
    stale_version:
      meaning: The lesson is not at the expected version.
      transient: false
    not_suspended:
      meaning: Only a suspended lesson can be resumed.
      transient: false
    invalid_evaluation:
      meaning: The evaluation's ids, cases or token budget are malformed.
      transient: false
    invalid_evaluation_policy:
      meaning: The policy is malformed or looser than the default gate.
      transient: false
    invalid_evaluation_trials:
      meaning: The trials are not a list, or too many.
      transient: false
    invalid_evaluation_trial:
      meaning: A trial is malformed or repeats a case id.
      transient: false
    invalid_evaluation_basis:
      meaning: Only the built-in suite can claim the basis registered_algorithm.
      transient: false
    method_not_evaluable:
      meaning: Corrections and suspended methods cannot be evaluated.
      transient: false
    evaluation_ticket_rejected:
      meaning: The ticket is closed, or was issued for another lesson, version or list of cases.
      transient: false
    registered_method_required:
      meaning: The lesson is not a registered method.
      transient: false
    validated_checker_required:
      meaning: Only a validated registered method can check an artifact.
      transient: false
    only_methods_portable:
      meaning: Corrections cannot be exported.
      transient: false
    invalid_packet:
      meaning: The packet's fields, schema or checksum are wrong.
      transient: false
    invalid_reflection:
      meaning: A summary or the model's result is malformed.
      transient: false
    reflection_expired:
      meaning: The reflection ticket is unknown, used, cancelled or late.
      transient: false
    # Raised by the library calls.
    cancelled:
      meaning: The caller cancelled the work. A prepaid budget is not refunded.
      transient: false
    evaluation_deadline:
      meaning: The evaluation job ran out of time. Its budget is not refunded.
      transient: false
    evaluation_budget_exceeded:
      meaning: The runner used up the job's tokens before every case had run.
      transient: false
    invalid_runner_result:
      meaning: The runner did not return a pass or fail, a cost and a guard result.
      transient: false
    # Faults of the engine itself.
    spec_mismatch:
      meaning: The specs cannot be read, or lack a code or transition that the request needs.
      transient: false
      unobservable: No request provokes it while the rest of the specs is sound.
    internal_error:
      meaning: The engine failed. The store is unchanged.
      transient: false
      unobservable: Only a bug in the engine provokes it.
    # Reported by an adapter's transport, never by a core.
    state_busy:
      meaning: The store is in use.
      transient: true
    runtime_unavailable:
      meaning: The core could not be started or gave no reply.
      transient: true
    timeout:
      meaning: The core did not reply in time.
      transient: true
    transport_error:
      meaning: The connection to the core failed.
      transient: true
    ETIMEDOUT:
      meaning: The operating system reported a timeout.
      transient: true
    EAGAIN:
      meaning: The operating system is short of a resource.
      transient: true
    EBUSY:
      meaning: The operating system reported a busy resource.
      transient: true
    invalid_runtime_response:
      meaning: The core's reply was too large or not an object.
      transient: false

  reason:
    recalled:
      meaning: The turn is offered lessons.
      transient: false
    not_learned:
      meaning: The scope has no usable lesson.
      transient: false
    scope_mismatch:
      meaning: The store has lessons only in other scopes.
      transient: false
    match_insufficient:
      meaning: Usable lessons exist, and none passes the recall gates.
      transient: false
    method_unvalidated:
      meaning: Only methods that await evaluation exist here.
      transient: false
    already_offered:
      meaning: The session was already offered every matching lesson at its present version.
      transient: false
    budget_exhausted:
      meaning: A lesson matches, and none fits whole into what the turn and the session have left.
      transient: false
    internal_task:
      meaning: The adapter skipped a subagent, a review or a later step.
      transient: false
    store_failure:
      meaning: The adapter could not read or write the store.
      transient: false
    correction_learned:
      meaning: The prompt stated a rule. It is stored, and not offered back in the same turn.
      transient: false
    conflict_unresolved:
      meaning: The prompt states a preference against a stored one, without asking to replace it.
      transient: false
    turn_closed:
      meaning: The turn is already settled.
      transient: false
    filtered_origin:
      meaning: The prompt is not the user's own.
      transient: false

  skip:
    refuted_hypothesis:
      meaning: A method with this hypothesis was withdrawn for a regression.
      transient: false
    conflict_unresolved:
      meaning: The preference has another value, and nothing asks to replace it.
      transient: false
    new_observation_required:
      meaning: Nothing shows that the request to re-open the lesson is new.
      transient: false
    stale_generation:
      meaning: The lesson's version or generation is not the one that the caller saw.
      transient: false
    evaluation_budget:
      meaning: A job is live, or the day's tickets or tokens are spent.
      transient: true
    sensitive_summary:
      meaning: A summary holds something that must not be sent to a model.
      transient: false
    insufficient_summary:
      meaning: A summary is too short to learn from.
      transient: false
    duplicate:
      meaning: The turn already had its reflection.
      transient: false
    reflection_budget:
      meaning: The day's reflections are spent, or the last was too recent.
      transient: true
    abstained:
      meaning: The model found nothing worth keeping.
      transient: false

  gate:
    regression:
      meaning: The baseline passed a case that the candidate failed.
      transient: false
    guard_failed:
      meaning: A trial's guard failed.
      transient: false
    no_improvement:
      meaning: With enough trials, the candidate passed no more than the baseline.
      transient: false
    cost_exceeds_gain:
      meaning: The candidate's cost grew by more than its gain allows.
      transient: false
    insufficient_pairs:
      meaning: There are too few trials.
      transient: false
    development_missing:
      meaning: There is no development trial.
      transient: false
    insufficient_holdout:
      meaning: There are too few holdout trials.
      transient: false
    insufficient_families:
      meaning: There are too few families, overall or in the holdout.
      transient: false
    insufficient_improvements:
      meaning: Too few trials improved.
      transient: false
    holdout_no_improvement:
      meaning: Too few holdout trials improved.
      transient: false
    noise_not_excluded:
      meaning: The sign test does not rule out chance.
      transient: false
    unknown_cost:
      meaning: An arm has no token count.
      transient: false
    evaluation_budget_exceeded:
      meaning: The trials cost more than their ticket.
      transient: false
    replacement_changed:
      meaning: The method that this one would replace is gone or no longer validated.
      transient: false

  check:
    matched:
      meaning: The artifact passes.
      transient: false
    missing_value_filled:
      meaning: A value that the source lacks was filled in.
      transient: false
    source_date_changed:
      meaning: A date differs from the source's.
      transient: false
    numeric_order_changed:
      meaning: The rows are not in stable ascending order.
      transient: false
    invalid_rows:
      meaning: The source or the artifact is not a list of well-formed rows.
      transient: false
    empty_rows:
      meaning: The source or the artifact has no row.
      transient: false
    identity_mismatch:
      meaning: The source and the artifact have different row ids.
      transient: false
    no_unknown_values:
      meaning: The source has no null to preserve.
      transient: false
    invalid_source_date:
      meaning: A source value is neither null nor a real date.
      transient: false
    invalid_number:
      meaning: A source value is not a number that can be compared exactly.
      transient: false
    source_value_changed:
      meaning: A value differs from the source's, so order is not the only question.
      transient: false
