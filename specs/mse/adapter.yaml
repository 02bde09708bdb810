# What an adapter must know beyond the core's messages.
version: 1
# The protocol's bounds.
bounds:
  prepare_attempts: 3
  lock_wait_ms: 2000
  reflection_deadline_ms: 60000
  details_sessions: 200
  details_page: 50
  details_prompt_units: 512
  details_rows: 8
# A prompt that opens with one of these is the host's own review of a conversation.
review_openings:
  - "[[mse-internal-review]]"
  - Review the conversation above and update the skill library
  - Review the conversation above and consider saving to memory
# A user's prompt that opens thus may be taken for the host's own, which at most warns. Case is ignored.
host_like: '\s*(Review the conversation above|\[(IMPORTANT|ASYNC|SYSTEM))'
# Operations that only an operator may ask for.
administration: [migrate, resume, rollback, suspend, importLesson]
# The reference bridge's own choices. No other adapter is held to them.
reference:
  core_timeout_ms: 2000
  prepare_waits_ms: [50, 150]
  settlement_waits_ms: [250, 1000, 3000]
  settlement_age_ms: 300000
  settlements_max: 64
  open_turns_max: 256
  sessions_max: 64
# Where the protocol says "bounded" or gives no time, the suite allows this much.
allowances:
  reply_characters: 8192
  ordinary_prompt_characters: 2000
  envelope_bytes: 2048  # Room for all of a request but its prompt.
  joint_units: 16  # Room for what joins the parts of a prompt, in a host that gives it in parts.
  patience_ms: 1000  # An adapter may give up on a reply that the kit delays for longer.
  settle_ms: 60000
  wind_down_ms: 5000
  retry_occasion_ms: 30000
  retry_ms: 300000
  attempts: 2000
  attempts_ms: 3600000
