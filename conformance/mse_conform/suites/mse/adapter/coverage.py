"""Which rows of the specs' machines, and which codes, an adapter's trace went through."""

from collections.abc import Iterator

from mse_conform.runner.coverage import code_mark, transition_mark
from mse_conform.suites.mse.adapter.model.view import View


def marks(view: View) -> Iterator[str]:
    for move in view.moves:
        if move.target:
            yield transition_mark(move.machine, move.source, move.event, move.target)
    for call in view.calls:
        if "code" in call.reply:
            yield code_mark("error", call.reply["code"])
        elif call.op == "prepare" and call.ok:
            yield code_mark("reason", str(call.reply.get("reason")))
    for _, event in view.named("status.recall"):  # Two of the reasons are the adapter's own.
        last = event.result.get("last") if isinstance(event.result, dict) else None
        if isinstance(last, dict):
            yield code_mark("reason", str(last.get("reason")))
