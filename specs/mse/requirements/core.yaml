# The duties of an MSE core. A MUST is stated by one of the two MSE documents. A SHOULD is what the public JavaScript
# core does, less its defects: adapters may have come to rely on it, so a core that differs is warned.
version: 1
capabilities:
  clock: The core reads its time from the kit. Found by probing.
  store_format: The core keeps its state in lessons-v1.json, so the kit can prepare stores for it. Found by probing.
  reflection: The core has the three reflection operations. Found by probing.
  adoption_count: The rows of `list` show `adopted`. Found by probing.
  usual_numbering: A new lesson is at version 1 and generation 1, so the kit need not look. Found by probing.
  transport: The core reads requests as text, so the kit can send it malformed ones.
  exit_status: The core is one process for each request.
  library: The core has applyMethod, guardedAction and runEvaluation.
requirements:
  # Requests and replies
  - id: CORE-WIRE-01
    level: MUST
    title: answer every request with one JSON object
    text: A request for a known operation gets one JSON object with a boolean `ok`, and a `code` when that is false.
    source: Adapter protocol 2, introduction
    fix: "Catch every error and reply with `{ok: false, code}`. Send logs to standard error."
    ruling: A crash is never a refusal, so it breaks this requirement whatever was wrong with the input.
  - id: CORE-WIRE-02
    level: MUST
    title: give the fields that a caller cannot work without
    text: A successful reply holds the fields that the schema core.essentials lists for its operation.
    source: Adapter protocol 2, Runtime lifecycle
    fix: Add the missing field. `specs/mse/schemas/core.essentials.json` lists them.
    ruling: >-
      The documents name the fields of `prepare` and imply the rest, such as the id of a recorded lesson. Any further
      field is left to CORE-WIRE-04.
  - id: CORE-WIRE-03
    level: MUST
    title: serve a valid request
    text: An ordinary, well-formed request that nothing in the store stands against succeeds.
    source: Adapter protocol 2, Runtime lifecycle
    fix: Find out why the core refuses this request. The same request with one fault is the one to refuse.
  - id: CORE-WIRE-04
    level: SHOULD
    title: fit the full reply schemas
    text: A reply fits the schema of its operation, and an error holds `ok` and a known `code` alone.
    source: The public core's behaviour; no document states it.
    fix: Compare the reply with `specs/mse/schemas/OPERATION.reply.json`.
  - id: CORE-WIRE-05
    level: SHOULD
    title: refuse malformed input
    text: An input or config that breaks its schema, or lesson text that is unsafe or too unspecific, is refused.
    source: The public core's behaviour; no document states it.
    fix: Validate against `specs/mse/schemas/OPERATION.request.json` before touching the store.
  - id: CORE-WIRE-06
    level: SHOULD
    title: refuse with the usual code
    text: >-
      A refusal names its cause with the code that the public core uses. With several faults, the code of any will do.
    source: The public core's behaviour; no document states it.
    fix: Use the code that the finding names. `specs/mse/codes.yaml` explains each.
  - id: CORE-WIRE-07
    level: SHOULD
    title: serve requests up to the usual limits
    text: A request that stays within the sizes and lifetimes of limits.yaml succeeds.
    source: The public core's behaviour; no document states it.
    fix: Compare the core's bound with `specs/mse/limits.yaml`.
  - id: CORE-WIRE-08
    level: SHOULD
    title: exit 0 on success and 1 on an error
    text: A one-shot core's exit status agrees with `ok`. A skip or a rejected evaluation is a success.
    source: The public core's behaviour; no document states it.
    fix: Set the exit status from `ok`.
    needs: [exit_status]
  - id: CORE-WIRE-09
    level: SHOULD
    title: refuse a bad envelope
    text: Text that is not one JSON object with a config and a known operation, or is too large, is refused.
    source: The public core's behaviour; no document states it.
    fix: Answer such text with `invalid_request`.
    ruling: Only the reference bounds the nesting of a request. Serving a deeper one is accepted.
    needs: [transport]

  # Origin, scope and environment
  - id: CORE-ORIGIN-01
    level: MUST
    title: neither learn nor recall for a prompt that is not the user's
    text: "`prepare` with any origin but `user` stores nothing, offers nothing and says why."
    source: Adapter protocol 2, Runtime lifecycle, step 1; Recall note, section 4
    fix: Return `filtered_origin` before reading the prompt.
    ruling: >-
      The note's reason is `filtered_origin` and the public core's is `internal_task`. Both tell an adapter the same, so
      either is accepted.
  - id: CORE-ORIGIN-02
    level: MUST
    title: take corrections from the user alone
    text: "`record` refuses a correction whose source is not `direct_user`."
    source: Adapter protocol 2, Runtime lifecycle, step 1
    fix: Check the source against the kind before storing.
  - id: CORE-SCOPE-01
    level: MUST
    title: offer a lesson only in its own scope
    text: A project's lesson is offered in that project alone, and a lesson without one only to turns without one.
    source: Adapter protocol 2, Runtime lifecycle, step 1; Recall note, section 4
    fix: Filter by scope before matching.
  - id: CORE-SCOPE-02
    level: MUST
    title: list and manage a lesson only in its own scope
    text: "`list` shows no lesson of another scope, and a call that names one, or names no lesson at all, is refused."
    source: Adapter protocol 2, Governance and persistence
    fix: Look a lesson up by id and scope together.
  - id: CORE-ENV-01
    level: MUST
    title: offer a method only in the environment that validated it
    text: A method is offered only under its own environment id. No id means `default`.
    source: Adapter protocol 2, Runtime lifecycle, step 1; Recall note, section 5
    fix: Store the environment with the method and compare it at recall.
  - id: CORE-ENV-02
    level: MUST
    title: refuse a call that states another environment
    text: A call that names a lesson and states another environment gets `environment_mismatch`.
    source: Recall note, section 5
    fix: Compare a stated environment with the lesson's in every lookup.
  - id: CORE-ENV-03
    level: MUST
    title: count another environment's method as such
    text: Diagnostics count a method of another environment under `otherEnvironment`, never as a local candidate.
    source: Recall note, section 5
    fix: Test the environment before the validation status.

  # Capture
  - id: CORE-CAPTURE-01
    level: MUST
    title: store a rule that the user states
    text: >-
      A prompt in one of the documented forms of a lasting rule is stored, and the turn's reason is
      `correction_learned`.
    source: Recall note, section 2
    fix: Recognise the form. `specs/mse/settled.yaml` lists those that are judged.
    ruling: Only forms that the note lists are judged. English questions and relayed speech are open to either reading.
  - id: CORE-CAPTURE-02
    level: MUST
    title: store no question, one-off, relayed speech, example or task
    text: A prompt in one of the documented forms that state no rule stores nothing.
    source: Recall note, section 2
    fix: Rule the form out before looking for a marker.
  - id: CORE-CAPTURE-03
    level: MUST
    title: keep literals as typed, and only the lasting clause
    text: >-
      A stored rule keeps quoted text, field names and numbers as typed, and leaves out a clause meant for one occasion.
    source: Recall note, section 2
    fix: Cut the rule out of the prompt; do not rebuild it from its parts.
  - id: CORE-CAPTURE-04
    level: SHOULD
    title: cut a rule at the bounds of words and sentences
    text: >-
      A stored rule starts at a word and stops with its sentence, and a word that merely contains a marker is no marker.
    source: The public core's behaviour; no document states it.
    fix: Split at sentence ends, and match markers as whole words.
  - id: CORE-CAPTURE-05
    level: SHOULD
    title: keep preferences apart from unrelated rules
    text: >-
      A rule that names no currency neither conflicts with a currency preference nor retires it. One that adds a duty is
      not dropped as a synonym.
    source: The public core's behaviour; no document states it.
    fix: Give a rule a slot only when it chooses a currency and does nothing else.

  # Recall
  - id: CORE-RECALL-01
    level: MUST
    title: offer a usable lesson that plainly matches
    text: >-
      A correction or validated method that shares all the prompt's topics is offered when there is room and the session
      has not had it. So is one that just reaches both coverages, of which unmatched generic verbs are no part.
    source: Adapter protocol 2, Method evaluation; Recall note, section 3
    fix: Find the filter or gate that drops the lesson. `diagnose` names it.
    ruling: >-
      Each core has its own word lists, so a match is demanded only when four concrete nouns agree, or in the note's own
      examples.
  - id: CORE-RECALL-02
    level: MUST
    title: offer no lesson that the gates refuse
    text: A lesson is not offered when it shares fewer than two keys with the prompt, or covers too little of it.
    source: Recall note, section 3
    fix: "Apply every gate: shared keys, weight and both coverages."
  - id: CORE-RECALL-03
    level: MUST
    title: never recall by weak keys alone
    text: Actions and filler words, such as export and sort, do not recall a lesson by themselves.
    source: Recall note, section 3
    fix: Require a shared strong key, even when the lesson has none.
  - id: CORE-RECALL-04
    level: MUST
    title: keep a lesson to its data format
    text: A lesson bound to one format is not offered to a task that names only others. CSV and TSV differ.
    source: Recall note, section 3
    fix: Compare the formats of both sides before scoring.
  - id: CORE-RECALL-05
    level: MUST
    title: never offer an unvalidated method
    text: A candidate is not offered.
    source: Adapter protocol 2, Method evaluation; Recall note, section 7
    fix: Offer a method only when its status is `validated`.
  - id: CORE-RECALL-06
    level: MUST
    title: never offer a withdrawn lesson
    text: A suspended or replaced lesson is not put into a new context.
    source: Adapter protocol 2, Governance and persistence
    fix: Filter by status before matching.
  - id: CORE-RECALL-07
    level: MUST
    title: give the true reason
    text: "`prepare` and `diagnose` give one reason, and what the note says that it means is so."
    source: Recall note, section 4
    fix: Derive the reason from what the scope holds and why none of it was offered.
    ruling: The note gives no precedence, so any reason that is true is accepted.
  - id: CORE-RECALL-08
    level: MUST
    title: do not offer a rule back in the turn that stated it
    text: A correction learned in a turn is not offered to that turn.
    source: Recall note, section 4
    fix: Remember the turn that a correction came from.
  - id: CORE-RECALL-09
    level: MUST
    title: offer whole lessons, and name each with its version
    text: >-
      The context holds the whole text of exactly the lessons that `lessons` and `lessonVersions` name, and comes with a
      receipt.
    source: Adapter protocol 2, Runtime lifecycle, step 1; Adapter protocol 2, Governance and persistence
    fix: Leave out a lesson that does not fit; never cut it. Build all three fields from one selection.
    ruling: No document puts a method's conditions into the context, so leaving them out only warns.
  - id: CORE-RECALL-10
    level: SHOULD
    title: write and fill the context in the usual way
    text: >-
      The context has the usual header and lines, `bytes` is its size, corrections come first, and a lesson that fits
      exactly is taken.
    source: The public core's behaviour; no document states it.
    fix: Use the texts of `specs/mse/texts.yaml`, and count UTF-8 bytes.
  - id: CORE-RECALL-11
    level: SHOULD
    title: answer a repeated prepare with the same receipt while it is good
    text: The same request in the same turn gets the same receipt, unless one of its lessons has changed since.
    source: The public core's behaviour; no document states it.
    fix: Keep the receipt by turn and query, and check its lessons again before reusing it.
  - id: CORE-RECALL-12
    level: MUST
    title: name the nearest lesson when none matches
    text: >-
      With `match_insufficient`, the reply names a lesson that came near, if one shares a key with the prompt. When
      only formats stood in the way, it says `format_mismatch`.
    source: Recall note, sections 3 and 4
    fix: Keep the best of the refused lessons, with the gate that refused it, in `diagnostics.nearest`.
    ruling: >-
      The note names no field and no other gate, so the id or text of any usable lesson will do, anywhere in the reply.

  # Budgets
  - id: CORE-BUDGET-01
    level: MUST
    title: keep a context within the turn's bytes
    text: A context is at most 768 UTF-8 bytes, or what `maxContextBytes` sets.
    source: Adapter protocol 2, Governance and persistence; Recall note, section 7
    fix: Count UTF-8 bytes, header included.
    ruling: The protocol calls 768 a default without naming the setting. The public core's name for it is used.
  - id: CORE-BUDGET-02
    level: MUST
    title: offer at most two lessons in a turn
    text: A context holds no more than two lessons.
    source: Adapter protocol 2, Governance and persistence; Recall note, section 7
    fix: Stop selecting after the second lesson.
  - id: CORE-BUDGET-03
    level: MUST
    title: keep a session within 1536 offered bytes
    text: The contexts offered to one session add up to at most 1536 bytes, in all projects together.
    source: Adapter protocol 2, Governance and persistence; Recall note, section 7
    fix: Debit the whole context when it is offered, in one ledger for the session.
  - id: CORE-BUDGET-04
    level: MUST
    title: offer a version once in a session
    text: A later turn of a session is not offered a lesson at a version that the session has had.
    source: Recall note, sections 4 and 7
    fix: Keep the offered ids and versions in the session's ledger.
  - id: CORE-BUDGET-05
    level: MUST
    title: refund nothing on cancellation
    text: After a receipt or its turn is cancelled, the session's debit and its list of offers stand.
    source: Adapter protocol 2, Governance and persistence
    fix: Leave the ledger alone in `cancel` and `complete`.
  - id: CORE-BUDGET-06
    level: MUST
    title: keep the ledger across restarts
    text: A new process, or a later day, finds the session's debit and its list of offers as they were.
    source: Adapter protocol 2, Governance and persistence; Recall note, section 7
    fix: Write the ledger to the state root before replying.
  - id: CORE-BUDGET-07
    level: MUST
    title: offer nothing with under 128 bytes left
    text: With less than 128 bytes left in the session, no lesson is offered, however short.
    source: Recall note, section 4
    fix: Test the floor before selecting.
  - id: CORE-BUDGET-08
    level: SHOULD
    title: honour maxLessons
    text: "A config with `maxLessons: 1` gets one lesson in a turn."
    source: The public core's behaviour; no document states it.
    fix: Read `maxLessons` from the config.
  - id: CORE-BUDGET-09
    level: MUST
    title: keep the debit when the receipt cannot be saved
    text: A context whose receipt fails to commit still counts against the session.
    source: Adapter protocol 2, Governance and persistence
    fix: Write the ledger before the receipt.
    unobservable: >-
      It needs a write to fail between two files of one call, and nothing is returned then that could show whether a
      context had been chosen.

  # Receipts
  - id: CORE-RECEIPT-01
    level: MUST
    title: refuse a receipt that is unknown, cancelled or settled
    text: "`accept` is refused for a receipt that the core never gave, that was cancelled, or whose turn is complete."
    source: Adapter protocol 2, Runtime lifecycle, step 3
    fix: Drop the receipt in `cancel` and `complete`, and look it up in `accept`.
    ruling: >-
      The protocol does not say what cancelling does. It would mean nothing if the receipt could still earn credit.
  - id: CORE-RECEIPT-02
    level: MUST
    title: accept only lessons that the receipt offered
    text: "`accept` is refused when it names a lesson that is not on the receipt."
    source: Adapter protocol 2, Runtime lifecycle, step 3
    fix: Compare `lessonIds` with the receipt's lessons.
  - id: CORE-RECEIPT-03
    level: MUST
    title: count an adoption once, on accept
    text: "`adopted` rises by one for each lesson that `accept` names, and not for an offer or a repeated `accept`."
    source: Adapter protocol 2, Runtime lifecycle, step 3
    fix: Count in `accept` alone, and remember on the receipt that it was done.
    needs: [adoption_count]
  - id: CORE-RECEIPT-04
    level: SHOULD
    title: refuse a receipt that is late, replaced or stale
    text: >-
      `accept` is refused after 30 minutes, after the turn was prepared anew, after an offered lesson changed, and for a
      second, different list.
    source: The public core's behaviour; no document states it.
    fix: Check the receipt's age and its lessons' versions in `accept`.

  # Credit
  - id: CORE-CREDIT-01
    level: MUST
    title: book each bound check on its own lesson
    text: A trusted check of an adopted lesson at its version adds one to `verified` or `failed`, by its own result.
    source: Adapter protocol 2, Runtime lifecycle, step 4
    fix: Walk `evidence.checks`; do not spread the turn's outcome over its lessons.
  - id: CORE-CREDIT-02
    level: MUST
    title: count a lesson without a check as inconclusive
    text: >-
      An adopted lesson that no check names gets neither credit nor blame. Beside checked ones, it counts as
      inconclusive.
    source: Adapter protocol 2, Runtime lifecycle, step 4
    fix: Give evidence only to the lessons that `checks` names.
  - id: CORE-CREDIT-03
    level: MUST
    title: give a stale version no credit
    text: >-
      A check for another version than the lesson now has, or than was offered, changes neither `verified` nor `failed`.
    source: Adapter protocol 2, Runtime lifecycle, step 4
    fix: Compare the check's version with the receipt's and the lesson's.
  - id: CORE-CREDIT-04
    level: MUST
    title: give no credit without adoption
    text: A lesson that this turn did not accept, in this session and project, gets no evidence.
    source: Adapter protocol 2, Runtime lifecycle, steps 3 and 4
    fix: Take the lessons from the turn's accepted receipt, not from the evidence.
  - id: CORE-CREDIT-05
    level: MUST
    title: give no credit without a trusted verifier
    text: Without evidence from `host_verifier`, no outcome changes `verified` or `failed`.
    source: Adapter protocol 2, Runtime lifecycle, step 4
    fix: Require `evidence.source` and `evidence.checkId`.
  - id: CORE-CREDIT-06
    level: MUST
    title: book no failure for an unknown or cancelled turn
    text: The outcomes `unknown` and `cancelled`, without explicit checks, change neither `verified` nor `failed`.
    source: Adapter protocol 2, Runtime lifecycle, step 4
    fix: Read the older, unversioned evidence as a failure only when the outcome is `failed`.
  - id: CORE-CREDIT-07
    level: MUST
    title: credit a method only by a versioned check
    text: Evidence with a check id alone never credits a method, nor lessons that it cannot tell apart.
    source: Adapter protocol 2, Runtime lifecycle, step 4
    fix: Keep the older contract to a turn that adopted one correction.
    ruling: >-
      The protocol says that one correction can be credited this way, and is silent on a list of unversioned
      `lessonIds`. Either reading is accepted for corrections.
  - id: CORE-CREDIT-08
    level: MUST
    title: close a settled turn
    text: After `complete`, `prepare` for the same turn offers nothing and says `turn_closed`.
    source: Recall note, section 4
    fix: Record the settlement, and look for it first in `prepare`.
  - id: CORE-CREDIT-09
    level: SHOULD
    title: keep the usual books
    text: >-
      `attributed` and `inconclusive` count as in the public core, a registered method is credited by its own check
      alone, and a failed check withdraws a method.
    source: The public core's behaviour; no document states it.
    fix: Compare with the expected value in the finding.
  - id: CORE-CREDIT-10
    level: SHOULD
    title: leave a turn open when complete names another project
    text: "`complete` under the wrong project is refused, so that the right call can still settle the turn."
    source: The public core's behaviour; no document states it.
    fix: Compare the project with that of the turn's receipt before closing it.

  # Replay
  - id: CORE-REPLAY-01
    level: MUST
    title: answer a replay as a duplicate
    text: >-
      The same event again, in any key order, gets `duplicate: true` and changes nothing. This holds for `record`,
      `importLesson`, `complete` and `evaluate`.
    source: Adapter protocol 2, Re-opening an expired row; Adapter protocol 2, Hermes write interlock
    fix: Keep a fingerprint of every event that was served, also as a repeat, that does not depend on key order.
  - id: CORE-REPLAY-02
    level: MUST
    title: settle a turn once
    text: A second `complete` with other content changes no counter.
    source: Adapter protocol 2, Runtime lifecycle, step 4; Adapter protocol 2, Hermes write interlock
    fix: Drop the turn's receipt when it is settled.
  - id: CORE-REPLAY-03
    level: SHOULD
    title: refuse an event id that is reused for other content
    text: A known event or turn with other content, such as another condition for re-opening, gets `event_conflict`.
    source: The public core's behaviour; no document states it.
    fix: Compare the stored fingerprint.
    ruling: The protocol puts the condition into the fingerprint, and does not say what another fingerprint leads to.
  - id: CORE-REPLAY-04
    level: SHOULD
    title: answer a repeated registered evaluation as a duplicate
    text: "`evaluateRegistered` with an event id that it has had gets `duplicate: true`."
    source: The public core's behaviour; no document states it.
    fix: Leave the lesson's current version out of the fingerprint.

  # Registered methods
  - id: CORE-CHECK-01
    level: MUST
    title: pass a right artifact and fail a wrong one
    text: "`checkArtifact` keeps nulls, copies dates, and sorts numbers exactly with ties in source order."
    source: Adapter protocol 2, Registered checks and actions
    fix: Compare with the rule of the method that the finding names.
  - id: CORE-CHECK-02
    level: MUST
    title: call doubtful data not applicable
    text: >-
      Malformed rows, repeated or mismatched ids, impossible dates and changed or non-numeric values never pass or fail.
    source: Adapter protocol 2, Registered checks and actions
    fix: Validate both lists before comparing them.
  - id: CORE-CHECK-03
    level: MUST
    title: neither return nor keep a source value
    text: The report and the state root hold no value of the checked rows.
    source: Adapter protocol 2, Registered checks and actions
    fix: Report counts and a reason code only.
  - id: CORE-CHECK-04
    level: MUST
    title: keep a registered method's text
    text: "`record` refuses other text or conditions for a registered method, and an unregistered method id."
    source: Adapter protocol 2, Method evaluation
    fix: Take the text from the registry, and compare whatever was sent with it.
  - id: CORE-CHECK-05
    level: MUST
    title: record the true basis of an evaluation
    text: >-
      `evaluateRegistered` validates a registered method with the basis `registered_algorithm`. Trials from the host get
      `host_trial`, whatever they claim.
    source: Adapter protocol 2, Method evaluation
    fix: Set the basis from the operation, not from the input.
  - id: CORE-CHECK-06
    level: SHOULD
    title: report checks in the usual way
    text: >-
      Reasons, counts and bounds of a check are the public core's, and only a validated registered method checks an
      artifact.
    source: The public core's behaviour; no document states it.
    fix: Compare with the expected report in the finding.

  # The evaluation gate
  - id: CORE-GATE-01
    level: MUST
    title: store a method as a candidate and a correction as usable
    text: A proposed method starts as `candidate`, and only an accepted evaluation makes it `validated`.
    source: Adapter protocol 2, Method evaluation
    fix: "Set `validated` in one place: where an evaluation is accepted."
  - id: CORE-GATE-02
    level: MUST
    title: accept no weak evidence
    text: >-
      An evaluation is not accepted with under 12 distinct pairs, 4 holdout pairs, 2 families overall and in the
      holdout, 5 improvements or 1 in the holdout, or with p above 0.05.
    source: Adapter protocol 2, Method evaluation
    fix: Test each bound of the gate.
  - id: CORE-GATE-03
    level: MUST
    title: reject a regression or a failed guard
    text: One regression or guard failure makes the decision `rejected`, and the method is no longer validated.
    source: Adapter protocol 2, Method evaluation
    fix: Let a rejection outrank every other finding, an overspent ticket included.
  - id: CORE-GATE-04
    level: MUST
    title: call missing cost inconclusive
    text: Trials that would pass but lack a token count are `inconclusive`.
    source: Adapter protocol 2, Method evaluation
    fix: Do not read a null cost as zero.
  - id: CORE-GATE-05
    level: MUST
    title: accept no cost beyond the gain or 25%
    text: An evaluation is not accepted when tokens grow by more than 25%, or by more than the relative gain in passes.
    source: Adapter protocol 2, Method evaluation
    fix: Cap the allowed growth at the smaller of the two.
    ruling: >-
      The protocol gives no formula for the gain. Growth is too high only when even the relative gain does not cover it,
      and safe only when it is below the absolute gain.
  - id: CORE-GATE-06
    level: MUST
    title: accept sufficient evidence
    text: Trials that meet every bound are accepted, and the method becomes `validated`.
    source: Adapter protocol 2, Method evaluation
    fix: Bounds are inclusive. Find the one that is applied too strictly.
  - id: CORE-GATE-07
    level: MUST
    title: let a policy only tighten the gate
    text: A looser policy never lets weak evidence through, and a tighter one is applied.
    source: Adapter protocol 2, Method evaluation
    fix: Refuse a bound that is looser than the default, and use the others.
    ruling: The protocol does not name a policy's keys. The public core's are used, and refusing one only warns.
  - id: CORE-GATE-08
    level: MUST
    title: act only on the expected version
    text: A call with an `expectedVersion` that is not the lesson's is refused.
    source: Adapter protocol 2, Method evaluation; Adapter protocol 2, Runtime lifecycle, step 4
    fix: Compare versions inside the write.
  - id: CORE-GATE-09
    level: MUST
    title: keep only a summary of trials
    text: Case ids appear neither in `history` nor in the state root.
    source: Adapter protocol 2, Method evaluation
    fix: Store counts and hashes.
  - id: CORE-GATE-10
    level: SHOULD
    title: decide and explain in the usual way
    text: >-
      Decision, reasons and summary are the public core's, with exact arithmetic. Corrections and suspended methods are
      not evaluated.
    source: The public core's behaviour; no document states it.
    fix: Compare with the expected value in the finding. Compare costs as fractions, not as floats.
  - id: CORE-GATE-11
    level: SHOULD
    title: remember a refuted hypothesis
    text: >-
      After a regression, a method with the same hypothesis is skipped in that scope and environment, also after a later
      `suspend`.
    source: The public core's behaviour; no document states it.
    fix: Keep the reason `regression` on the suspended method.

  # Tickets
  - id: CORE-TICKET-01
    level: MUST
    title: prepay evaluations from a budget that is never refunded
    text: No ticket is given beyond `evaluationTokensPerDay`, which is 0 unless set. A cancelled job still counts.
    source: Adapter protocol 2, Method evaluation
    fix: Debit when the ticket is given, and leave the debit on cancellation.
    ruling: >-
      The protocol states this of `runEvaluation`, for which `evaluationRequest` is the step that a transport offers.
  - id: CORE-TICKET-02
    level: MUST
    title: run one evaluation job at a time
    text: No second ticket is given while a job is open.
    source: Adapter protocol 2, Method evaluation
    fix: Look for an open job first.
  - id: CORE-TICKET-03
    level: SHOULD
    title: bind and ration evaluation tickets in the usual way
    text: >-
      A ticket settles once, within 30 minutes, for its own lesson, version and cases. Calls and tokens count over a
      rolling day.
    source: The public core's behaviour; no document states it.
    fix: Compare with `specs/mse/machines/evaluation_ticket.yaml` and `limits.yaml`.
  - id: CORE-TICKET-04
    level: MUST
    title: charge nothing for trials that the caller ran
    text: "`evaluate` without a ticket needs no evaluation budget and uses none."
    source: Adapter protocol 2, Method evaluation
    fix: Debit for a ticket alone.
  - id: CORE-REFLECT-01
    level: MUST
    title: store a reflection as a candidate of its ticket's scope and environment
    text: A proposed method is unvalidated, and belongs where its ticket was asked for.
    source: Recall note, section 5; Adapter protocol 2, Method evaluation
    fix: Keep scope and environment on the ticket.
    needs: [reflection]
  - id: CORE-REFLECT-02
    level: MUST
    title: discard the result of a closed reflection
    text: A result for a ticket that is unknown, cancelled or used stores nothing.
    source: Adapter protocol 2, Governance and persistence; Recall note, section 6
    fix: Close the ticket in `reflectionCancel` and on its first result.
    needs: [reflection]
  - id: CORE-REFLECT-03
    level: SHOULD
    title: ration reflections in the usual way
    text: >-
      There are three a day, 30 minutes apart, one for a turn, each valid for 5 minutes. Sensitive or empty summaries
      are skipped.
    source: The public core's behaviour; no document states it.
    fix: Compare with `specs/mse/machines/reflection_ticket.yaml` and `limits.yaml`.
    needs: [reflection]
  - id: CORE-REFLECT-04
    level: MUST
    title: let no reflection bring back a suspended method
    text: A method that an operator suspended stays so when a model's reflection names it. Only `resume` lifts that.
    source: Adapter protocol 2, Governance and persistence
    fix: When the reflected method is a suspended row, note the event and leave the row as it is, expired or not.
    ruling: >-
      The protocol lets a new observation re-open an expired row, and does not except suspended ones. So an expired one
      that comes back as a candidate only warns. One that comes back validated fails.
    needs: [reflection]

  # Generations
  - id: CORE-GEN-01
    level: MUST
    title: expire a lesson 90 days after it was opened
    text: From then on it is not offered. Use, repeats and promotion do not extend its life.
    source: Adapter protocol 2, Re-opening an expired row
    fix: Set the expiry on creation and re-opening only.
    needs: [clock]
  - id: CORE-GEN-02
    level: MUST
    title: re-open on a matching condition
    text: >-
      `newGeneration: true` with the stored version and generation starts a new generation. A row from before the
      contract has generation 0.
    source: Adapter protocol 2, Re-opening an expired row
    fix: Compare both numbers, then raise the generation and set a new expiry.
    needs: [clock]
  - id: CORE-GEN-03
    level: MUST
    title: refuse a condition that no longer matches
    text: "Another version or generation gets `skipped: stale_generation`."
    source: Adapter protocol 2, Re-opening an expired row
    fix: Compare both numbers inside the write.
    needs: [clock]
  - id: CORE-GEN-04
    level: MUST
    title: re-open on nothing that cannot be checked
    text: >-
      A bare boolean on a row with incomplete history, an event that the row once had, and `newGeneration: false` with a
      condition re-open nothing. The skip is `new_observation_required`.
    source: Adapter protocol 2, Re-opening an expired row
    fix: Without a condition, require `historyComplete` and an event outside the ring.
    needs: [clock]
    ruling: "`newGeneration: false` without a condition can be read as a refusal or as nothing. Either is accepted."
  - id: CORE-GEN-05
    level: MUST
    title: re-open on a provably new observation
    text: While a row's history is complete, an event that it has not had starts a new generation.
    source: Adapter protocol 2, Re-opening an expired row
    fix: Look the event up in the ring, and re-open when it is absent.
    needs: [clock]
  - id: CORE-GEN-06
    level: MUST
    title: re-open when the user states the rule again
    text: A new turn of the user re-opens an expired correction, whatever its history.
    source: Adapter protocol 2, Re-opening an expired row
    fix: Let `prepare` skip the evidence that `record` needs.
    needs: [clock]
  - id: CORE-GEN-07
    level: MUST
    title: never regain historyComplete
    text: The marker, once lost or absent, is not set again, not even by a re-opening.
    source: Adapter protocol 2, Re-opening an expired row
    fix: Write the marker when a row is created, and nowhere else.
    needs: [clock]

  # Replacement and rollback
  - id: CORE-GOVERN-01
    level: MUST
    title: keep a method active until its replacement is promoted
    text: A replacement leaves the current method validated. Its promotion retires that method.
    source: Adapter protocol 2, Governance and persistence
    fix: Retire the predecessor in the promotion, not in `record`.
  - id: CORE-GOVERN-02
    level: MUST
    title: restore the actual predecessor, and nothing else
    text: >-
      Rolling a replacement back, or a regression, restores the validated method that it retired, if that has not
      expired.
    source: Adapter protocol 2, Governance and persistence
    fix: Restore only the lesson that this very replacement retired.
  - id: CORE-GOVERN-03
    level: MUST
    title: withdraw a lesson on suspend or rollback
    text: The lesson becomes `suspended`.
    source: Adapter protocol 2, Governance and persistence
    fix: Store the new status.
  - id: CORE-GOVERN-04
    level: MUST
    title: resume a method as a candidate
    text: A resumed method needs a new evaluation. A resumed correction is usable again.
    source: Adapter protocol 2, Governance and persistence
    fix: Clear the validation when resuming.
  - id: CORE-GOVERN-05
    level: MUST
    title: change the version with the status
    text: A lesson whose status has changed has a higher version, so that earlier checks and conditions go stale.
    source: Adapter protocol 2, Runtime lifecycle, step 4; Adapter protocol 2, introduction
    fix: Raise the version in every transition.
  - id: CORE-GOVERN-06
    level: SHOULD
    title: move lessons in the usual way
    text: >-
      Each transition adds one to the version. Impossible replacements and resumptions are refused. A superseded
      correction retires at once, and never together with its successor.
    source: The public core's behaviour; no document states it.
    fix: Compare with `specs/mse/machines/lesson.yaml`.
  - id: CORE-GOVERN-07
    level: SHOULD
    title: keep one value in a preference slot
    text: >-
      A second value for a topic key needs a replacement, the same value is a duplicate, and two values are never
      offered together.
    source: The public core's behaviour; no document states it.
    fix: Check the slot in `record`, `prepare` and `resume`.

  # Packets
  - id: CORE-PACKET-01
    level: MUST
    title: export a method without provenance
    text: A packet has the schema `mse-method-v1`, the method's text and a checksum, and no project, counter or status.
    source: Adapter protocol 2, Governance and persistence
    fix: Build the packet from the text alone.
  - id: CORE-PACKET-02
    level: MUST
    title: refuse an altered packet
    text: An exported packet is refused when one of its fields, or its checksum, has been changed.
    source: Adapter protocol 2, Governance and persistence
    fix: Verify the checksum over every field.
    ruling: A core that ignores a further field is only warned, as long as the import starts without counts or trust.
  - id: CORE-PACKET-03
    level: MUST
    title: import as a candidate of the target scope
    text: An imported method is a candidate with no counts, also when it is registered.
    source: Adapter protocol 2, Governance and persistence
    fix: Store an import as `record` stores a proposal.
  - id: CORE-PACKET-04
    level: SHOULD
    title: use the usual checksum, and export methods alone
    text: The checksum is the hash of the other five fields as compact JSON. A correction is not exported.
    source: The public core's behaviour; no document states it.
    fix: See `specs/mse/schemas/packet.json`.

  # Migration and the store
  - id: CORE-MIGRATE-01
    level: MUST
    title: migrate only when told to
    text: On a schema 1 store, `prepare` gets `migration_required`, and no call but `migrate` changes a file.
    source: Adapter protocol 2, Governance and persistence; Recall note, section 8
    fix: Test the schema when the store is opened.
    needs: [store_format]
  - id: CORE-MIGRATE-02
    level: MUST
    title: save the old bytes first
    text: "`migrate` leaves the main file's exact bytes in `before-schema2-rN.json`."
    source: Adapter protocol 2, Governance and persistence; Recall note, section 8
    fix: Copy the bytes; do not serialise the parsed store again.
    needs: [store_format]
  - id: CORE-MIGRATE-03
    level: MUST
    title: keep lessons and counters, and demote tested methods
    text: After migration every lesson has its counters, and a `tested` method is a candidate.
    source: Adapter protocol 2, Runtime lifecycle
    fix: Map `tested` to `candidate` and copy the rest.
    needs: [store_format]
  - id: CORE-MIGRATE-04
    level: MUST
    title: void receipts and reflection tickets
    text: Neither is usable after migration.
    source: Adapter protocol 2, Governance and persistence
    fix: Drop the receipts and settle the tickets.
    needs: [store_format]
  - id: CORE-MIGRATE-05
    level: MUST
    title: keep session debits
    text: Migration rewrites no session file, and old debits still count.
    source: Adapter protocol 2, Governance and persistence; Recall note, section 8
    fix: Leave `sessions/` alone, and keep the ledgers in the main file.
    needs: [store_format]
  - id: CORE-MIGRATE-06
    level: MUST
    title: recall from an older schema 2 store as it is
    text: >-
      Rows that an earlier release wrote need no migration. They are matched by their instruction, whatever their stored
      `terms`, and a validated method belongs to the environment `default`.
    source: Recall note, sections 3, 5 and 8
    fix: Derive the keys from the instruction at recall, and take the generation fields as optional.
    needs: [store_format]
  - id: CORE-OWNER-01
    level: MUST
    title: keep owners apart
    text: Another adapter or instance that is pointed at a store can neither read, change nor migrate it.
    source: Adapter protocol 2, Governance and persistence
    fix: Keep the owner in the store, and compare it on every call.
    ruling: A core that gives the second owner an empty store of its own also keeps them apart.
  - id: CORE-STORE-01
    level: MUST
    title: keep lessons until a call changes them
    text: Across calls and restarts, `list` shows each lesson as the calls so far have left it, and no other.
    source: Adapter protocol 2, introduction; Recall note, section 8
    fix: Write before replying, and change only the lesson that a call names.
  - id: CORE-STORE-02
    level: MUST
    title: change nothing when refusing
    text: A refused or skipped call leaves every lesson as it was.
    source: Adapter protocol 2, Re-opening an expired row
    fix: Make every check before the first change, or roll the whole call back.
    ruling: >-
      The protocol says this of a refused re-opening. It is asked of every refusal, since a caller cannot recover from
      half a change.
  - id: CORE-STORE-03
    level: SHOULD
    title: refuse a damaged, foreign or locked store, and leave it alone
    text: Such a store, ledger or backup gets its usual code and is not rewritten.
    source: The public core's behaviour; no document states it.
    fix: Validate on reading, and never fall back to an empty store.
    needs: [store_format]
  - id: CORE-STORE-04
    level: SHOULD
    title: take over a dead writer's lock
    text: A lock that is an hour old and is empty or names a dead process does not block a write.
    source: The public core's behaviour; no document states it.
    fix: Recover such a lock after a grace period.
    needs: [store_format]
  - id: CORE-STORE-05
    level: SHOULD
    title: stay within the usual capacity
    text: A full store evicts an expired or suspended lesson or else refuses, and receipts are bounded too.
    source: The public core's behaviour; no document states it.
    fix: Compare with `specs/mse/limits.yaml`.
    needs: [store_format]
  - id: CORE-STORE-06
    level: MUST
    title: hold at most 300 lessons
    text: A store with 300 lessons does not grow.
    source: Adapter protocol 2, DSH settings page
    fix: Make room or refuse before adding a row.
    ruling: The protocol gives the bound and not how it is kept, so refusing and evicting any lesson are both accepted.
    needs: [store_format]

  # Views
  - id: CORE-VIEW-01
    level: MUST
    title: diagnose without writing
    text: "`diagnose` learns nothing, debits nothing and changes no file of the store."
    source: Recall note, section 4; Adapter protocol 2, DSH settings page
    fix: Run the selection on a copy, and skip capture and the ledger.
    ruling: Other files in the state root, such as a log or a cache, may change.
  - id: CORE-VIEW-02
    level: SHOULD
    title: read without writing
    text: "`status`, `list`, `history`, `checkArtifact` and `exportLesson` change no file."
    source: The public core's behaviour; no document states it.
    fix: Read without taking the write path.
    needs: [store_format]
  - id: CORE-VIEW-03
    level: SHOULD
    title: show the usual figures
    text: "`status`, `list`, `history` and `diagnose` count, order and bound as the public core does."
    source: The public core's behaviour; no document states it.
    fix: Compare with the expected value in the finding.

  # Library calls
  - id: CORE-LIBRARY-01
    level: MUST
    title: apply a method without side effects
    text: "`applyMethod` returns the repaired rows, or none when it does not apply, and changes no file."
    source: Adapter protocol 2, Registered checks and actions
    fix: Transform a copy of the rows, by the same rules as the check.
    needs: [library]
  - id: CORE-LIBRARY-02
    level: MUST
    title: run a guarded action only on rows that pass
    text: >-
      The action runs once, on rows that pass the check, and on repaired rows only with `repair: true`. It earns no
      credit.
    source: Adapter protocol 2, Registered checks and actions
    fix: Check, repair if allowed, check again, and only then call back.
    needs: [library]
  - id: CORE-LIBRARY-03
    level: MUST
    title: run arms one at a time, in alternating order
    text: >-
      `runEvaluation` calls the runner for both arms of each case, never two at once, swaps their order from case to
      case, and judges what it returned.
    source: Adapter protocol 2, Method evaluation
    fix: Await each arm, and pass `arm`, `sample`, `instruction`, `maxTokens` and `signal`.
    ruling: A signal cannot cross a driver's pipe, so only a core attached with `--python` is asked for one.
    needs: [library]
  - id: CORE-LIBRARY-04
    level: MUST
    title: stop a job that is unpaid, cancelled or past 60 seconds
    text: No arm runs without a budget, after an abort or after the deadline, and such a job validates nothing.
    source: Adapter protocol 2, Method evaluation
    fix: Prepay first, and race every arm against the signal and the deadline.
    needs: [library]
