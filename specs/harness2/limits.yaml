# The contract gives no figures. These come from the public implementation, so a subject that differs gets a warning.
# Every bound is inclusive. Bytes are those of the canonical form in UTF-8.
version: 1
limits:
  id_units_max: {value: 96, unit: UTF-16 units, meaning: "The id of a job, case, adapter or source, or a metric's name."}
  session_units_max: {value: 256, unit: UTF-16 units, meaning: A session id.}
  task_units_max: {value: 6000, unit: UTF-16 units, meaning: A job's task.}
  domain_units_max: {value: 120, unit: UTF-16 units, meaning: A job's domain.}
  environment_units_max: {value: 256, unit: UTF-16 units, meaning: A case's environment id.}
  file_units_max: {value: 16000, unit: UTF-16 units, meaning: One file of a baseline or candidate.}
  files_bytes_max: {value: 64000, unit: bytes, meaning: All files of a baseline or candidate.}
  job_bytes_max: {value: 100000, unit: bytes, meaning: A whole job.}
  editable_max: {value: 16, unit: paths, meaning: Files that the model may edit.}
  holdout_cases_max: {value: 8, unit: cases, meaning: Holdout cases of a job.}
  k_max: {value: 4, unit: steps, meaning: Search steps of a job.}

  model_calls_max: {value: 40, unit: calls, meaning: The largest budget of model calls.}
  trials_max: {value: 64, unit: trials, meaning: The largest budget of trials.}
  trials_per_step: {value: 4, unit: trials, meaning: Trials that a budget must allow for each search step.}
  trials_per_holdout_case: {value: 2, unit: trials, meaning: Trials that a budget must allow for each holdout case.}
  wall_ms_min: {value: 1000, unit: ms, meaning: The smallest time budget of a run.}
  wall_ms_max: {value: 3600000, unit: ms, meaning: The largest time budget of a run.}
  trial_ms_min: {value: 100, unit: ms, meaning: The smallest time budget of a trial.}
  trial_ms_max: {value: 120000, unit: ms, meaning: The largest time budget of a trial.}
  context_bytes_min: {value: 10000, unit: bytes, meaning: The smallest budget for one model call's mission and files.}
  context_bytes_max: {value: 1000000, unit: bytes, meaning: The largest budget for one model call's mission and files.}

  lessons_max: {value: 8, unit: lessons, meaning: "Lessons that a run uses: the job's own, then the recalled ones."}
  lesson_units_max: {value: 1600, unit: UTF-16 units, meaning: The text of a lesson.}
  evidence_ref_units_max: {value: 256, unit: UTF-16 units, meaning: One evidence reference of a lesson.}
  experience_units_max: {value: 1600, unit: UTF-16 units, meaning: Each field of an experience.}

  metrics_max: {value: 16, unit: metrics, meaning: Metrics in a receipt.}
  observation_bytes_max: {value: 32000, unit: bytes, meaning: The observation in a receipt.}
  gate_reason_units_max: {value: 100, unit: UTF-16 units, meaning: The reason code of a gate.}
  model_reply_bytes_max: {value: 100000, unit: bytes, meaning: One reply of the model.}
  edit_attempts_max: {value: 2, unit: calls, meaning: Model calls spent on one edit before the current files carry over.}

  heartbeat_ms: {value: 5000, unit: ms, meaning: How often a run that is waiting refreshes its journal's time.}
  stale_after_ms: {value: 20000, unit: ms, meaning: The greatest age at which a running job or row is still believed.}
  view_cache_ms: {value: 2000, unit: ms, meaning: How long a view may reuse what it read from a journal or source.}
  source_rows_max: {value: 100, unit: rows, meaning: Rows in one snapshot of a source.}
  source_row_id_units_max: {value: 160, unit: UTF-16 units, meaning: The id of a source's row.}
  lab_jobs_max: {value: 32, unit: jobs, meaning: Jobs configured in a lab.}
  cached_reads_max:
    value: 64
    unit: sessions
    meaning: Sessions whose rows a lab keeps for one source.
    unobservable: It bounds memory only. An entry that was dropped is read again, which a view may do at any time.
  session_folder_digits:
    value: 24
    unit: hex digits
    meaning: How much of the session's hash names its folder.
    unobservable: The layout of the evidence folder is private to a runner.
  model_session_digits: {value: 16, unit: hex digits, meaning: How much of the session's hash the model's session id holds.}

  # The kit's own readings of words that the contract gives no figure for.
  cancel_grace_ms:
    value: 1000
    unit: ms
    meaning: How long after its cancellation a trial may still end in success.
    unobservable: Only the suite reads it.
  unbounded_lessons:
    value: 200
    unit: lessons
    meaning: A memory that recalls this many lessons at once has no bound.
    unobservable: Only the suite reads it.
