version: 1
codes:
  error:
    load_failed: {transient: false, meaning: "The subject exists, but loading it failed. Answers hello or start."}
    no_such_subject: {transient: false, meaning: The driver cannot find what it was asked to load.}
    unknown_method: {transient: false, meaning: The driver does not serve this event.}
    exception: {transient: false, meaning: The subject raised an error that its protocol has no code for.}
    cannot_judge: {transient: false, meaning: "The subject cannot be judged here, such as for a missing dependency. The message says what to do."}
