version: 1
limits:
  # Requests
  request_bytes_max:
    value: 65536
    unit: bytes
    meaning: Largest request that a transport reads.
  request_depth_max:
    value: 64
    unit: levels
    meaning: Deepest nesting of objects and lists in a request that a transport reads.
    unobservable: The public core has no such bound, so the suite accepts a core with or without it.
  identity_units_max:
    value: 512
    unit: UTF-16 units
    meaning: Longest session, turn, project, environment, event or suite id.
  owner_name_units_max:
    value: 64
    unit: UTF-16 units
    meaning: Longest adapter or instance id.
  prompt_units_max:
    value: 32768
    unit: UTF-16 units
    meaning: Longest prompt.

  # Context
  context_bytes_min:
    value: 128
    unit: bytes
    meaning: Smallest context budget. With less left in a session, nothing is offered.
  context_bytes_default:
    value: 768
    unit: bytes
    meaning: Context budget of a turn, header included, unless the config sets another.
  context_bytes_max:
    value: 1536
    unit: bytes
    meaning: Largest context budget that a config may set.
  lessons_per_turn_max:
    value: 2
    unit: lessons
    meaning: Most lessons in one context, and so most checks in one settlement.
  session_bytes_max:
    value: 1536
    unit: bytes
    meaning: Context that one session is ever offered, across projects. It is never refunded.
  session_offers_max:
    value: 32
    unit: lessons
    meaning: Most lesson versions in a session's ledger.
  session_file_bytes_max:
    value: 4096
    unit: bytes
    meaning: Largest session ledger.
    unobservable: The public core checks it only on writing, which no ledger within the other limits reaches.
  receipt_ttl_ms:
    value: 1800000
    unit: ms
    meaning: Life of a receipt, accepted or not.
  receipts_max:
    value: 256
    unit: receipts
    meaning: Most live receipts in a store.

  # Lessons
  lesson_characters_min:
    value: 8
    unit: code points
    meaning: Shortest instruction or condition.
  lesson_characters_max:
    value: 240
    unit: code points
    meaning: Longest instruction or condition.
  lesson_bytes_max:
    value: 640
    unit: bytes
    meaning: Largest instruction or condition, in UTF-8.
  slot_characters_max:
    value: 64
    unit: code points
    meaning: Longest topic key or value of a preference.
  lessons_max:
    value: 300
    unit: lessons
    meaning: Most lessons in a store.
  lesson_ttl_ms:
    value: 7776000000
    unit: ms
    meaning: Life of a lesson from its creation or last re-opening (90 days). Use does not extend it.
  lesson_events_max:
    value: 8
    unit: events
    meaning: Size of the ring of events that a lesson remembers.
  verified_sessions_max:
    value: 8
    unit: sessions
    meaning: Most sessions that a lesson lists as having verified it.
  stored_terms_min:
    value: 2
    unit: terms
    meaning: Fewest term hashes on a stored lesson.
  stored_terms_max:
    value: 48
    unit: terms
    meaning: Most term hashes on a stored lesson.

  # Views
  list_limit_default:
    value: 20
    unit: lessons
    meaning: Rows that list returns unless asked for another number.
  list_limit_max:
    value: 100
    unit: lessons
    meaning: Most rows that list returns.
  history_experiments_max:
    value: 20
    unit: experiments
    meaning: Most experiments that history returns.
  diagnose_topics_max:
    value: 6
    unit: labels
    meaning: Most topics of the prompt that diagnose names.

  # Store
  store_bytes_max:
    value: 2097152
    unit: bytes
    meaning: Largest store file.
  events_max:
    value: 2048
    unit: events
    meaning: Most events in the store's ledger. The oldest make room.
  event_ttl_ms:
    value: 7776000000
    unit: ms
    meaning: How long the ledger remembers an event (90 days).
  experiments_max:
    value: 256
    unit: experiments
    meaning: Most experiments in a store. The oldest make room.
  stored_sessions_max:
    value: 256
    unit: sessions
    meaning: Most session ledgers that an old store may hold inside its main file.
  stored_jobs_max:
    value: 32
    unit: jobs
    meaning: Most evaluation jobs that a store file may hold.
  stored_spends_max:
    value: 128
    unit: spends
    meaning: Most budget debits that a store file may hold.
  lock_wait_ms:
    value: 250
    unit: ms of real time
    meaning: How long a write waits for another writer of this engine before it answers lock_busy.
    unobservable: It is real time, where one millisecond more or less is lost in the noise.
  lock_empty_grace_ms:
    value: 2000
    unit: ms of real time
    meaning: Age at which an empty lock is taken over. Until then its writer may be about to fill it.
    unobservable: It is real time, where one millisecond more or less is lost in the noise.
  lock_unreadable_grace_ms:
    value: 300000
    unit: ms of real time
    meaning: Age at which a lock that names no process is taken over.
    unobservable: It is real time, where one millisecond more or less is lost in the noise.

  # Budgets for model calls
  budget_window_ms:
    value: 86400000
    unit: ms
    meaning: The rolling day over which reflections and evaluations are counted.
  reflections_per_day_max:
    value: 3
    unit: reflections
    meaning: Most reflection tickets in a rolling day.
  reflection_gap_ms:
    value: 1800000
    unit: ms
    meaning: Least time between two reflection tickets.
  reflection_ticket_ttl_ms:
    value: 300000
    unit: ms
    meaning: Life of a reflection ticket, the last millisecond included.
  reflection_tokens_max:
    value: 384
    unit: tokens
    meaning: Output tokens that a reflection may use.
  summary_units_min:
    value: 8
    unit: UTF-16 units
    meaning: Shortest task or result summary worth reflecting on, once trimmed.
  task_summary_units_max:
    value: 800
    unit: UTF-16 units
    meaning: Longest task summary.
  result_summary_units_max:
    value: 1200
    unit: UTF-16 units
    meaning: Longest result summary.
  evaluation_tokens_per_day_default:
    value: 0
    unit: tokens
    meaning: Daily evaluation budget unless the config sets one.
  evaluation_tokens_per_day_max:
    value: 1000000
    unit: tokens
    meaning: Largest daily evaluation budget that a config may set.
  evaluation_calls_per_day_default:
    value: 2
    unit: tickets
    meaning: Evaluation tickets in a rolling day unless the config sets another number.
  evaluation_calls_per_day_max:
    value: 8
    unit: tickets
    meaning: Most daily evaluation tickets that a config may allow.
  evaluation_jobs_live_max:
    value: 1
    unit: jobs
    meaning: Most evaluation tickets open at once.
  evaluation_ticket_ttl_ms:
    value: 1800000
    unit: ms
    meaning: Life of an evaluation ticket.
  evaluation_deadline_ms:
    value: 60000
    unit: ms
    meaning: Time that a whole run_evaluation job may take.
  evaluation_cases_min:
    value: 12
    unit: cases
    meaning: Fewest cases for which a ticket is issued.

  # Paired evaluation
  trials_max:
    value: 128
    unit: trials
    meaning: Most trials in an evaluation, and most cases in a ticket.
  trial_label_units_max:
    value: 96
    unit: UTF-16 units
    meaning: Longest case id or family name.
  trial_tokens_max:
    value: 1000000000
    unit: tokens
    meaning: Largest cost of one arm of a trial.
  gate_pairs_min:
    value: 12
    unit: pairs
    meaning: Fewest trials that can validate a method.
  gate_holdout_min:
    value: 4
    unit: pairs
    meaning: Fewest holdout trials.
  gate_families_min:
    value: 2
    unit: families
    meaning: Fewest families among all trials.
  gate_holdout_families_min:
    value: 2
    unit: families
    meaning: Fewest families among the holdout trials.
  gate_improved_min:
    value: 5
    unit: pairs
    meaning: Fewest trials that only the candidate passes.
  gate_holdout_improved_min:
    value: 1
    unit: pairs
    meaning: Fewest holdout trials that only the candidate passes.
  gate_p_value_max:
    value: 0.05
    unit: probability
    meaning: Largest p-value of the one-sided sign test.
  gate_p_value_floor:
    value: 0.000001
    unit: probability
    meaning: Smallest p-value bound that a policy may ask for.
  gate_token_growth_max:
    value: 0.25
    unit: ratio
    meaning: Most that the candidate's cost may grow, however large its gain.

  # Registered checks
  rows_max:
    value: 1000
    unit: rows
    meaning: Most rows in a source or an artifact.
  row_id_units_max:
    value: 128
    unit: UTF-16 units
    meaning: Longest row id.
  row_text_units_max:
    value: 256
    unit: UTF-16 units
    meaning: Longest text value of a row.
  decimal_exponent_digits_max:
    value: 3
    unit: digits
    meaning: Longest exponent of a number written as text.
  decimal_scale_max:
    value: 512
    unit: powers of ten
    meaning: Largest magnitude of a number's exponent less its fraction length.
