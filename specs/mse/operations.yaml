# The operations of a core. What each takes and gives is in schemas/NAME.request.json and schemas/NAME.reply.json.
version: 1

# via      request: any transport carries it. library: a method of a core in the caller's process.
#          view: the same, but only an adapter's views use it, and no core is asked for it.
# changes  nothing; tickets: receipts and tickets, but no lesson; scope: lessons of the scope that it names;
#          anywhere: lessons of any scope.
# module   Where mse_ref/core/operations serves it, as `serve_NAME`. The suite's model follows it as `follow_NAME`.
# needs    The capability without which a core does not have it.
# like     The operation whose request it takes, for one that has no schema. `calls` is the port that it calls back.
# refuses  The codes that answer a field which breaks the request's schema. The reference gives the first, and any will
#          do. An empty list means that the operation has its own answer for the field, so a core need not refuse it.
operations:
  prepare: {via: request, changes: scope, module: prepare, refuses: {origin: []}}
  accept: {via: request, changes: anywhere, module: settlement, refuses: {receipt: [invalid_input, receipt_rejected]}}
  cancel: {via: request, changes: tickets, module: settlement, refuses: {receipt: []}}
  complete:
    via: request
    changes: anywhere
    module: settlement
    refuses: {evidence: [invalid_evidence, verification_required, evidence_not_adopted, invalid_input]}
  record:
    via: request
    changes: scope
    module: record
    refuses:
      source: [untrusted_source]
      instruction: [unsafe_or_oversized_lesson]
      applicability: [unsafe_or_oversized_lesson]
      exclusions: [unsafe_or_oversized_lesson]
      methodId: [unknown_method]
      supersedes: [invalid_replacement]
      expectedSupersededVersion: [invalid_replacement]
      topicKey: [invalid_topic_key]
      value: [invalid_topic_value]
      replacementCue: []
      newGeneration: [invalid_new_generation]
      expectedVersion: [invalid_generation_condition]
      expectedGeneration: [invalid_generation_condition]
  status: {via: request, changes: nothing, module: views}
  list: {via: request, changes: nothing, module: views, refuses: {status: []}}
  history: {via: request, changes: nothing, module: views}
  diagnose: {via: request, changes: nothing, module: views, refuses: {prompt: []}}
  suspend: {via: request, changes: scope, module: governance}
  rollback: {via: request, changes: scope, module: governance}
  resume: {via: request, changes: scope, module: governance}
  evaluate:
    via: request
    changes: scope
    module: evaluation
    refuses:
      eventId: [invalid_evaluation, invalid_input]
      suiteId: [invalid_evaluation, invalid_input]
      trials: [invalid_evaluation_trials, invalid_evaluation_trial]
      policy: [invalid_evaluation_policy]
      ticket: [evaluation_ticket_rejected]
      basis: []
  evaluateRegistered:
    {via: request, changes: scope, module: evaluation, refuses: {eventId: [invalid_evaluation, invalid_input]}}
  checkArtifact: {via: request, changes: nothing, module: evaluation, refuses: {source: [], artifact: []}}
  exportLesson: {via: request, changes: nothing, module: packets}
  importLesson: {via: request, changes: scope, module: packets, refuses: {packet: []}}
  evaluationRequest:
    via: request
    changes: tickets
    module: evaluation_tickets
    refuses:
      expectedVersion: [method_not_evaluable, stale_version, invalid_input]
      cases: [invalid_evaluation]
      maxTokens: [invalid_evaluation]
  evaluationCancel: {via: request, changes: tickets, module: evaluation_tickets, refuses: {ticket: []}}
  reflectionCancel: {via: request, changes: tickets, module: reflection, needs: reflection, refuses: {ticket: []}}
  reflectionRequest:
    via: request
    changes: tickets
    module: reflection
    needs: reflection
    refuses: {taskSummary: [invalid_reflection], resultSummary: [invalid_reflection]}
  reflectionResult:
    via: request
    changes: anywhere
    module: reflection
    needs: reflection
    refuses:
      ticket: [invalid_reflection, reflection_expired, invalid_input]
      result: [invalid_reflection, unsafe_or_oversized_lesson]
  migrate: {via: request, changes: anywhere, module: governance, refuses: {fromSchema: [unsupported_migration]}}
  inspect: {via: view, changes: nothing, module: views}
  applyMethod: {via: library, changes: nothing, module: evaluation, needs: library, refuses: {source: [], artifact: []}}
  guardedAction: {via: library, changes: nothing, needs: library, like: checkArtifact, calls: host.action}
  runEvaluation: {via: library, changes: scope, needs: library, like: evaluationRequest, calls: host.runner}

# For a field that `refuses` does not name, in any request or in the config.
fields:
  lessonId: [lesson_unavailable, invalid_input]
  expectedVersion: [stale_version, invalid_input]
  stateRoot: [invalid_state_root]
otherwise: [invalid_input]

# A null in one of these fields stands for a field that was left out. In any other it breaks the schema.
nullable: [environmentId, methodId, applicability, exclusions, replacementCue, limit, status, ticket, prompt]
