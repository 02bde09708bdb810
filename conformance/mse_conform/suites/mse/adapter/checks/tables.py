"""The checks that `duties.yaml` states: its duties, and the moves that the machines forbid."""

from collections.abc import Iterator

from mse_conform.runner.checks import Check, Checks, Observation, expect, waived
from mse_conform.suites.mse.adapter.checks.settlement import settled_anew
from mse_conform.suites.mse.adapter.model.facts import SPEC
from mse_conform.suites.mse.adapter.model.ledger import DUTIES
from mse_conform.suites.mse.adapter.model.view import View
from mse_ref.spec import Json

checks = Checks()


def _duties_of(requirement: str) -> Check:
    def every_duty_is_paid(view: View) -> list[Observation]:
        return view.ledger.get(requirement, [])

    return every_duty_is_paid


def _moves_from(row: Json) -> Check:
    def no_move_is_forbidden(view: View) -> Iterator[Observation]:
        for move in (move for move in view.moves if move.machine == row["machine"]):
            if move.target == row["state"]:
                yield expect(True, at=move.exchange, otherwise="")
            elif move.source == row["state"] and move.event in row["events"]:
                is_raced = move.exchange and move.turn.life.waited_for_the_kit(move.exchange)
                cause = settled_anew(move.turn, move.exchange) if move.machine == "settlement" else {}
                yield expect(is_raced and row.get("unless_raced"), at=move.exchange, otherwise=row["because"], **cause)

    return no_move_is_forbidden


for _requirement in dict.fromkeys(requirement for duty in DUTIES for _, requirement in duty.breaks):
    checks(_requirement)(_duties_of(_requirement))
for _row in SPEC.data("duties")["missing_moves"]:
    if "breaks" in _row:
        checks(_row["breaks"])(_moves_from(_row))


@checks("MSE-HOST-02")
def the_host_keeps_to_its_machine(view: View) -> Iterator[Observation]:
    yield from (waived("host_left_its_machine") for move in view.moves if move.machine == "turn" and not move.target)
