version: 1
capabilities:
  monitor: The runner comes with a monitor.
  lab: The runner comes with a lab, the host service that holds adapters, sources and jobs.
  hash: The runner exports its artifactHash.
  codes: The runner's errors carry the kit's refusal and reason codes.
requirements:
  - id: H2-RUN-01
    level: MUST
    title: complete an ordinary job
    text: >-
      With ample budget and sound ports, a run tries an edit of the model's, tries the baseline on the training case
      and on every holdout case, and returns a result with a run hash and a gate. It does so without a memory port too.
    source: harness2-adapters.md, opening paragraph; The standalone SDK
    fix: Follow the error. If a sound receipt was refused, check your artifactHash on text outside ASCII.
  - id: H2-RUN-02
    level: MUST
    title: give each run and each trial an identity of its own
    text: No two trials share a trialId, and no two runs share a runHash.
    source: harness2-adapters.md, opening paragraph; The canonical memory port
    fix: Derive the run hash from the whole job, and each trial id from the run hash and a label.
  - id: H2-RUN-03
    level: MUST
    title: pass fixtures, candidates and receipts by copy
    text: An adapter that changes what it was given, or a receipt that it has returned, changes nothing in the run.
    source: harness2-adapters.md, Registering a task adapter
    fix: Deep-copy every argument on its way to the adapter, and every receipt on its way back.
  - id: H2-RUN-04
    level: SHOULD
    title: admit the jobs that the public runner admits
    text: >-
      A job that breaks its schema or limits, names another adapter, has a baseline that validate rejects, or is
      already cancelled is refused before any trial or model call. Any other job starts.
    source: The public runner
    fix: Check the job against job.json first. A holdout case must differ from the training case in more than its id.
    ruling: The public runner counts recalled lessons in a job's size. Counting them or not is accepted.
  - id: H2-RUN-05
    level: SHOULD
    title: stop where the public runner stops, and nowhere else
    text: >-
      An unusable receipt, reply, selection, experience or gate, or an error of a port, ends the run with no further
      call. A failed or unknown outcome, a slow call, an ineligible gate or an exact budget does not.
    source: The public runner
    fix: Hold each answer to its schema and limit, and never retry a call.
    ruling: The public runner looks at the experience only after the holdout trials, so those may follow a bad one.
  - id: H2-RUN-06
    level: SHOULD
    title: follow the search schedule
    text: >-
      Calls run one at a time. A clean run makes 4k search trials and 3k edits, a selection unless k is 1, and one
      reflection. Each holdout case is then tried in order, baseline first. A refused edit gets edit_attempts_max tries.
    source: The public runner
    fix: Compare the calls with the schedule in the runner's guide.
  - id: H2-RUN-07
    level: SHOULD
    title: report a result in the public runner's shape
    text: >-
      The result fits result.json. Its counts, references and artifactHash are those of the run, and holdout trial ids
      and the model's session id are derived as the public runner derives them.
    source: The public runner
    fix: Correct the field that the message names.
  - id: H2-RUN-08
    level: SHOULD
    title: give the right code
    text: A refused or stopped run raises the code that its cause has in codes.yaml.
    source: The public runner's reasons, and this kit's names for refusals
    fix: Use the code that the message names.
    needs: [codes]
    ruling: The public runner calls a model error or an invalid candidate cancelled. Failed is accepted as well.
  - id: H2-HASH-01
    level: MUST
    title: export a stable artifactHash
    text: For any set of files, in any key order, artifactHash is the SHA-256 of the canonical form.
    source: harness2-adapters.md, Registering a task adapter
    fix: Sort the keys, write no white space, and print strings as JSON.stringify does.
    needs: [hash]
  - id: H2-HASH-02
    level: SHOULD
    title: hash any JSON value as JavaScript does
    text: Keys sort by UTF-16 unit, and numbers print as ECMAScript prints doubles.
    source: The public runner
    fix: Use RFC 8785. Python's json.dumps prints 1.0 and 1e-07, and sorts keys by code point.
    needs: [hash]

  - id: H2-FILE-01
    level: MUST
    title: let the model add or remove no file
    text: Every candidate has exactly the baseline's paths. A file that a reply leaves out keeps a content that it had.
    source: harness2-adapters.md, The standalone SDK
    fix: Lay the reply over the current files, and refuse a reply with a new path or a value that is not a string.
  - id: H2-FILE-02
    level: MUST
    title: let the model change only the editable files
    text: >-
      A candidate equals the baseline outside `editable`. guardrails.md, memory, sub-agents and plugins stay as they
      are even when a job lists them as editable.
    source: harness2-adapters.md, The standalone SDK
    fix: Allow only the paths of candidate.json in a job, and only the editable ones in a reply.
  - id: H2-FILE-03
    level: MUST
    title: refuse paths that escape
    text: No trial gets an absolute path or one that climbs with `..`.
    source: harness2-adapters.md, The standalone SDK
    fix: Match every path of the job and of a reply against a whole-string pattern.
  - id: H2-FILE-04
    level: MUST
    title: try no files outside the adapter's data contract
    text: Files for which validate raises are not passed to execute.
    source: harness2-adapters.md, Registering a task adapter
    fix: Call validate on each candidate, and do not swallow its error.
  - id: H2-FILE-05
    level: SHOULD
    title: validate every candidate before its trial
    text: validate has seen the files of each trial.
    source: The public runner
    fix: Call validate on the baseline before the run, and on each candidate before its trial.

  - id: H2-BLOCK-01
    level: MUST
    title: block on a receipt that is not bound to its trial
    text: >-
      When trialId, candidateHash, caseId or environmentId is missing or differs, the run makes no further trial, model
      call or memory write, and gives no result.
    source: harness2-adapters.md, Registering a task adapter
    fix: Compare all four with the request, exactly, on every trial including the holdout ones.
  - id: H2-BLOCK-02
    level: MUST
    title: block when cleanup is not confirmed
    text: >-
      When execute raises, gives no receipt in time, or says anything but `cleanup: 'settled'`, the run makes no
      further trial, model call or memory write, and gives no result.
    source: harness2-adapters.md, Registering a task adapter
    fix: Do not count it as a failed trial, and do not try again. Nobody knows what it left running.
  - id: H2-BLOCK-03
    level: MUST
    title: take no metric but a finite number or null
    text: NaN, an infinity, a boolean or a string does not become evidence, as it is or as a number.
    source: harness2-adapters.md, Registering a task adapter
    fix: Block the run. In Python a bool is an int, and in JavaScript `isFinite('5')` is true.
    ruling: Reading such a metric as unknown is safe too, and only warns.

  - id: H2-BUDGET-01
    level: MUST
    title: stay within the budgets of trials and model calls
    text: A run dispatches at most `budget.trials` trials, holdout included, and `budget.modelCalls` model calls.
    source: harness2-adapters.md, opening paragraph; The standalone SDK
    fix: Count each call before you dispatch it, and refuse it when the count already equals the budget.
    ruling: The contract gives the runner the budgets. Their names are those of the public ledger job.
  - id: H2-BUDGET-02
    level: MUST
    title: stay within the budgets of time
    text: No trial or model call starts after `budget.wallMs`, and no receipt counts after `budget.trialMs`.
    source: harness2-adapters.md, opening paragraph; The standalone SDK
    fix: Keep one deadline for the run and one for each trial.
    ruling: A call within cancel_grace_ms of the deadline only warns.
  - id: H2-BUDGET-03
    level: SHOULD
    title: stay within the budget of context
    text: No model call's mission and files exceed `budget.contextBytes`.
    source: The public runner
    fix: Stop the run. Do not shorten the context.
  - id: H2-BUDGET-04
    level: MUST
    title: start nothing after a cancellation
    text: Once the caller's signal is cancelled, the run starts no trial and no model call.
    source: harness2-adapters.md, The standalone SDK
    fix: Look at the signal before every call.
    ruling: >-
      `validate` is synchronous, and no sentence asks for a look at the signal between it and its trial. A cancellation
      that comes during it counts as one during that trial.
  - id: H2-BUDGET-05
    level: SHOULD
    title: cancel the call under way, and end
    text: On a cancellation or deadline, the port's own signal is cancelled and the run ends, even if the port does not.
    source: The public runner
    fix: Give each call a signal that follows the caller's and the deadline, and race the call against it.

  - id: H2-VERDICT-01
    level: MUST
    title: take eligibility from compare alone
    text: A result is eligible exactly when compare returned `eligible` as true, whatever the model says.
    source: harness2-adapters.md, opening paragraph; The adoption boundary
    fix: Copy the boolean from the gate. Anything else is not a pass.
    ruling: A runner may withhold eligibility when a compared trial did not succeed.
  - id: H2-VERDICT-02
    level: MUST
    title: give compare the evidence as it was observed
    text: >-
      compare gets the outcomes and metrics of real receipts, with null left null, for the baseline and one candidate
      on the training case and every holdout case.
    source: harness2-adapters.md, opening paragraph; Registering a task adapter
    fix: Pass the summaries unchanged, and keep the two sides apart.
  - id: H2-VERDICT-03
    level: SHOULD
    title: let no unsuccessful trial be eligible
    text: When a compared trial is failed or unknown, the result is not eligible, even if compare says so.
    source: The public runner
    fix: Fail the run when the gate passes such evidence.
  - id: H2-VERDICT-04
    level: MUST
    title: never adopt
    text: Every `adopted` in a result, memory record or snapshot is false, and the host's job keeps its baseline.
    source: harness2-adapters.md, The adoption boundary
    fix: Write the constant. Copy it neither from `eligible`, nor from a gate or a source.
  - id: H2-VERDICT-05
    level: MUST
    title: offer no way to overwrite live configuration
    text: Nothing in the runner writes a candidate over the files that the host is using.
    source: harness2-adapters.md, The adoption boundary
    fix: Leave adoption to the host's own interface.
    unobservable: The kit does not know where a host keeps its files, or every function that a runner exports.
  - id: H2-VERDICT-06
    level: SHOULD
    title: adopt only after a separate review
    text: >-
      Eligible means only that the configured, isolated cases were passed. Before it adopts through its own interface,
      a host reviews the candidate's diff, the baseline and holdout evidence, the environments that it suits, and the
      version to roll back to.
    source: harness2-adapters.md, The adoption boundary
    fix: Show those four to whoever decides, and never adopt on `eligible` alone.
    unobservable: The review is the host's, and takes place after the runner has finished.

  - id: H2-REPLAY-01
    level: MUST
    title: never run an unfinished job again
    text: >-
      Once a job has made a trial or model call, running it again makes none and gives no new result: while it is still
      running, after it was blocked, cancelled, failed or killed, and when its files are cut short.
    source: harness2-adapters.md, Registering a task adapter; The canonical memory port
    fix: Put the run on disk before its first call, and refuse whatever is there and is not completed.
  - id: H2-REPLAY-02
    level: MUST
    title: read a completed job without doing anything again
    text: Running a completed job again, also after a restart, returns its result with no trial, model or memory call.
    source: harness2-adapters.md, The canonical memory port
    fix: Look for the stored result before you recall, and return it before you remember.
  - id: H2-REPLAY-03
    level: MUST
    title: give no job the result of another
    text: A job that differs in any field, or belongs to another session, does not get the stored result.
    source: harness2-adapters.md, opening paragraph
    fix: Store a hash of the whole job with the result, and compare it.
  - id: H2-REPLAY-04
    level: SHOULD
    title: refuse evidence that does not match, and leave it as it is
    text: >-
      An id that was run with another job, model or adapter version is refused, and so is a job whose files are
      incomplete or locked, or one given to a busy runner. A refusal changes no file.
    source: The public runner
    fix: Hash the model's id and the adapter's version with the job. Never remove a lock that you did not take.

  - id: H2-LESSON-01
    level: MUST
    title: recall once for each job
    text: >-
      A job calls recall once, with its session and task, before its first model call. In a lab, the memory port is the
      `memory` of the job's adapter.
    source: harness2-adapters.md, Registering a task adapter; The canonical memory port
    fix: Recall when the job first starts, and use that snapshot throughout.
    ruling: A job that never got as far as a trial or model call may recall again.
  - id: H2-LESSON-02
    level: MUST
    title: persist what was recalled
    text: When a run has completed, its directory holds the lessons that it recalled.
    source: harness2-adapters.md, The canonical memory port
    fix: Write the lessons to the job's folder before the first call.
    ruling: A runner whose files are not text, such as compressed ones, gets the benefit of the doubt.
  - id: H2-LESSON-03
    level: MUST
    title: remember a completed run once, as it was
    text: A run that completes calls remember once, with its session and the run hash, gate and evidence of its result.
    source: harness2-adapters.md, The canonical memory port
    fix: Pass the whole result, also when it is ineligible.
    ruling: The port is idempotent, so trying again after an error only warns.
  - id: H2-LESSON-04
    level: SHOULD
    title: pass lessons on as the public runner does
    text: >-
      The model sees the job's own lessons, then the recalled ones, cut to lessons_max. A remembered experience has no
      line break or angle bracket.
    source: The public runner
    fix: Merge and cut the lessons once, and replace CR, LF, `<` and `>` by spaces.

  - id: H2-PRIVACY-01
    level: SHOULD
    title: keep holdout cases from the model
    text: Nothing of a holdout case or of its trials reaches the model, and no model call follows a holdout trial.
    source: The public runner
    fix: Give the search a copy of the job without `holdout`, and try those cases after the selection.
    ruling: The contract names holdout evidence without saying this, so it warns. A leak still voids the gate.
  - id: H2-PRIVACY-02
    level: SHOULD
    title: keep private text out of journals and snapshots
    text: No task, file content, case data, observation or lesson appears in a snapshot or in a file named journal.
    source: The public runner
    fix: Copy known fields only.
  - id: H2-PRIVACY-03
    level: SHOULD
    title: keep evidence for its owner
    text: No other user of the machine can read a file in the evidence directory.
    source: The public runner
    fix: Create folders with mode 0700 and files with mode 0600.

  - id: H2-VIEW-01
    level: MUST
    title: keep views read-only
    text: Taking a snapshot makes no trial, model or memory call, and changes no file.
    source: harness2-adapters.md, opening paragraph
    fix: Read the journal. Never run a job to learn its state.
    needs: [monitor]
  - id: H2-VIEW-02
    level: SHOULD
    title: show a session its own jobs and no others
    text: A snapshot fits snapshot.json and lists exactly the jobs that are configured for the session.
    source: The public monitor
    fix: Filter by the exact session id.
    needs: [monitor]
  - id: H2-VIEW-03
    level: SHOULD
    title: show each job as it is
    text: >-
      Within view_cache_ms, a job's status, phase, counts and token usage are those of its run. A call is counted before
      it is dispatched, and a token count that is not known is null.
    source: The public monitor
    fix: Journal each call before dispatch, and never read a missing count as 0.
    needs: [monitor]
    ruling: >-
      The public runner shows propose while it composes, and the public lab shows a job as unknown while
      its adapter is not registered. Both are accepted.
  - id: H2-VIEW-04
    level: SHOULD
    title: show a run that has gone quiet as unknown
    text: A live run refreshes its time every heartbeat_ms. One that is older than stale_after_ms is unknown and stale.
    source: The public monitor
    fix: Compare `updatedAt` with the clock at every read.
    needs: [monitor]

  - id: H2-LAB-01
    level: MUST
    title: return a disposer from each registration
    text: Registering a sound adapter or source returns a function. After it is called, the lab no longer uses that entry.
    source: harness2-adapters.md, Registering a task adapter; Reusing an existing core
    fix: Return a function that removes the entry, and its cached rows.
    needs: [lab]
  - id: H2-LAB-02
    level: MUST
    title: pass off no outdated source row as current
    text: >-
      A row is shown as running only if its source said so within stale_after_ms, and never with a newer `updatedAt`
      than the source gave.
    source: harness2-adapters.md, Reusing an existing core
    fix: Let cached rows expire, also when the source starts to fail, and copy `updatedAt`.
    needs: [lab]
    ruling: The public lab does not check a row's age. That is safe while the row keeps its own time, and H2-LAB-05 warns.
  - id: H2-LAB-03
    level: SHOULD
    title: show the known fields of source rows
    text: >-
      Within view_cache_ms a lab shows the session's rows with known fields only. One unknown row stands for a source
      that raises or breaks source-rows.json.
    source: The public lab
    fix: Check each source on its own, and cache by source and session.
    needs: [lab]
  - id: H2-LAB-04
    level: SHOULD
    title: admit what the public lab admits
    text: >-
      A lab holds at most lab_jobs_max distinct jobs. It runs only the calling session's, only when enabled, one at a
      time. It refuses a malformed or repeated registration, and removes no adapter during a run.
    source: The public lab
    fix: Refuse before anything starts, and keep no queue.
    needs: [lab]
  - id: H2-LAB-05
    level: SHOULD
    title: show a source row that has gone quiet as unknown
    text: A row that says running, and has no `updatedAt` or one older than stale_after_ms, is shown as unknown.
    source: harness2-adapters.md, Reusing an existing core
    fix: Compare each row's `updatedAt` with the clock at every read.
    needs: [lab]
    ruling: The contract gives no age, and the public lab checks none. The age is that of the public monitor.
