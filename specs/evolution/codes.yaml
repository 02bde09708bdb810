# The description names no codes. These come from the public implementation, except where noted.
version: 1
codes:
  error:
    disposed: {meaning: The service was unloaded., transient: false}
    missing-identity: {meaning: "No Agent with an absolute workspace and a preset, or no principal.", transient: false}
    forbidden: {meaning: "Policy, the execution context, a proof or the writer fence said no.", transient: false}
    invalid-input: {meaning: "A field is malformed, or the evidence does not support the request.", transient: false}
    not-found: {meaning: "This scope has no such rule, token or trusted outcome.", transient: false}
    invalid-state: {meaning: The rule or the database does not allow this now., transient: false}
    version-conflict: {meaning: "A version, a watermark or a window has moved on.", transient: false}
    idempotency-conflict: {meaning: The key was used before with other content., transient: false}
    invalid-path: {meaning: The database path is not absolute or cannot be opened., transient: false}
    schema-too-new: {meaning: A later version wrote the database., transient: false}
    # The reference's own, for refusals to which the public implementation gives no code. The suite accepts any.
    quota-exceeded: {meaning: This Agent instance has used up the tool., transient: false}
    missing-port:
      meaning: Policy or Evaluation is absent.
      transient: false
      unobservable: Any error at the start counts as a refusal to load.
    damaged-database:
      meaning: The file is not this service's database, or is corrupt.
      transient: false
      unobservable: Any error at the start counts as a refusal to load.
    unavailable: {meaning: A port or the database did not answer., transient: true}

  # Why a proposal ended as conflicted. The validator's reasons come first, in the order in which it tries them.
  conflict:
    invalid-expectation: {meaning: The stored copy of the card is incomplete., transient: false}
    missing-proposal: {meaning: Policy does not know the card., transient: false}
    proposal-id-mismatch: {meaning: Policy returned another card., transient: false}
    requester-mismatch: {meaning: The card has another requester., transient: false}
    principal-mismatch: {meaning: The card is addressed to another principal., transient: false}
    action-mismatch: {meaning: The card has another action., transient: false}
    resource-mismatch: {meaning: The card has another target., transient: false}
    summary-mismatch: {meaning: The card has another summary., transient: false}
    diff-mismatch: {meaning: The card has another diff., transient: false}
    expiry-mismatch: {meaning: The card has another deadline., transient: false}
    version-mismatch: {meaning: The card changed more than once., transient: false}
    not-terminal: {meaning: The card's status is not a decision., transient: false}
    decision-actor-mismatch: {meaning: Someone other than the principal decided., transient: false}
    watermark-changed: {meaning: The scope has newer evidence than the card., transient: false}
    evidence-changed: {meaning: A task in the card's window was revised., transient: false}
    # The reference's own.
    mutation-mismatch: {meaning: The stored change is not the one that the card shows., transient: false}
    overtaken: {meaning: Another change reached the rule or the situation first., transient: false}
    abandoned: {meaning: The deadline passed before a card existed., transient: false}
    migrated: {meaning: The proposal was pending in imported data., transient: false}
