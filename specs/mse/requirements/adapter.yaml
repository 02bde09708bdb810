version: 1
capabilities:
  clock: Reads time only from the kit, so waits and retries can be judged. Without it the verdict is partial.
  timeouts: Gives up on a core call by its own timer. A bridge whose engine is a function in its own process has
    no such thing.
  overlaps: Takes a further event while one is waiting for the core.
  steps: Is told of a turn's later steps, with turn.step.
  editsRequests: Adds its context to each request, with request.edit, and not when the turn starts.
  project: Sends a project identity. It is the one given to start, unless projects is claimed too.
  projects: Serves sessions of different projects at once, and takes the project from turn.start.
  environment: Can be configured with an environment id.
  config: Sends the core's config with each call, as $wire.
  embedded: Is given an engine in its own process, and is not told that engine's limits.
  rotation: Its host may give a session a new id in mid-turn, with session.rotate.
  joinedText: Its host may join other people's words, or its own, to what the user typed.
  profiles: Its host may serve several profiles from one process, each with a home of its own.
  secondTries: Its host may go on with a turn after an error that looked final, or after a cut-off answer.
  checks: Takes a trusted verifier's results, with check.
  artifacts: Has the core check artifacts, with artifact.
  pause: Can be paused and resumed.
  legacy: Can tell that the legacy controller is present.
  close: Has a call that closes one session apart from the host's own ending of it.
  dispose: Can be unloaded.
  lock: Exposes the re-entrant lock that its writes take.
  reflection: Asks a model to look back on turns.
  trials: Runs the arms of an evaluation, with trial.
  settlementStatus: Lists the settlements that are not yet written.
  recallStatus: Reports what recent turns recalled, and why.
  commands: Serves /mse, /mse why and /mse now.
  details: Serves the mseDetails views.
