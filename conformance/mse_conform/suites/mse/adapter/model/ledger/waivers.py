"""What excuses an unpaid duty. `duties.yaml` gives the ruling for each."""

import json
import math

from mse_conform.suites.mse.adapter.model.calls import Reply, size, units
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES, BOUNDS, LIMITS, ROOM_FOR_A_PROMPT
from mse_conform.suites.mse.adapter.model.ledger.debt import Debt
from mse_conform.suites.mse.adapter.model.ledger.occasions import has_a_hidden_end, may_wait
from mse_conform.suites.mse.adapter.model.lives import Stop


def _stops(debt: Debt, since: int | None = None) -> list[Stop]:
    stops = debt.turn.stops_until(debt.due.place, since)
    return [stop for stop in stops if debt.due.allows(stop.event) and stop.event is not debt.arose]


def _is_the_last_chance(debt: Debt) -> bool:
    return debt.arose.params.get("reason") == "shutdown"


def _has_exited_in_peace(debt: Debt) -> bool:
    """A real host does not wait for a deadline to pass, so what has not come by its exit never will."""
    life = debt.turn.life
    return life.has_exited and not life.mishaps_between(debt.turn.start.at, debt.due.at)


def _left_time(debt: Debt, stop: Stop) -> bool:
    if _is_the_last_chance(debt):
        return stop.kind in ("close", "exit")
    is_late = stop.event.at - debt.arose.at > ALLOWANCES["wind_down_ms"]
    follows = stop.kind == "close" and stop.event.began > debt.arose.began
    return follows and (is_late or stop.is_shutdown) and _has_exited_in_peace(debt)


def stopped(debt: Debt) -> bool:
    return not all(_left_time(debt, stop) for stop in _stops(debt))


def stopped_for_good(debt: Debt) -> bool:
    return any(stop.kind != "pause" or stop.event.began < debt.arose.began for stop in _stops(debt, debt.arose.began))


def stopped_before_the_failure_was_known(debt: Debt) -> bool:
    closing = debt.about.during if debt.turn.status == "failed" else None
    is_the_hosts_ending = closing and closing.params.get("reason") in ("boundary", "shutdown")
    return stopped(debt) and not is_the_hosts_ending


def receipt_expired(debt: Debt) -> bool:
    return debt.turn.may_expire_at <= debt.due.at


def trace_ended(debt: Debt) -> bool:
    life = debt.turn.life
    has_shut_down = _is_the_last_chance(debt) and any(stop.kind == "exit" for stop in life.stops)
    return life.last_at < debt.due.at and not (has_shut_down or _has_exited_in_peace(debt))


def requests_not_shown(debt: Debt) -> bool:
    return may_wait(debt.turn)


def end_not_shown(debt: Debt) -> bool:
    return has_a_hidden_end(debt.turn)


def session_renamed(debt: Debt) -> bool:
    return debt.turn.is_rotated


def repeated_turn_id(debt: Debt) -> bool:
    return debt.turn.shares_its_ids


def core_in_trouble(debt: Debt) -> bool:
    return debt.turn.life.is_shaken(debt.arose)


def core_stalled(debt: Debt) -> bool:
    mishaps = debt.turn.life.mishaps_between(debt.arose.at, debt.due.at)
    return any(call.kind is Reply.SILENT and call.exchange is not debt.arose for call in mishaps)


def queued_behind(debt: Debt) -> bool:
    turn = debt.turn
    mishaps = turn.life.mishaps_between((turn.over or turn.start).at - ALLOWANCES["retry_ms"], debt.due.at)
    others = [call.key for call in mishaps if call.op == "complete" and call not in turn.completes]
    some_were_retries = len(set(others)) < len(others)
    return some_were_retries and len(others) > int(BOUNDS["prepare_attempts"])


def lock_held(debt: Debt) -> bool:
    """A pause that came under the lock gives a retry its attempts back, and so ends this excuse."""
    holds = (hold for hold, release in debt.turn.life.holds if release.began > debt.arose.began)
    return any(map(debt.due.allows, holds)) and not any(stop.kind == "pause" for stop in _stops(debt, debt.arose.began))


def no_next_turn(debt: Debt) -> bool:
    lifts = (stop.lifted.began if stop.lifted else math.inf for stop in _stops(debt, debt.arose.began))
    free_from, until = max(lifts, default=debt.arose.began), debt.arose.at + ALLOWANCES["retry_occasion_ms"]
    return not any(free_from < start.began and start.at <= until for start in debt.turn.life.prepared_turns)


def reply_may_seem_ok(debt: Debt) -> object:
    return debt.about.may_seem_ok


def unsendable_prompt(debt: Debt) -> bool:
    prompt = debt.turn.prompt
    joints = ALLOWANCES["joint_units"] if debt.turn.start.facts.get("inParts") else 0
    too_long = units(prompt) + joints > LIMITS["prompt_units_max"]
    too_large = size(json.dumps(prompt, ensure_ascii=False)) > ROOM_FOR_A_PROMPT
    return bool(not prompt.strip() or too_long or too_large)


def no_request_to_edit(debt: Debt) -> bool:
    return "editsRequests" in debt.turn.life.capabilities and not debt.turn.named("request.edit")


def maybe_not_typed(debt: Debt) -> bool:
    return debt.turn.is_mixed


def settled_on_a_false_end(debt: Debt) -> bool:
    return debt.turn.is_settled_on_a_false_end


def clock_not_driven(debt: Debt) -> bool:
    life = debt.turn.life
    return "clock" not in life.capabilities and not life.is_in_real_time


def step_refused(debt: Debt) -> object:
    return debt.turn.start.facts.get("refused")


def context_dropped(debt: Debt) -> bool:
    turn = debt.turn
    gave_up = turn.cancels or turn.completes
    return bool(gave_up) and turn.has_receipt and turn.lost_its_context(debt.arose.began)


def unusable_offer(debt: Debt) -> bool:
    return debt.turn.has_receipt and not debt.turn.has_usable_offer


def ended_twice(debt: Debt) -> bool:
    return sum(event.began < debt.arose.began for event in debt.turn.named("turn.end")) > 1


def check_in_doubt(debt: Debt) -> object:
    return debt.about.is_in_doubt


def unversioned_check(debt: Debt) -> bool:
    return not debt.about.is_versioned


def adoption_not_yet_known(debt: Debt) -> bool:
    return not debt.about.had_to_be_taken
