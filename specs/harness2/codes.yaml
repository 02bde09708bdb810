version: 1
codes:
  # Why a run that started did not complete. The journal records one of these.
  reason:
    trial-effect-or-cleanup-unknown:
      meaning: A trial gave no valid receipt in time, so what it did and whether it cleaned up are unknown.
      transient: false
    cancelled-or-budget-exhausted:
      meaning: The caller cancelled, or a budget ran out, while no trial was under way.
      transient: false
    experiment-failed:
      meaning: The model, a candidate, the selection, the gate, the experience or the memory write was unusable.
      transient: false
  # Why nothing was started. The public implementation throws uncoded errors here; these names are this kit's.
  refusal:
    invalid-job: {meaning: The job breaks its schema or a rule between its fields., transient: false}
    adapter-mismatch: {meaning: The job names another adapter than the runner holds., transient: false}
    invalid-baseline: {meaning: The adapter's validate rejects the baseline., transient: false}
    already-cancelled: {meaning: The signal was cancelled before the run began., transient: false}
    busy: {meaning: This runner or lab is running a job. There is no queue., transient: true}
    locked: {meaning: Another run holds the job's lock. A lock left by a crash stays until a person removes it., transient: true}
    recall-failed: {meaning: The memory port failed or gave unusable lessons. Nothing was stored., transient: true}
    storage-failed:
      meaning: The evidence folder could not be written, as on a full disk. Nothing was stored.
      transient: true
      unobservable: The kit lets no write fail.
    needs-reconciliation:
      meaning: Evidence under this job id is unfinished, damaged or from another configuration. Use a new id.
      transient: false
    disabled: {meaning: The lab is not enabled or has been closed., transient: false}
    unknown-job: {meaning: No such job is configured for the calling session., transient: false}
    unknown-adapter: {meaning: The job's adapter is not registered., transient: false}
    invalid-registration: {meaning: "An adapter or source is malformed, or its id is taken.", transient: false}
  outcome:
    success: {meaning: The trial ran. Its metrics say how near it came to the goal., transient: false}
    failed: {meaning: The trial was seen not to run to its end., transient: false}
    unknown: {meaning: The adapter could not establish what happened., transient: false}
