"""Which transitions and codes of the specs a case reached."""

from collections.abc import Iterator

from mse_conform.runner.coverage import code_mark, transition_mark
from mse_conform.suites.evolution.model.view import View

_ENDINGS = {
    "applied": ("approve", "approved"),
    "rejected": ("reject", "rejected"),
    "expired": ("expire", "expired"),
    "conflicted": ("conflict", "conflicted"),
}


def marks(view: View) -> Iterator[str]:
    for act in (*view.acts, *view.trials):
        if act.event.code:
            yield code_mark("error", act.event.code)
        for row in act.result or () if act.method == "reconcileProposals" else [act.result] if act.operation else ():
            if row and "conflict" in row:
                yield code_mark("conflict", row["conflict"])
        for call in act.called("delivery.publish"):
            yield transition_mark(
                "outbox", "pending", *(("fail", "pending") if call.error else ("publish", "published"))
            )
    for proposal in view.proposals:
        for report in proposal.reports[:1]:
            yield transition_mark("proposal", "pending", *_ENDINGS[report.status])
    for change in view.changes:
        if change.retires:
            uncarded = "rollback" if change.act.method == "rollback" else "evidence-correction-rollback"
            yield transition_mark("rule", "active", change.cards[0].operation if change.cards else uncarded, "retired")
