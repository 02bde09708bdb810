"""A core's trace as lines that could be pasted into a bug report, and what it reached of the spec."""

from collections.abc import Iterator

from mse_conform.runner.coverage import code_mark
from mse_conform.runner.narration import Line, brief, narrate_plainly
from mse_conform.runner.trace import Exchange, Kind
from mse_conform.suites.mse.core.model.story import Story

_TELLING = ("code", "skipped", "reason", "decision", "reasons", "status", "version", "duplicate", "id", "attributed")


def narrate(exchange: Exchange) -> Line | None:
    params = exchange.params
    if exchange.facts.get("look") or exchange.method == "host.runner":
        return None
    if (exchange.kind, exchange.method) == (Kind.NOTE, "files"):
        return Line("kit", "kit", f"write {brief(params.get('step', list(params['files'])), 300)}")
    if exchange.kind is not Kind.EVENT or "input" not in params:
        return narrate_plainly(exchange)
    long = [key for key in ("trials", "cases") if isinstance(params["input"].get(key), list)]
    text = brief(params["input"] | {key: f"({len(params['input'][key])} {key})" for key in long}, 400)
    if config := {key: value for key, value in params["config"].items() if key != "stateRoot" and value != "kit"}:
        text += f" with config {brief(config, 120)}"
    return Line("adapter", "core", f"{exchange.method} {text}", _gist(exchange.method, exchange.result))


def _gist(op: str, reply: object) -> str:
    if not reply or not isinstance(reply, dict):
        return "no reply"
    told = {key: reply[key] for key in (*_TELLING, "receipt", "ticket", "bytes") if reply.get(key)}
    if op == "diagnose" and isinstance(library := reply.get("library"), dict):
        told["library"] = {key: count for key, count in library.items() if count}
        if isinstance(prompted := reply.get("prompted"), dict):
            told["prompted"] = {"reason": prompted.get("reason")}
    return brief(told or reply, 160)


def reached(story: Story) -> Iterator[str]:
    yield from story.state.marks
    for call in (call for call in story.calls if call.answered and not call.unreadable):
        reply = call.reply
        codes = [("error", reply.get("code")), ("skip", reply.get("skipped"))]
        if call.op == "prepare":
            codes += [("reason", reply.get("reason")), ("skip", call.learned.get("skipped"))]
        else:
            codes.append(("check", reply.get("reason")))
        if call.op.startswith("evaluate"):
            codes += [("gate", reason) for reason in reply.get("reasons", ())]
        yield from (code_mark(kind, code) for kind, code in codes if isinstance(code, str))
