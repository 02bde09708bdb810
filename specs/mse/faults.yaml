# The codes that answer a field which breaks its request schema. Where several are listed, any will do.
# An empty list means that the schema is not what refuses the field: the operation has its own answer for it.
version: 1
otherwise: [invalid_input]
# A null in one of these fields stands for a field that was left out. In any other it breaks the schema.
nullable: [environmentId, methodId, applicability, exclusions, replacementCue, limit, status, ticket, prompt]
everywhere:
  lessonId: [lesson_unavailable, invalid_input]
  expectedVersion: [stale_version, invalid_input]
operations:
  config: {stateRoot: [invalid_state_root]}
  prepare: {origin: []}
  accept: {receipt: [receipt_rejected, invalid_input]}
  cancel: {receipt: []}
  list: {status: []}
  diagnose: {prompt: []}
  complete: {evidence: [invalid_evidence, verification_required, evidence_not_adopted, invalid_input]}
  record:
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
  evaluate:
    eventId: [invalid_evaluation, invalid_input]
    suiteId: [invalid_evaluation, invalid_input]
    trials: [invalid_evaluation_trials, invalid_evaluation_trial]
    policy: [invalid_evaluation_policy]
    ticket: [evaluation_ticket_rejected]
    basis: []
  evaluateRegistered: {eventId: [invalid_evaluation, invalid_input]}
  evaluationRequest:
    expectedVersion: [method_not_evaluable, stale_version, invalid_input]
    cases: [invalid_evaluation]
    maxTokens: [invalid_evaluation]
  evaluationCancel: {ticket: []}
  checkArtifact: {source: [], artifact: []}
  applyMethod: {source: [], artifact: []}
  importLesson: {packet: []}
  reflectionRequest: {taskSummary: [invalid_reflection], resultSummary: [invalid_reflection]}
  reflectionResult:
    ticket: [invalid_reflection, reflection_expired, invalid_input]
    result: [invalid_reflection, unsafe_or_oversized_lesson]
  reflectionCancel: {ticket: []}
  migrate: {fromSchema: [unsupported_migration]}