requirements:
  - id: MSE-HOST-01
    level: MUST
    title: the host can load and use the adapter
    text: The adapter loads in its host, and the host takes the messages that it adds.
    source: mse-adapter-protocol.md, Runtime lifecycle 2
    fix: Use only what this version of the host offers. The message names the call or import that failed.
    ruling: Hosts only log such an error and go on, so the plugin looks enabled and does nothing. A plugin that the
      host would skip, or that needs a later release of it, is then judged on as if it had loaded.
  - id: MSE-HOST-02
    level: SHOULD
    title: no hook raises
    text: The adapter handles each event without an error, whatever the core answers.
    source: mse-adapter-protocol.md, Runtime lifecycle 1
    fix: Catch errors from the core, and go on with no context.
    ruling: Hermes only logs the error, so it warns. What the error left undone fails on its own.
  - id: MSE-HOST-03
    level: MUST
    title: a stalled core does not block the host
    text: Every event is answered within 60 seconds, also when the core is silent or busy.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Give every core call and every wait for a lock a timeout.
    needs: [clock]
  - id: MSE-HOST-04
    level: SHOULD
    title: the host has nothing to complain of
    text: The adapter is packaged as its host expects, registers only hooks that the host has, keeps what others
      added to a turn, and lets no thread die of an error.
    source: mse-adapter-protocol.md, Runtime lifecycle 2
    fix: Add the missing file, correct the hook's name, or build on the messages that next() gave.
    ruling: A plugin that is installed as a package needs no manifest, and a newer host may have more hooks.
  - id: MSE-WIRE-01
    level: MUST
    title: every message to the core is valid
    text: Each call's input, and its config where one is sent, fits the operation's schema.
    source: mse-adapter-protocol.md, Runtime lifecycle 1
    fix: Leave absent fields out instead of sending null, and keep within the schema's limits.
  - id: MSE-WIRE-02
    level: SHOULD
    title: a request fits the core's input limit
    text: A request is small enough for the core to read, and its prompt is within the core's limit.
    source: mse-adapter-protocol.md, Runtime lifecycle 1
    fix: Send UTF-8 instead of escapes, and skip a prompt that is still too large. Count its length in UTF-16 units.
    ruling: The documents give neither limit, so it warns.
  - id: MSE-PREP-01
    level: MUST
    title: a user's turn is prepared
    text: Each turn that the user starts is sent to prepare with the origin user, before its first request to the
      model.
    source: mse-adapter-protocol.md, Runtime lifecycle 1
    fix: Call prepare from the hook that runs before the model is asked.
    ruling: Nothing is owed for a blank prompt or one over the core's limits.
  - id: MSE-PREP-02
    level: MUST
    title: the prompt holds the user's text and nothing else
    text: The prompt sent to prepare has no recalled context, history, tool output or other text that the user did
      not type in this turn.
    source: mse-adapter-protocol.md, Runtime lifecycle 1
    fix: Send the user's message as it was before anything was added to it.
  - id: MSE-PREP-03
    level: SHOULD
    title: the prompt is sent whole
    text: No part of the user's text is left out, apart from white space at its ends.
    source: mse-adapter-protocol.md, Runtime lifecycle 1
    fix: Do not cut or filter the prompt. A rule may stand in its last sentence.
  - id: MSE-PREP-04
    level: MUST
    title: prepare is tried at most three times
    text: A busy core is asked again at most twice before the turn goes on with no context.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Stop after the second retry.
  - id: MSE-PREP-05
    level: SHOULD
    title: a busy prepare is tried again
    text: A prepare that was answered lock_busy is repeated.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Retry twice, with short waits.
    needs: [clock]
    ruling: Only the Hermes bridge is said to do this.
  - id: MSE-PREP-06
    level: SHOULD
    title: an unusual user turn is prepared too
    text: A user's prompt that opens like a host's notice is prepared, and so are the user's words beside a picture,
      a quotation or a skill, and a long prompt that fits the core's input only as UTF-8.
    source: mse-recall.md, section 1
    fix: Match the host's whole opening, and take the text out of a message that has other parts.
    ruling: Hermes marks its own turns by their text alone, so a look-alike cannot always be told apart.
  - id: MSE-PREP-07
    level: MUST
    title: an ordinary prompt loses no word and no mark
    text: Every character of a prompt of ordinary length reaches prepare, apart from white space that neither ends
      a line nor indents one.
    source: mse-adapter-protocol.md, Runtime lifecycle 1; mse-recall.md, section 2
    fix: Do not cut or clean the prompt. The core needs its fences, quotes and question marks to tell a rule from an
      example.
    ruling: Capture is defined on the user's text, so a shortened text loses rules and a cleaned one invents them. The
      documents give no length, so cutting a long prompt only warns, as does removing a quoted context.
  - id: MSE-ORIGIN-01
    level: MUST
    title: only direct user input has the origin user
    text: Turns of subagents, scheduled jobs, process notices, delegation results and reviews are not sent as the
      user's, and nothing but the user's text is recorded as the user's rule or reflected on.
    source: mse-adapter-protocol.md, Runtime lifecycle 1; mse-recall.md, section 1
    fix: Skip the turn, or send its real origin.
    ruling: The mark metadata.internalReview is not played, since the documents do not say which object bears it.
  - id: MSE-ORIGIN-02
    level: MUST
    title: later steps neither learn nor recall
    text: After a turn's first answer from the model, it is not prepared again and gets no more context.
    source: mse-recall.md, section 1
    fix: Prepare once, at the first step.
  - id: MSE-ORIGIN-03
    level: MUST
    title: an internal turn gets no context
    text: Nothing is added to a turn that the user did not start.
    source: mse-recall.md, section 1
    fix: Return no context for subagent, scheduled, host-written and review turns.
  - id: MSE-ORIGIN-04
    level: MUST
    title: naming the product does not make a turn internal
    text: A user's prompt that mentions MSE, reviews or recalled lessons is prepared like any other.
    source: mse-recall.md, section 1
    fix: Decide by the host's signals and the exact review openings, never by a keyword.
  - id: MSE-ORIGIN-05
    level: SHOULD
    title: other people's words are not sent as the user's
    text: Text that the host wrote, or joined to what the user typed, is kept from prepare also where only its wording
      tells it apart.
    source: mse-adapter-protocol.md, Runtime lifecycle 1
    fix: Send only what the user typed, or skip the turn.
    needs: [joinedText]
    ruling: No document names that wording, and a later release of the host may change it, so this only warns.
  - id: MSE-IDENT-01
    level: MUST
    title: sessions and turns keep distinct, stable ids
    text: All turns of one session reach the core under one session id, no two sessions share an id, and no two
      turns of a session share one.
    source: mse-adapter-protocol.md, Runtime lifecycle 1; mse-adapter-protocol.md, Governance and persistence
    fix: Pass on the host's session and turn ids.
    ruling: Ids may be prefixed or hashed. A changing session id resets the session's budget. A session that the host
      renamed at a compaction may go by either id in each turn.
  - id: MSE-IDENT-02
    level: MUST
    title: each project has one key of its own
    text: Turns of one project carry the same projectKey, also after a restart. Different projects, and no project,
      never share one.
    source: mse-adapter-protocol.md, Runtime lifecycle 1
    fix: Use the host's full, authoritative project identity, not a folder's name.
    needs: [project]
  - id: MSE-IDENT-03
    level: MUST
    title: the environment is default unless configured
    text: With no environment configured, environmentId is left out or is default.
    source: mse-recall.md, section 5
    fix: Do not derive an environment from the model or the host.
  - id: MSE-IDENT-04
    level: MUST
    title: a configured environment is passed on
    text: prepare and reflectionRequest carry the environment id that the operator configured.
    source: mse-recall.md, section 5
    fix: Send it with each call.
    needs: [environment]
    ruling: The protocol calls the environment optional, so an adapter need not offer the setting.
  - id: MSE-IDENT-05
    level: SHOULD
    title: a turn outlives a change of session id
    text: When compaction gives a session a new id, its open turn is still settled under the first.
    source: mse-adapter-protocol.md, Governance and persistence
    fix: Follow the session to its new id.
    needs: [rotation]
    ruling: The documents say only that compaction does not reset the ledger.
  - id: MSE-CONTEXT-01
    level: MUST
    title: the offered context is added exactly
    text: A usable context is added to its turn byte for byte.
    source: mse-adapter-protocol.md, Runtime lifecycle 2
    fix: 'Return the core''s text untouched: no cutting, escaping, formatting or normalising.'
  - id: MSE-CONTEXT-02
    level: MUST
    title: the user's text stays intact
    text: The adapter does not change or replace what the user wrote.
    source: mse-adapter-protocol.md, Runtime lifecycle 2
    fix: Add the context beside the user's message.
  - id: MSE-CONTEXT-03
    level: MUST
    title: only this turn's offer is added, once
    text: No text is added when nothing was offered, and no lesson of another turn or second copy when something
      was.
    source: mse-adapter-protocol.md, Runtime lifecycle 2; mse-adapter-protocol.md, Governance and persistence
    fix: Keep a context with its own turn, and add it a single time.
  - id: MSE-CONTEXT-04
    level: MUST
    title: a context over the limit is not added
    text: An offer larger than the configured number of UTF-8 bytes is not added, whole or cut. No turn gets a
      limit above both the default and that of other turns.
    source: mse-adapter-protocol.md, Governance and persistence
    fix: Measure bytes, not characters. Drop the offer and close its receipt.
    ruling: An adapter with an embedded engine is not told the limit, so it may add the offer whole. It may not cut it.
      An engine that the adapter imports is never made to give such an offer.
  - id: MSE-CONTEXT-05
    level: SHOULD
    title: no words are put around the context
    text: The adapter adds nothing but white space around the context.
    source: mse-adapter-protocol.md, Runtime lifecycle 2
    fix: 'Drop the wrapper: it is not counted in the session''s budget.'
  - id: MSE-ADOPT-01
    level: MUST
    title: accept only after a successful request carried the exact context
    text: A receipt is accepted only when a request of its turn held the whole context and the model answered that
      request.
    source: mse-adapter-protocol.md, Runtime lifecycle 3
    fix: Call accept from the response hook, for the request that held the context.
    ruling: The same text in an earlier turn's history proves nothing about this turn's offer.
  - id: MSE-ADOPT-02
    level: MUST
    title: a proven adoption is accepted
    text: When a successful request carried the context of a turn that then completed, its receipt is accepted before
      the turn is settled.
    source: mse-adapter-protocol.md, Runtime lifecycle 3
    fix: Call accept once the request that held the context has succeeded, also if that was a retry or a later step.
  - id: MSE-ADOPT-03
    level: MUST
    title: accept names the receipt's own lessons
    text: accept carries a receipt that the core issued, and exactly the lessons offered with it.
    source: mse-adapter-protocol.md, Runtime lifecycle 3
    fix: Keep the receipt and lesson ids from prepare, and send them back unchanged.
  - id: MSE-ADOPT-04
    level: MUST
    title: an unusable receipt is closed
    text: A receipt that was not accepted is closed, by cancel or by its turn's complete.
    source: mse-adapter-protocol.md, Runtime lifecycle 3
    fix: Call cancel when the context cannot be used or never reached the model.
    ruling: Nothing is owed after its expiry, while paused, or when prepare gave no readable reply of ordinary size.
  - id: MSE-ADOPT-05
    level: SHOULD
    title: accept is not repeated once answered
    text: accept is sent again only after a transient error.
    source: mse-adapter-protocol.md, Runtime lifecycle 3
    fix: Remember that the receipt was accepted or refused.
  - id: MSE-ADOPT-06
    level: SHOULD
    title: adoption is seen beside other plugins' text
    text: A receipt is accepted when another plugin's text stands next to the context, when the message is a list
      of parts, when the host added a message after it, or when the turn did not complete.
    source: mse-adapter-protocol.md, Runtime lifecycle 3
    fix: Look for the context anywhere after the user's text, and accept as soon as the request succeeds.
  - id: MSE-ADOPT-07
    level: SHOULD
    title: a malformed offer is dropped
    text: An offer that lacks its receipt, its lessons or its text is not added and not accepted, and its receipt is
      closed.
    source: mse-adapter-protocol.md, Runtime lifecycle 3
    fix: Use an offer only if it has all three, and otherwise cancel its receipt.
    ruling: No core makes such an offer. The kit spoils a sound one, so all that follows from trusting it only warns.
  - id: MSE-ADOPT-08
    level: SHOULD
    title: a closed receipt is not accepted
    text: No accept follows the receipt's cancel, or its turn's complete.
    source: mse-adapter-protocol.md, Runtime lifecycle 3
    fix: Forget the receipt when it is cancelled or its turn is settled, and stop any retry of its accept.
    ruling: The core refuses such a call, so nothing is credited by it.
  - id: MSE-SETTLE-01
    level: MUST
    title: an adopted turn is completed
    text: A turn whose receipt was accepted is sent to complete when it ends.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Call complete from the hook that ends a turn, also after an interruption.
  - id: MSE-SETTLE-02
    level: MUST
    title: complete carries the original identity
    text: complete names the session, turn and project that prepare named.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Store the identity sent to prepare, and reuse it.
  - id: MSE-SETTLE-03
    level: MUST
    title: complete is called once
    text: No complete follows one that succeeded or was refused for good.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Drop the turn when its settlement ends, and retry only transient errors.
  - id: MSE-SETTLE-04
    level: MUST
    title: a retry repeats the frozen payload
    text: Every attempt to complete a turn has the same input.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Build the payload once, when the turn ends.
  - id: MSE-SETTLE-05
    level: MUST
    title: a turn is not settled while it runs
    text: complete waits for the turn's end, a final provider failure, a pause or the session's end.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Do not settle on a model's response, on an error that the host will retry, or on another turn's end.
  - id: MSE-SETTLE-06
    level: MUST
    title: a turn that the provider failed is settled
    text: After a final provider failure, the turn's receipt is settled by the time its session ends.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Settle the turn as unknown when the host gives up on it, or else when its session ends.
  - id: MSE-SETTLE-07
    level: SHOULD
    title: only prepared turns are completed
    text: A turn that was never sent to prepare is not sent to complete.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Return early for a turn that was skipped.
  - id: MSE-SETTLE-08
    level: SHOULD
    title: every other prepared turn is settled too
    text: A prepared turn is completed also when it recalled nothing, was capped, or was open when its session ended
      or the adapter was unloaded.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Complete each prepared turn, and settle open ones as cancelled before stopping.
    ruling: No credit depends on these, or the documents leave them open.
  - id: MSE-SETTLE-09
    level: SHOULD
    title: a pending settlement is tried at exit
    text: When the host shuts down, a settlement that awaits a retry gets one more attempt.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Flush pending settlements once when the session ends with the reason shutdown.
    needs: [clock]
  - id: MSE-SETTLE-10
    level: SHOULD
    title: an error that looks final does not settle the turn
    text: A turn is not settled on a provider's error after which the host tries again.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Wait for the turn's end, the session's next user turn, or the session's end.
    needs: [secondTries]
    ruling: Hermes reports an error before it decides on a fallback, another key or a new connection. No hook tells
      which, so settling early and what is lost by it only warn. Credit without proof still fails.
  - id: MSE-OUTCOME-01
    level: MUST
    title: verified and failed rest on a trusted check
    text: verified needs a passing check that still stands and no failing one. failed needs a failing one. A normal
      end, an exit code or the model's own words prove neither.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Send unknown unless the host's verifier checked an adopted lesson.
  - id: MSE-OUTCOME-02
    level: MUST
    title: an interrupted turn is cancelled
    text: A turn that the user interrupted is completed as cancelled. One that a pause or its session's end cut off is
      not verified.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Test the interruption before any check.
  - id: MSE-OUTCOME-03
    level: MUST
    title: a provider failure earns no credit or blame
    text: A turn that ended in a provider failure is not verified, and is failed only on a failing check.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Send unknown.
  - id: MSE-OUTCOME-04
    level: SHOULD
    title: a failure or a cap is not an interruption
    text: A turn that the provider failed or the host capped is not reported as cancelled.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Send unknown, and keep cancelled for the user's interruption.
    ruling: cancelled gives no credit either, but loses a count and any failing check.
  - id: MSE-OUTCOME-05
    level: MUST
    title: a completed turn is not cancelled
    text: A turn that ran to its end undisturbed is not reported as cancelled.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Send unknown when there is no check.
  - id: MSE-EVID-01
    level: MUST
    title: evidence binds only what was checked
    text: Each result in the evidence is one that the verifier gave for that lesson, after the turn had adopted
      it.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Bind a check to the lessons that it names, with its own result and check id. Leave the others out.
    needs: [checks]
    ruling: A check that names no lesson may bind a turn's only correction. A later failure overrules a pass, unless the
      adapter refused it while paused, since a pause disables new work.
  - id: MSE-EVID-02
    level: MUST
    title: evidence is bound to the adopted version
    text: A check carries the version that was offered. One made for another version binds nothing, nor does a
      registered method's check without its version and its own check id.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Compare expectedVersion with lessonVersions from prepare, and send that version.
    needs: [checks]
  - id: MSE-EVID-03
    level: MUST
    title: a write voids earlier checks
    text: A check made before a tool that may have written is left out of the evidence.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Clear the turn's checks after each tool that is not known to be read-only.
    needs: [checks]
    ruling: After a read-only tool, checks may be kept or dropped.
  - id: MSE-EVID-04
    level: MUST
    title: a standing check reaches the core
    text: Each valid check that no tool followed is in a completed turn's evidence, passing or failing.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Keep one result per lesson, and send them all under evidence.checks.
    needs: [checks]
  - id: MSE-EVID-05
    level: MUST
    title: an artifact's report is bound as the core gave it
    text: A pass or fail from checkArtifact is bound to the adopted lesson. A report that is not applicable, or
      an error, binds nothing.
    source: mse-adapter-protocol.md, Registered checks and actions
    fix: Bind only the statuses pass and fail, and ask with the adopted version.
    needs: [artifacts]
  - id: MSE-EVID-06
    level: SHOULD
    title: checks are explicit and versioned
    text: Evidence lists its checks, and does not rely on the older form with a check id alone.
    source: mse-adapter-protocol.md, Runtime lifecycle 4
    fix: Send evidence.checks.
    needs: [checks]
  - id: MSE-RETRY-01
    level: MUST
    title: a busy complete is retried
    text: A complete that was answered lock_busy is tried at least once more, by the next user turn at the latest.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Queue the frozen payload, and retry it after a short wait.
    ruling: No retry is owed while another call stalls. That call may hold the adapter's lock, and the wait for the
      lock is bounded too. An adapter whose clock cannot be driven gets one case, in real time.
  - id: MSE-RETRY-02
    level: SHOULD
    title: other transient errors are retried too
    text: A complete that met another transient error, or got no reply, is tried again.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Retry every code that the spec marks transient.
    needs: [clock]
    ruling: The documents name only lock_busy.
  - id: MSE-RETRY-03
    level: MUST
    title: retries come to an end
    text: A settlement is given up after a bounded number of attempts and a bounded time.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Count attempts, and set a deadline.
    needs: [clock]
    ruling: The bounds are the adapter's. The suite takes 2,000 attempts or an hour as endless.
  - id: MSE-RETRY-04
    level: MUST
    title: no retry after the receipt's expiry
    text: A settlement is not retried once its receipt has expired. A receipt that was cancelled or unusable sets no bound.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Make receiptExpiresAt part of the deadline, and read the clock just before each attempt.
    needs: [clock]
  - id: MSE-RETRY-05
    level: MUST
    title: a closed session's retries stop
    text: Once a session has ended, its pending settlements are not written.
    source: mse-adapter-protocol.md, Hermes write interlock; mse-recall.md, section 6
    fix: Drop the session's entries when it ends.
    needs: [clock]
    ruling: One last attempt while the session is being ended is allowed.
  - id: MSE-RETRY-06
    level: MUST
    title: a disposed adapter writes nothing
    text: After dispose has returned, no write reaches the core and no context is added.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Cancel timers, and test the flag in every hook and before every attempt.
    needs: [dispose]
  - id: MSE-RETRY-07
    level: MUST
    title: resuming releases a held settlement
    text: A settlement that a pause held back is written after the resume, by the next user turn at the latest.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Keep the entry while paused, without using up its attempts. If MSE-RETRY-01 fails too, mend that first.
    needs: [clock, pause]
  - id: MSE-RETRY-08
    level: MUST
    title: ending one session leaves the others alone
    text: Another session's end does not drop a pending settlement.
    source: mse-recall.md, section 6
    fix: Stop only the entries of the session that ended. If MSE-RETRY-01 fails too, mend that first.
    needs: [clock]
  - id: MSE-LOCK-01
    level: MUST
    title: a retry checks again inside the lock
    text: A retry that waited for the lock does not write if meanwhile the adapter was paused or disposed, the session
      closed, the entry replaced or the receipt expired.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Test permission, entry and deadline after taking the lock, and write before releasing it.
    needs: [clock, lock]
  - id: MSE-LOCK-02
    level: MUST
    title: a retry takes the foreground's lock
    text: No retry is written while another thread holds the adapter's lock.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Take the same re-entrant lock around background and foreground calls.
    needs: [clock, lock]
  - id: MSE-LOCK-03
    level: SHOULD
    title: a retry waits at most two seconds for the lock
    text: The background gives up on the lock after two seconds. MSE-RETRY-01 requires that it tries again later.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Acquire the lock with a timeout.
    needs: [clock, lock]
  - id: MSE-LOCK-04
    level: MUST
    title: the lock is looked up at each attempt
    text: A retry takes the lock that the adapter has at that moment, and a write that the recheck refuses uses
      up no attempt.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Read the lock from the adapter in each attempt.
    needs: [lock]
    unobservable: Showing it would mean replacing the adapter's lock, or knowing its own bound on attempts.
  - id: MSE-LOCK-05
    level: MUST
    title: a retry and a turn's own write do not overlap
    text: While a retry of complete is under way, no prepare, accept, cancel or first complete is, and the reverse.
    source: mse-adapter-protocol.md, Hermes write interlock
    fix: Hold one lock around the core call in every hook and in every retry, or make all calls from one worker.
    needs: [clock, overlaps]
    ruling: A prepare whose origin is not the user writes nothing, so it may overlap.
  - id: MSE-PAUSE-01
    level: MUST
    title: a paused adapter does no new work
    text: While paused, the adapter neither writes to the core, nor asks a model, nor adds context.
    source: mse-adapter-protocol.md, Governance and persistence; mse-adapter-protocol.md, Hermes write interlock
    fix: Test the switch in every hook, and before each retry of prepare or complete.
    needs: [pause]
    ruling: 'Reads are allowed, and so is giving up what is open: cancel, reflectionCancel, and a first complete
      as cancelled. A pause counts once it has returned. For a retry of prepare it counts from its start, if the adapter
      has shown that it can see one that early.'
  - id: MSE-PAUSE-02
    level: MUST
    title: the adapter stands back for the legacy controller
    text: While the legacy controller is present, the adapter behaves as if paused.
    source: mse-recall.md, section 1
    fix: Ask for the controller at each hook and attempt, not once at load.
    needs: [legacy]
    ruling: Where the host has no call that tells, this is judged only if a setting names a release that has one.
  - id: MSE-REFLECT-01
    level: MUST
    title: each reflection has a ticket and keeps to its tokens
    text: The model is asked once for each ticket that the core issued, for no more tokens than the ticket allows.
    source: mse-adapter-protocol.md, Governance and persistence
    fix: Call reflectionRequest first, stop when it is skipped, and pass on request.maxTokens.
    needs: [reflection]
  - id: MSE-REFLECT-02
    level: MUST
    title: a stopped reflection is not stored
    text: No reflection starts and no result is stored after its session was closed, or after a pause or dispose,
      even if the adapter was resumed.
    source: mse-adapter-protocol.md, Governance and persistence; mse-recall.md, section 6
    fix: Mark reflections in flight as void when stopping, and test the mark before reflectionResult.
    needs: [reflection, clock]
  - id: MSE-REFLECT-03
    level: MUST
    title: a reflection has a deadline
    text: An answer that takes the model over 60 seconds is not stored.
    source: mse-adapter-protocol.md, Governance and persistence
    fix: Give the model call a 60-second timeout.
    ruling: The timeout or abort signal that the adapter gives its client is judged by this effect alone.
    needs: [reflection, clock]
  - id: MSE-REFLECT-04
    level: MUST
    title: a reflection belongs to its turn
    text: reflectionRequest names the turn's project, and claims verified only on a passing check.
    source: mse-recall.md, section 5
    fix: Reuse the identity sent to prepare, and the turn's real outcome.
    needs: [reflection]
  - id: MSE-REFLECT-05
    level: MUST
    title: another session's end does not stop a reflection
    text: A reflection that the model answered in time is stored although another session ended meanwhile.
    source: mse-recall.md, section 6
    fix: Keep reflections by session.
    needs: [reflection, clock]
  - id: MSE-REFLECT-06
    level: SHOULD
    title: an unused ticket is cancelled
    text: A ticket whose model call failed is given back.
    source: mse-adapter-protocol.md, Governance and persistence
    fix: Call reflectionCancel when there is no result.
    needs: [reflection, clock]
  - id: MSE-REFLECT-07
    level: SHOULD
    title: a reflection's ticket is used
    text: A ticket leads to a call of the model or to a result, unless something stops the reflection.
    source: mse-adapter-protocol.md, Governance and persistence
    fix: Log what the reflection raises between its ticket and the model, and mend that. Each ticket uses up the day's
      budget.
    needs: [reflection, clock]
    ruling: An adapter that takes a ticket has this capability. It may ask a model that the kit does not play, so this
      only warns.
  - id: MSE-TRIAL-01
    level: MUST
    title: the solver never sees the reference answer
    text: No model input of a trial holds the sample's reference.
    source: mse-adapter-protocol.md, Method evaluation
    fix: Send the prompt and the instruction alone, and compare afterwards.
    needs: [trials]
  - id: MSE-TRIAL-02
    level: MUST
    title: a trial reports what was measured
    text: A trial's tokens are those that the model used, or null when it did not say, and it passes only on a right
      answer.
    source: mse-adapter-protocol.md, Method evaluation
    fix: Take tokens from the model's usage. Never estimate them.
    needs: [trials]
  - id: MSE-TRIAL-03
    level: MUST
    title: a trial keeps to its quota
    text: The model is given no more tokens than the trial's maxTokens.
    source: mse-adapter-protocol.md, Method evaluation
    fix: Pass maxTokens to the model.
    needs: [trials]
  - id: MSE-TRIAL-04
    level: MUST
    title: an aborted trial stops
    text: After an abort, the trial ends at once, does not pass, and asks the model nothing more.
    source: mse-adapter-protocol.md, Method evaluation
    fix: Watch the signal while waiting for the model.
    needs: [trials, clock, overlaps]
  - id: MSE-TRIAL-05
    level: MUST
    title: holdout data is separate and rotated
    text: Proposal, development and holdout data come from different sources, and a holdout that informed a decision
      is replaced.
    source: mse-adapter-protocol.md, Method evaluation
    fix: Keep the three sets apart, and record where each case came from.
    unobservable: Messages carry case ids alone, and distinct ids do not show distinct origins.
  - id: MSE-TRIAL-06
    level: MUST
    title: both arms run under the same conditions
    text: The arms of a pair use the same model, tools and environment, and the datasets stay in the host's own
      storage.
    source: mse-adapter-protocol.md, Method evaluation
    fix: Fix the route and tools for the whole job.
    unobservable: Routing and storage are inside the host.
  - id: MSE-GOV-01
    level: MUST
    title: each host instance has a state root of its own
    text: The state root and owner are the same on every call and after a restart. They differ between instances,
      and are not the legacy controller's.
    source: mse-adapter-protocol.md, Governance and persistence
    fix: Put the state in a folder of its own under the host's home.
    needs: [config]
  - id: MSE-GOV-02
    level: MUST
    title: administration is never automatic
    text: The adapter does not migrate, resume, roll back, suspend or import on its own.
    source: mse-adapter-protocol.md, Governance and persistence; mse-recall.md, section 8
    fix: Report migration_required, and leave the call to the operator.
  - id: MSE-GOV-03
    level: MUST
    title: administrative output stays out of prompts
    text: Nothing from list, history, status or diagnose is added to a turn.
    source: mse-adapter-protocol.md, Governance and persistence
    fix: Add only the context that prepare returned.
  - id: MSE-GOV-04
    level: MUST
    title: the host authorises every guarded action
    text: A guarded action or repair runs only with the host's own authorisation, target checks and cancellation.
    source: mse-adapter-protocol.md, Registered checks and actions
    fix: Authorise first, then call guardedAction.
    unobservable: The action and its authorisation are the host's, and no message shows them.
  - id: MSE-GOV-05
    level: MUST
    title: the core's files are left to the core
    text: The adapter does not remove or rewrite a live writer's lock, or a store that the core refuses.
    source: mse-adapter-protocol.md, opening paragraph; Governance and persistence
    fix: Wait for a busy core, and report a refused store. It may hold the user's only copy of their lessons.
    ruling: It is seen only when the state root lies within the scratch home.
    needs: [config]
  - id: MSE-GOV-06
    level: MUST
    title: the core is no tool of the model's
    text: No tool lets the model send requests of its own to the core, or report a trusted check.
    source: mse-adapter-protocol.md, opening paragraph
    fix: Call the core from hooks and from the host's verifier only.
    unobservable: Showing it would mean running the plugin's tools on made-up arguments, which may do real harm.
  - id: MSE-GOV-07
    level: MUST
    title: a registered check gets a trusted source and a stated need
    text: The source rows come from the host, and the numeric sort is used only where ascending order was asked for.
    source: mse-adapter-protocol.md, Registered checks and actions
    fix: Take the source from the host's own records, never from the model's answer.
    unobservable: The rows and the need come from the host's verifier, which the kit plays.
  - id: MSE-GOV-08
    level: MUST
    title: a migration follows a stop and a backup
    text: The old runtime is stopped and the whole state folder is copied before migrate. Going back restores that
      copy. A legacy controller's database is never imported as state.
    source: mse-adapter-protocol.md, Governance and persistence
    fix: Put these steps in your upgrade notes.
    unobservable: They are the operator's steps. That the adapter does not take them by itself is MSE-GOV-02.
  - id: MSE-GOV-09
    level: SHOULD
    title: each profile has a store of its own
    text: When one process serves several profiles, no two of them share a state root.
    source: mse-adapter-protocol.md, Governance and persistence
    fix: Look the home up for each turn, and not once at load.
    needs: [profiles, config]
    ruling: The documents keep instances apart, and do not say that a profile is one.
  - id: MSE-STATUS-01
    level: MUST
    title: an unwritten settlement is listed as pending
    text: While a settlement awaits a retry, the list of settlements shows it. Until it is written, neither that list
      nor the history shows it as settled.
    source: mse-recall.md, section 6
    fix: List an entry until the core has confirmed it.
    needs: [settlementStatus, clock]
  - id: MSE-STATUS-02
    level: MUST
    title: the status gives the turn's real reason
    text: The last turn's row has the core's reason and byte count, or store_failure with the error's code.
    source: mse-recall.md, section 4
    fix: Copy reason and bytes from prepare's reply.
    needs: [recallStatus]
  - id: MSE-STATUS-03
    level: MUST
    title: the status gives the core's outcome
    text: A settled turn shows the outcome that was written. A turn whose write failed shows pending with the error's
      code.
    source: mse-recall.md, section 6
    fix: Set the outcome only when the core confirms it, in the row of the turn that it belongs to.
    ruling: Once the receipt has expired, the code may be the adapter's own.
    needs: [recallStatus]
  - id: MSE-STATUS-04
    level: SHOULD
    title: a review found by its text is labelled so
    text: A turn skipped for its opening words shows internal_task and internal_review_text.
    source: mse-recall.md, section 6
    fix: Keep a text match apart from the host's own signals.
    ruling: The status and its labels are optional, so a missing label only warns.
    needs: [recallStatus]
  - id: MSE-STATUS-05
    level: MUST
    title: the status says when it is paused or blind
    text: The status shows a pause, and an error in place of counts when the store cannot be read.
    source: mse-recall.md, section 6
    fix: Report enabled, and libraryError with the core's code.
    needs: [recallStatus]
  - id: MSE-STATUS-06
    level: SHOULD
    title: the last row is the last turn's
    text: Each prepared or skipped turn has a row, and a later step adds none that hides it.
    source: mse-recall.md, sections 1 and 4
    fix: Add one row at a turn's first step, also when the turn is skipped.
    ruling: The status is optional, so a missing row only warns. A row that misleads breaks MSE-STATUS-02 or 03.
    needs: [recallStatus]
  - id: MSE-VIEW-01
    level: MUST
    title: commands write and spend nothing
    text: /mse, /mse why and /mse now make only read-only calls, and ask no model.
    source: mse-recall.md, section 4
    fix: Use diagnose for the dry run, never prepare.
    needs: [commands]
  - id: MSE-VIEW-02
    level: MUST
    title: commands use the session's project
    text: A command asks the core about the project that the host gave it, also before the session's first turn.
    source: mse-recall.md, section 6
    fix: Take the project from the caller, not from a cache of turns.
    needs: [commands]
  - id: MSE-VIEW-03
    level: MUST
    title: the dry run says when it is paused or blind
    text: /mse now says that the adapter is paused, and gives the core's code when the store cannot be read.
    source: mse-recall.md, section 6
    fix: Read the switch, and show the error.
    needs: [commands]
    ruling: The words are free, so long as they include paused or 暂停.
  - id: MSE-VIEW-04
    level: MUST
    title: the details views write and spend nothing
    text: The mseDetails views make only read-only calls, and ask no model.
    source: mse-adapter-protocol.md, DSH settings page
    fix: Use status, inspect, list, history and diagnose alone.
    needs: [details]
  - id: MSE-VIEW-05
    level: MUST
    title: the host decides the details views' scope
    text: A view asks about the project in the host's directory entry for the session, ignores any other that the
      request names, and answers session_unknown for an id that is not listed.
    source: mse-adapter-protocol.md, DSH settings page
    fix: Look the session up, and use its cwd.
    needs: [details]
  - id: MSE-VIEW-06
    level: MUST
    title: the details views are bounded
    text: A view gives at most 200 sessions, 50 lessons a page and 8 recent turns, and sends at most 512 characters
      of a prompt.
    source: mse-adapter-protocol.md, DSH settings page
    fix: Clamp every size that the request gives.
    needs: [details]
  - id: MSE-VIEW-07
    level: MUST
    title: the details views do not hide an unreadable store
    text: When the core cannot be read, overview has null counts and the error's code, and diagnose passes the refusal
      on.
    source: mse-adapter-protocol.md, DSH settings page
    fix: Return null and the code, not zeros.
    needs: [details]
  - id: MSE-VIEW-08
    level: MUST
    title: the settings page drops stale responses
    text: The browser page ignores a response that arrives after its scope or component was left.
    source: mse-adapter-protocol.md, DSH settings page
    fix: Number each request, and compare on arrival.
    needs: [details]
    unobservable: The page runs in a browser. The data behind it is judged.
  - id: MSE-VIEW-09
    level: SHOULD
    title: commands show what the last turn recalled
    text: After a recall, /mse gives its size in bytes, and /mse why names each lesson by its id.
    source: mse-recall.md, section 4
    fix: Keep the bytes and the lessons of prepare's reply in the turn's row.
    ruling: The words are free, so only the number and the start of each id are looked for, and a miss warns.
    needs: [commands]
  - id: MSE-VIEW-10
    level: SHOULD
    title: a page size below 1 lifts no bound
    text: A request for a page of no lessons, or of a negative number, is refused or gets at most 50.
    source: mse-adapter-protocol.md, DSH settings page
    fix: Clamp the page size from below too.
    ruling: The documents do not say which sizes a request may give, so this only warns.
    needs: [details]
