"""Reading `duties.yaml` against a trace: what was owed, and whether it was paid, waived or neither."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mse_conform.runner.checks import Observation, waived
from mse_conform.suites.mse.adapter.model.facts import SPEC
from mse_conform.suites.mse.adapter.model.ledger import conditions, deadlines, occasions, payments, waivers
from mse_conform.suites.mse.adapter.model.ledger.debt import Debt, Due, Occasion
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_ref.spec import Json

_Guard = Callable[[Debt], object]


class Duty(NamedTuple):
    owed: Callable[[Turn], Iterator[Occasion]]
    paid_by: Callable[[Debt], Observation]
    by: Callable[[Turn, Occasion], Due]
    waived_by: dict[str, _Guard]
    breaks: list[tuple[_Guard, str]]

    @classmethod
    def of(cls, row: Json) -> "Duty":
        return cls(
            getattr(occasions, row["owed"]),
            getattr(payments, row["paid_by"]),
            getattr(deadlines, row["by"]),
            {name: getattr(waivers, name) for name in row["waived_by"]},
            [(getattr(conditions, name), requirement) for name, requirement in row["breaks"].items()],
        )

    def entry(self, turn: Turn, occasion: Occasion) -> tuple[str, Observation]:
        debt = Debt(turn, *occasion, self.by(turn, occasion))
        requirement = next(requirement for holds, requirement in self.breaks if holds(debt))
        payment = self.paid_by(debt)
        if payment.held:
            return requirement, payment
        waiver = next((name for name, applies in self.waived_by.items() if applies(debt)), None)
        return requirement, waived(waiver) if waiver else payment


DUTIES = [Duty.of(row) for row in SPEC.data("duties")["duties"].values()]


def ledger_of(turns: list[Turn]) -> dict[str, list[Observation]]:
    """By requirement."""
    entries = defaultdict(list)
    for turn in turns:
        for duty in DUTIES:
            for occasion in duty.owed(turn):
                requirement, observation = duty.entry(turn, occasion)
                entries[requirement].append(observation)
    return entries
