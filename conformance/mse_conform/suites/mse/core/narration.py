"""A core's trace as lines that could be pasted into a bug report, and what it reached of the spec."""

from collections.abc import Iterator

from mse_conform.runner.coverage import code_mark
from mse_conform.runner.narration import Line, brief, narrate_plainly
from mse_conform.runner.trace import Exchange, Kind
from mse_conform.suites.mse.core.model.story import Story

_TELLING = ("code", "skipped", "reason", "decision", "reasons", "status", "version", "duplicate", "id", "attributed")


def narrate(exchange: Exchange) -> Line | None:
    if exchange.facts.get("look") or exchange.method == "host.runner":
        return None
    if exchange.kind is Kind.NOTE and exchange.method == "files":
        return Line("kit", "kit", f"write {brief(exchange.params.get('step', list(exchange.params['files'])), 300)}")
    if exchange.kind is not Kind.EVENT or "input" not in exchange.params:
        return narrate_plainly(exchange)
    input = {
        key: f"({len(value)} {key})" if key in ("trials", "cases") and isinstance(value, list) else value
        for key, value in exchange.params["input"].items()
    }
    config = {key: value for key, value in exchange.params["config"].items() if key != "stateRoot" and value != "kit"}
    reply = exchange.result if isinstance(exchange.result, dict) else {}
    told = {key: reply[key] for key in (*_TELLING, "receipt", "ticket", "bytes") if reply.get(key)}
    if exchange.method == "diagnose" and isinstance(library := reply.get("library"), dict):
        prompted = reply.get("prompted")
        told["library"] = {key: count for key, count in library.items() if count}
        told |= {"prompted": {"reason": prompted.get("reason")}} if isinstance(prompted, dict) else {}
    text = f"{exchange.method} {brief(input, 400)}" + (f" with config {brief(config, 120)}" if config else "")
    return Line("adapter", "core", text, brief(told or reply, 160) if reply else "no reply")


def reached(story: Story) -> Iterator[str]:
    yield from story.state.marks
    for call in story.calls:
        reply = call.reply if call.answered and not call.unreadable else {}
        learned = reply.get("learned") if call.op == "prepare" else None
        codes = [
            ("error", reply.get("code")),
            ("skip", (learned or reply).get("skipped")),
            ("reason" if call.op == "prepare" else "check", reply.get("reason")),
            *(("gate", reason) for reason in (reply.get("reasons", ()) if call.op.startswith("evaluate") else ())),
        ]
        yield from (code_mark(kind, code) for kind, code in codes if isinstance(code, str))
