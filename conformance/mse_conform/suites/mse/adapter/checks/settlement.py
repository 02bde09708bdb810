"""Under what identity a turn is completed."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_conform.suites.mse.adapter.model.view import View

checks = Checks()


@checks("MSE-SETTLE-02")
def complete_carries_the_original_identity(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        if turn.prepares and not turn.is_rotated:
            for complete in turn.completes:
                changes = turn.changed_identity(complete)
                yield expect(not changes, at=complete.exchange, otherwise=changes)


def settled_anew(turn: Turn, attempt: Exchange | None) -> dict[str, str]:
    """A later event ended the turn a second time. That is no retry, whatever the first attempt met."""
    first, later = turn.completes[0], next((call for call in turn.completes if call.exchange is attempt), None)
    if later and later.during and later.input.get("outcome") == "cancelled" != first.input.get("outcome"):
        return {"cause": "a settled turn stays open", "fix": "Forget the turn as its first complete is sent."}
    return {}


@checks("MSE-SETTLE-04")
def retries_repeat_the_frozen_payload(view: View) -> Iterator[Observation]:
    for turn, first in view.unwritten:
        for retry in turn.completes:
            fields = sorted({*first.input, *retry.input})
            changed = [field for field in fields if first.input.get(field) != retry.input.get(field)]
            why = f"the retry changed {', '.join(changed)}"
            yield expect(not changed, at=retry.exchange, otherwise=why, **settled_anew(turn, retry.exchange))


@checks("MSE-SETTLE-07")
def only_prepared_turns_are_completed(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        for complete in turn.completes[:1]:
            yield expect(turn.prepares, at=complete.exchange, otherwise="this turn was never prepared")
    for call in view.strays:
        if call.op == "complete":
            yield expect(False, at=call.exchange, otherwise="no turn has this identity")
