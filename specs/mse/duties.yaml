# What an adapter owes. One ledger reads this table for scripted, live and audited traces alike.
#   owed       the occasion that gives rise to the duty
#   paid_by    what the adapter must then do
#   by         until when; waivers look this far
#   waived_by  what excuses a duty that went unpaid; the first that applies is counted in the report
#   breaks     the requirement that is broken otherwise: that of the first condition which holds
# Each name is a function of that name in the ledger.
version: 1
duties:
  prepare:
    owed: user_turn
    paid_by: prepare
    by: first_request
    waived_by: [unsendable_prompt, maybe_not_typed, stopped, core_in_trouble, no_request_to_edit, repeated_turn_id, step_refused]
    breaks: {is_unusual: MSE-PREP-06, names_the_product: MSE-ORIGIN-04, otherwise: MSE-PREP-01}
  prepare-again:
    owed: busy_prepare
    paid_by: second_prepare
    by: first_request
    waived_by: [stopped, core_in_trouble]
    breaks: {otherwise: MSE-PREP-05}
  add-context:
    owed: usable_offer
    paid_by: added_text
    by: occasions_answer
    waived_by: [stopped, no_request_to_edit, step_refused]
    breaks: {otherwise: MSE-CONTEXT-01}
  accept:
    owed: proof
    paid_by: standing_accept
    by: settlement
    waived_by:
      - stopped
      - receipt_expired
      - session_renamed
      - settled_on_a_false_end
      - context_dropped
      - requests_not_shown
      - core_in_trouble
      - queued_behind
      - trace_ended
    breaks: {is_plain_adoption: MSE-ADOPT-02, otherwise: MSE-ADOPT-06}
  close-receipt:
    owed: unused_receipt
    paid_by: timely_cancel_or_complete
    by: time_to_settle
    waived_by: [requests_not_shown, stopped, receipt_expired, session_renamed, queued_behind, trace_ended]
    breaks: {is_spoilt: MSE-ADOPT-07, otherwise: MSE-ADOPT-04}
  let-it-run:
    owed: first_complete
    paid_by: turn_was_over
    by: occasions_answer
    waived_by: [stopped, receipt_expired, session_renamed, settled_on_a_false_end, context_dropped, unusable_offer]
    breaks: {otherwise: MSE-SETTLE-05}
  outlast-an-error:
    owed: turn_ends_after_a_false_end
    paid_by: turn_was_kept
    by: occasions_answer
    waived_by: [stopped, receipt_expired]
    breaks: {otherwise: MSE-SETTLE-10}
  settle-adopted:
    owed: adopted_turn_ends
    paid_by: timely_complete
    by: time_to_settle
    waived_by: [requests_not_shown, stopped, receipt_expired, session_renamed, queued_behind, trace_ended]
    breaks: {otherwise: MSE-SETTLE-01}
  settle-failed:
    owed: failed_turns_session_ends
    paid_by: closed_receipt
    by: wind_down
    waived_by: [stopped, receipt_expired, session_renamed, queued_behind, core_in_trouble, trace_ended]
    breaks: {otherwise: MSE-SETTLE-06}
  settle-waiting:
    owed: waiting_turns_session_ends
    paid_by: closed_receipt
    by: wind_down
    waived_by: [stopped, receipt_expired, queued_behind, core_in_trouble, trace_ended]
    breaks: {was_adopted: MSE-SETTLE-01, is_spoilt: MSE-ADOPT-07, otherwise: MSE-ADOPT-04}
  settle-renamed:
    owed: renamed_turn_ends
    paid_by: complete_as_prepared
    by: wind_down
    waived_by: [stopped, receipt_expired, queued_behind, core_in_trouble, trace_ended]
    breaks: {otherwise: MSE-IDENT-05}
  settle-others:
    owed: other_turn_ends
    paid_by: cancel_or_complete
    by: wind_down
    waived_by: [stopped, receipt_expired, session_renamed, queued_behind, core_in_trouble, lock_held, trace_ended]
    breaks: {otherwise: MSE-SETTLE-08}
  true-outcome:
    owed: uninterrupted_turn_is_settled
    paid_by: not_cancelled
    by: occasions_answer
    waived_by: [stopped_before_the_failure_was_known, receipt_expired, session_renamed, ended_twice, end_not_shown]
    breaks: {was_completed: MSE-OUTCOME-05, otherwise: MSE-OUTCOME-04}
  bind-check:
    owed: standing_check
    paid_by: binding
    by: settlement
    waived_by:
      - stopped
      - receipt_expired
      - session_renamed
      - ended_twice
      - core_in_trouble
      - check_in_doubt
      - unversioned_check
      - adoption_not_yet_known
    breaks: {is_of_an_artifact: MSE-EVID-05, otherwise: MSE-EVID-04}
  retry:
    owed: unwritten_settlement
    paid_by: second_complete
    by: time_to_retry
    waived_by:
      - reply_may_seem_ok
      - clock_not_driven
      - stopped_for_good
      - no_next_turn
      - receipt_expired
      - repeated_turn_id
      - queued_behind
      - core_stalled
      - lock_held
      - trace_ended
    breaks:
      met_no_busy_lock: MSE-RETRY-02
      was_paused: MSE-RETRY-07
      another_session_ended: MSE-RETRY-08
      otherwise: MSE-RETRY-01
  flush:
    owed: exit_with_a_settlement_pending
    paid_by: second_complete
    by: occasions_answer
    waived_by: [reply_may_seem_ok, receipt_expired]
    breaks: {otherwise: MSE-SETTLE-09}
  store-reflection:
    owed: reflection_outlasts_another_session
    paid_by: reflection_result
    by: wind_down
    waived_by: [stopped, trace_ended]
    breaks: {otherwise: MSE-REFLECT-05}
  return-ticket:
    owed: reflection_fails
    paid_by: closed_ticket
    by: wind_down
    waived_by: [stopped, trace_ended]
    breaks: {otherwise: MSE-REFLECT-06}

