"""Which transitions and codes of the specs a case reached."""

from collections.abc import Iterator

from mse_conform.runner.coverage import code_mark, transition_mark
from mse_conform.suites.evolution.model.view import View
from mse_ref.spec import load

_SPEC = load("evolution")


def marks(view: View) -> Iterator[str]:
    for act in (*view.acts, *view.trials):
        if act.event.code:
            yield code_mark("error", act.event.code)
        yield from (code_mark("conflict", row["conflict"]) for _, row in act.endings if "conflict" in row)
        for call in act.called("delivery.publish"):
            yield from _moves("outbox", event="fail" if call.error else "publish")
    for report in (report for proposal in view.proposals for report in proposal.reports[:1]):
        yield from _moves("proposal", state="approved" if report.status == "applied" else report.status)
    for change in (change for change in view.changes if change.retires):
        uncarded = "rollback" if change.act.method == "rollback" else "evidence-correction-rollback"
        yield from _moves("rule", event=change.cards[0].operation if change.cards else uncarded)


def _moves(machine: str, event: str | None = None, state: str | None = None) -> Iterator[str]:
    """The machine's transitions on that event, or into that state."""
    for row in _SPEC.machine(machine).transitions:
        if row.event == event or row.target == state:
            yield transition_mark(machine, row.source, row.event, row.target)
