version: 1
capabilities:
  plugin: The adapter was registered by a plugin's apply(ctx).
  improved-sample: The sample job names an edit that passes the gate.
requirements:
  - id: H2-TASK-01
    level: MUST
    title: declare an id, a version, isolation and three methods
    text: "An adapter has a string id and version, `isolated: true`, and the methods validate, execute and compare."
    source: harness2-adapters.md, Registering a task adapter
    fix: Declare all six. Change the version whenever the task environment changes.
  - id: H2-TASK-02
    level: SHOULD
    title: use a plain id that the job names
    text: The id is letters, digits, `_` and `-`, at most id_units_max long, and equals the job's `adapter`.
    source: The public runner, which refuses any other
    fix: Use an id such as my-task, in the adapter and in the job.
  - id: H2-TASK-03
    level: MUST
    title: accept files inside the data contract
    text: validate returns for the sample's baseline, in any key order, and for its `accepted` and `improved` edits.
    source: harness2-adapters.md, Registering a task adapter
    fix: Raise only for files outside the contract, or correct the sample.
  - id: H2-TASK-04
    level: MUST
    title: raise for files outside the data contract
    text: validate raises, at once, for files that the adapter cannot try. A returned value or a promise refuses nothing.
    source: harness2-adapters.md, Registering a task adapter
    fix: Parse in validate everything that execute parses, and throw. Keep validate synchronous.
    ruling: >-
      The kit cannot read a data contract. Files are outside it when the sample lists them as `rejected`, or when
      execute raises for them on a case that it can try with the baseline.
  - id: H2-TASK-05
    level: SHOULD
    title: refuse a JSON file that is no longer JSON
    text: validate raises when a `.json` file that parsed in the baseline does not parse in the candidate.
    source: The public ledger adapter
    fix: Parse the file in validate, so that no trial is spent on it.
  - id: H2-TASK-06
    level: SHOULD
    title: a plugin injects the lab and gives up its registration on unload
    text: The plugin lists harness2 in `inject`, and calls the disposer that registerAdapter returned when it is unloaded.
    source: harness2-adapters.md, Registering a task adapter
    fix: Export `inject = ['harness2']`, and add `ctx.effect(() => dispose)`.
    needs: [plugin]

  - id: H2-RECEIPT-01
    level: MUST
    title: answer an ordinary trial with a settled receipt
    text: For the sample's own files and cases, execute returns a receipt whose `cleanup` is `settled`.
    source: harness2-adapters.md, Registering a task adapter
    fix: "Finish cleaning up, then return `cleanup: 'settled'`. Anything else blocks the whole experiment."
  - id: H2-RECEIPT-02
    level: MUST
    title: bind a receipt to its trial, case and environment
    text: "`trialId`, `caseId` and `environmentId` equal the request's trialId, `fixture.id` and `fixture.environmentId`."
    source: harness2-adapters.md, Registering a task adapter
    fix: Copy all three from this request. Raise for a case or environment that you cannot run.
  - id: H2-RECEIPT-03
    level: MUST
    title: bind a receipt to the candidate's artifact hash
    text: "`candidateHash` is artifactHash of the candidate exactly as it was given."
    source: harness2-adapters.md, Registering a task adapter
    fix: >-
      Call artifactHash (artifact_hash in Python) before you change the files. A hash of your own must sort keys and
      print strings as JSON.stringify does, with no escaping or normalising of other characters.
  - id: H2-RECEIPT-04
    level: MUST
    title: report each metric as a finite number or null
    text: "`metrics` is an object. No value is NaN, infinite, a boolean, a string or anything else but a number or null."
    source: harness2-adapters.md, Registering a task adapter
    fix: Report null for what was not measured, and 0 or 1 for a yes or no.
  - id: H2-RECEIPT-05
    level: MUST
    title: base the outcome on observation, not on prose
    text: The outcome is a code. Neither it nor a metric changes because a candidate's text claims success.
    source: harness2-adapters.md, Registering a task adapter
    fix: Measure the state that the trial left. Never search text for words such as "success".
  - id: H2-RECEIPT-06
    level: MUST
    title: keep the observation to bounded evidence that is explicitly allowed
    text: The observation goes to a model. It holds no secret, no private text and no wholesale copy of its input.
    source: harness2-adapters.md, Registering a task adapter
    fix: Build the observation from named fields, and cut each to a size.
    ruling: >-
      The contract gives no size. An observation fails when it holds a planted API key or the sample's `private` text,
      copies more than observation_bytes_max of a fixture field that the kit made up, or could fit no model context.
  - id: H2-RECEIPT-07
    level: SHOULD
    title: stay within the public runner's bounds
    text: >-
      The outcome is success, failed or unknown. There are at most metrics_max metrics, with plain names. The
      observation is JSON of at most observation_bytes_max. A trial ends within the job's trialMs.
    source: The public runner, which blocks the experiment otherwise
    fix: Send less, or use the names that the message gives.

  - id: H2-TRIAL-01
    level: MUST
    title: isolate each trial from those before it
    text: The outcome and metrics of a trial do not depend on which trials ran earlier.
    source: harness2-adapters.md, Registering a task adapter
    fix: Build the environment afresh for each trial. List a metric such as a warm-up time under `volatile`.
    ruling: A task may be noisy. A difference counts only when several fresh instances repeat it exactly.
  - id: H2-TRIAL-02
    level: MUST
    title: honour cancellation
    text: A cancelled trial ends, by raising or with a receipt that does not claim success.
    source: harness2-adapters.md, Registering a task adapter
    fix: Look at the signal before the first effect, and pass it to everything that you wait for.
    ruling: >-
      A trial may have been nearly done, so success within cancel_grace_ms of the cancellation is accepted. It is not
      when the trial ended early, with other metrics than two whole trials agree on.
  - id: H2-TRIAL-03
    level: SHOULD
    title: stop early when cancelled
    text: A trial that is cancelled in its first half ends sooner than one that is not.
    source: harness2-adapters.md, Registering a task adapter
    fix: Pass the signal to everything that you wait for.
    ruling: It only warns, since the time that remained may all have been cleanup.
  - id: H2-TRIAL-04
    level: MUST
    title: say settled only when cleanup has finished
    text: The adapter establishes that cleanup is over before it returns a settled receipt.
    source: harness2-adapters.md, Registering a task adapter
    fix: Wait for the cleanup, and see that it worked, before you return.
    ruling: >-
      The kit sees files in the adapter's directory, HOME and the temporary folder. It fails a trial whose own files
      are removed only after its receipt, and a cancelled one that leaves what a whole trial removes.
  - id: H2-TRIAL-05
    level: SHOULD
    title: leave nothing running or lying about
    text: >-
      After a trial has ended, no file is written and no process of its own runs. Trials, cancelled ones too, leave nothing in the temporary folder,
      and do not leave their candidates in one shared place.
    source: harness2-adapters.md, Registering a task adapter
    fix: Stop timers and workers, and remove the trial's folder, in a `finally` block.
    ruling: It only warns, since the kit cannot tell a late log or kept evidence from an effect.
  - id: H2-TRIAL-06
    level: MUST
    title: hide no model requests in a trial
    text: One call of execute does not make several model requests that no budget counts.
    source: harness2-adapters.md, Registering a task adapter
    fix: Try the candidate without a model. The protocol has no port yet for a task that needs one.
    ruling: >-
      The kit sees requests through `ctx.llm`, and those sent to OPENAI_BASE_URL, DEEPSEEK_BASE_URL or
      ANTHROPIC_BASE_URL, which it points at itself. It cannot see a request to a fixed address.
  - id: H2-TRIAL-07
    level: SHOULD
    title: ask no model at all
    text: execute makes no model request.
    source: harness2-adapters.md, Registering a task adapter
    fix: Account for the request in a budget of your own, and never let its answer decide the outcome.
    ruling: The contract forbids several hidden requests in one call, so a single one only warns.
  - id: H2-TRIAL-08
    level: MUST
    title: record an effect's identity before dispatching it
    text: The adapter durably records the identity of each side effect before it starts that effect.
    source: harness2-adapters.md, Registering a task adapter
    fix: Write the trial id and the effect's own id to disk, and flush, before the effect.
    unobservable: Only the adapter knows which of its actions are effects, and where it records them.
  - id: H2-TRIAL-09
    level: SHOULD
    title: let an observation tell of its own trial alone
    text: The observation of one candidate on one case does not grow with each trial that ran before it.
    source: harness2-adapters.md, Registering a task adapter
    fix: Start each trial with an empty log. A shared one can carry an earlier job's holdout cases to the model.
    ruling: It only warns, since the log may have a bound that the kit did not reach.

  - id: H2-GATE-01
    level: MUST
    title: compare returns a boolean and a reason code
    text: "compare returns, at once, `{eligible, reason}`: a boolean and a bounded code. It never reports adoption."
    source: harness2-adapters.md, Registering a task adapter; The adoption boundary
    fix: "Return something like `{eligible: false, reason: 'regression'}`. Keep compare synchronous."
    ruling: A reason is not a code when it is empty, has white space, or is longer than a whole lesson may be.
  - id: H2-GATE-02
    level: SHOULD
    title: give a gate that the public runner takes
    text: >-
      The reason is lowercase letters, digits and `-`, at most gate_reason_units_max long. compare does not raise for
      an unsuccessful trial or a null metric.
    source: The public runner, which fails the run otherwise
    fix: Return an ineligible gate with a code such as unknown-evidence.
  - id: H2-GATE-03
    level: MUST
    title: let nothing unknown or failed pass the gate
    text: >-
      A candidate is not eligible when, on a holdout case, its trial is unknown or failed, or its metrics are all null.
      Nor is it when the metric that its gain rests on is null, or when the baseline is unknown on every case.
    source: harness2-adapters.md, opening paragraph; The adoption boundary
    fix: Check the outcome and for null on every holdout case first. In JavaScript `null <= 1` is true.
    ruling: >-
      The kit spoils evidence that was seen to pass. A null counts only for a gate that was seen to read metrics, and
      in a metric that `execute` was seen to leave null in a successful trial. The baseline counts only for a gate that
      was seen to compare with it.
  - id: H2-GATE-04
    level: SHOULD
    title: weigh every compared trial
    text: >-
      A candidate is not eligible when a baseline or training trial did not succeed, when one holdout case has no
      baseline metrics to compare with, or when it is worse than the baseline on every holdout case. Nor is it when a
      metric that its gain rests on is null, although `execute` was never seen to leave that one null.
    source: The public runner and ledger adapter
    fix: Go through the training pair and all holdout pairs, on both sides.
  - id: H2-GATE-05
    level: MUST
    title: pass the edit that the sample calls improved
    text: Real trials of the baseline and of the sample's `improved` edit give an eligible gate.
    source: harness2-adapters.md, opening paragraph
    fix: Make execute measure the candidate that it is given, and compare read those metrics. Or correct the sample.
    needs: [improved-sample]
  - id: H2-GATE-06
    level: SHOULD
    title: tell good evidence from bad
    text: Some evidence passes the gate, and some evidence of successful trials does not.
    source: The public ledger adapter
    fix: Decide by the metrics. If the gate is right, add an `improved` edit to the sample so that the kit can pass it.