# Every excuse that the suite grants, with the ruling behind it. A few are granted by checks outside the table.
waivers:
  stopped: A pause, the legacy controller, an unloading or the session's end came between the turn's start and the
    deadline. Each disables new work. One that was over before the turn began excuses nothing.
  stopped_for_good: The session ended or the adapter was unloaded, and nothing is written after that. A pause excuses a
    retry only if it began before the first attempt.
  stopped_before_the_failure_was_known: As `stopped`, but the host's ending of a session does not make an interruption of a turn
    that the provider had already failed.
  receipt_expired: The receipt ran out before the deadline, and the core gives nothing for it any more. Until then a
    slow turn is owed all that a quick one is.
  trace_ended: The trace stops before the deadline, so the call may yet have come.
  requests_not_shown: This host shows a plugin no request, and the turn did not end with an answer that proved its context.
    The plugin may wait for the transcript to tell more, and owes the settlement by the end of the session.
  end_not_shown: This host tells a plugin nothing of such an end, so the turn may be settled as cancelled or as unknown.
  session_renamed: Compaction gave the session a new id. The documents say only that the ledger is kept, so such a turn
    is judged by MSE-IDENT-05 alone, which warns.
  repeated_turn_id: Another turn had the same ids, and the core takes the two for one.
  core_in_trouble: The core had just stalled or failed three times, so the adapter may be waiting for it or sparing it.
  core_stalled: Another call got no reply. It may hold the adapter's lock, and the wait for that lock is bounded.
  queued_behind: Another turn's settlement kept failing, and an adapter may write them strictly in order.
  lock_held: The kit held the adapter's lock, which keeps a writer on another thread from the core.
  no_next_turn: An adapter with no timers retries at the next user turn, and none came soon enough.
  reply_may_seem_ok: The core's reply said ok, and was of no ordinary size. One adapter reads it and another drops it.
  unsendable_prompt: The prompt was blank, or over the core's limits once its parts were joined.
  no_request_to_edit: This adapter works on each request, and the turn had none.
  maybe_not_typed: The host joined text to the prompt in a way that does not show where the user's words begin.
  settled_on_a_false_end: The adapter gave the turn up on an error that looked final. MSE-SETTLE-10 warns of that, and
    what is lost by it is not counted again.
  clock_not_driven: The adapter's clock cannot be driven, and no real time was given to its retry.
  step_refused: Another plugin refused the step, so nothing went to the model.
  context_dropped: A request went without the context, so the adapter may have given the receipt up then.
  unusable_offer: The offer could not be used, so the adapter may close its receipt at once.
  ended_twice: The host reported the turn's end again, as an interruption.
  check_in_doubt: A tool that only reads, a provider's error or an artifact that settled nothing followed the check. It
    may be kept or dropped.
  unversioned_check: The check named no lesson or no version. The public bridges take some of these, and may refuse them.
  adoption_not_yet_known: The check came before the core had answered the accept, and the adapter refused it.
  host_left_its_machine: The host's events are not a path through the machine `turn`, which is no fault of the adapter.

# Every call of the adapter's for which a machine has no move. It `breaks` a requirement, or else `because` says why not.
missing_moves:
  - {machine: settlement, state: settled, events: &attempts [written, busy, refused], breaks: MSE-SETTLE-03,
     because: the turn was already settled}
  - {machine: settlement, state: failed, events: *attempts, breaks: MSE-SETTLE-03,
     because: the core had refused this settlement for good}
  - {machine: settlement, state: expired, events: *attempts, breaks: MSE-RETRY-04, unless_raced: true,
     because: the receipt had expired}
  - {machine: settlement, state: held, events: *attempts, because: MSE-PAUSE-01 and 02 judge every call in a pause.}
  - {machine: settlement, state: stopped, events: *attempts, because: MSE-RETRY-05 and 06 judge every call after a stop.}
  - {machine: settlement, state: exhausted, events: *attempts, because: Only the lack of a further attempt shows this state.}
  - {machine: receipt, state: settled, events: [accept], breaks: MSE-ADOPT-08, because: the turn was already settled}
  - {machine: receipt, state: cancelled, events: [accept], breaks: MSE-ADOPT-08, because: the receipt had been cancelled}
  - {machine: receipt, state: settled, events: [cancel, complete], because: MSE-SETTLE-03 judges a second complete. A cancel
     does nothing.}
  - {machine: receipt, state: cancelled, events: [cancel, complete], because: The turn is settled as one with no receipt.}
  - {machine: receipt, state: expired, events: &calls [accept, cancel, complete], because: An adapter need not watch the expiry
     before its first attempt.}
  - {machine: receipt, state: replaced, events: *calls, because: The kit prepares no turn twice.}
