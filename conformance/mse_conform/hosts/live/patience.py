"""How long a live run waits, in real time, for what an adapter still owes."""

from enum import Enum, auto

from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES
from mse_conform.suites.mse.adapter.model.turns import Turn

_SECOND_CHANCE_MS = 1000


class _Debt(Enum):
    RECEIPT = auto()
    REPLY = auto()  # The core is still at work, unless the adapter has killed it.
    FAILURE = auto()  # A turn that the provider failed. It is due only when its session is over.
    DUE_FAILURE = auto()
    PLAIN_TURN = auto()  # One that had no receipt.


class Patience:
    """A run's cases share it. A kind of debt that went unpaid for its whole allowance is not waited for again."""

    def __init__(self) -> None:
        self._allowed = {debt: ALLOWANCES["settle_ms" if debt is _Debt.RECEIPT else "wind_down_ms"] for debt in _Debt}
        self._written_off: set[tuple[Exchange, _Debt]] = set()

    def waits_for(self, turn: Turn, waited_ms: float) -> bool:
        debt = _debt(turn)
        if debt is None or (turn.start, debt) in self._written_off:
            return False
        if waited_ms > self._allowed[debt]:
            self._written_off.add((turn.start, debt))
            if debt is not _Debt.REPLY:
                self._allowed[debt] = _SECOND_CHANCE_MS
        return True


def _debt(turn: Turn) -> _Debt | None:
    if any(not call.exchange.answered for call in (*turn.accepts, *turn.completes, *turn.cancels)):
        return _Debt.REPLY
    gave_up = turn.cancels and (not turn.acceptance or turn.status == "interrupted")
    if turn.offer is None or turn.completes or gave_up:
        return None
    if turn.status == "failed":
        return _Debt.DUE_FAILURE if turn.session.closes else _Debt.FAILURE
    return _Debt.RECEIPT if turn.offer.receipt else _Debt.PLAIN_TURN
