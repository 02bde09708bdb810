"""An adapter's trace in the words of a finding."""

from collections.abc import Iterator

from mse_conform.runner.narration import Line, brief
from mse_conform.runner.trace import Exchange, Kind
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object, size
from mse_ref.spec import Json

_LONG_PROMPT = 200
_CARRIES = {
    "none": "added text dropped on the way",
    "part": "added text cut short on the way",
    "altered": "added text altered on the way",
    "headless": "added text lost its first line on the way",
    "respaced": "added text lost its line breaks on the way",
    "crowded": "context included, beside another plugin's text",
}
_FAULTS = {
    "error": "the kit refused it",
    "stall": "the kit held the reply back",
    "lost": "the core did it, and the kit dropped the reply",
    "slow": "the kit delayed the reply",
    "garbage": "the core did it, and the kit garbled the reply",
    "huge": "the core did it, and the kit padded the reply to a huge size",
}
_FLAGS = {
    "twin": "with the turn id of another session's turn",
    "lingers": "left running",
    "belated": "beside the open turn",
    "nudged": "with a user message that the host wrote",
    "refused": "which another plugin refuses",
    "mixed": "joined to other text by the host",
}


def narrate(exchange: Exchange) -> Line | None:
    if exchange.kind is Kind.NOTE:
        quiet = exchange.method in ("over", "recording.ended") or exchange.params.get("fate") == "untouched"
        return None if quiet else Line("kit", "kit", _noted(exchange))
    if exchange.kind is Kind.CALL:
        port, _, op = exchange.method.partition(".")
        return Line(
            "adapter", port, _asked(op, exchange.params), _replied(op, exchange), tampering=_tampering(exchange)
        )
    if exchange.method == "request.edit" and not exchange.result:
        return None
    if exchange.method == "start":
        options = {key: value for key, value in exchange.params.items() if key != "home"}
        return Line("host", "adapter", f"start {brief(options, 80)}") if options or exchange.began > 1 else None
    return Line("host", "adapter", _told(exchange) + _where(exchange), _answered(exchange))


def _noted(note: Exchange) -> str:
    if note.method.startswith("host."):
        return f"the host {note.method.removeprefix('host.').replace('rejected', 'objects')}"
    if note.method == "store":
        return f"the core's {note.params['file']} is found {note.params['fate']}"
    return "the turn's lessons get a new version" if note.method == "revise" else f"{note.method} {brief(note.params)}"


def _told(event: Exchange) -> str:
    params = event.params
    request = "r" + str(params.get("requestId", "")).rpartition(":")[2]
    match event.method:
        case "turn.start":
            return f"{params['origin']} turn {brief(params['prompt'], 48)}{_length(params['prompt'])}"
        case "request.start":
            has_context = any(message.get("source") == "adapter" for message in params["messages"][-8:])
            carries = _CARRIES.get(event.facts.get("carries", ""), "context included" if has_context else "")
            return f"request {request} ({carries})" if carries else f"request {request}"
        case "request.end":
            failure = "failed, not retryable" if params.get("final") else "failed"
            return f"{request} {'succeeded' if params['ok'] else failure}"
        case "tool.result":
            return f"tool {params['name']}{' failed' * params['failed']}{_length(params.get('output', ''))}"
        case "check":
            version = f" at version {params['expectedVersion']}" if "expectedVersion" in params else ""
            lessons = ", ".join(map(_lesson, params.get("lessonIds", ()))) or "no lesson"
            return f"check {'passed' if params['passed'] else 'failed'} for {lessons}{version}"
        case "artifact":
            return f"artifact for {_lesson(params['lessonId'])}"
        case "turn.end":
            return f"turn {params['status']}{_length(params.get('response', ''))}"
        case "session.end":
            return f"session ends ({params['reason']})"
        case "session.rotate":
            return "the session is compacted, and gets a new id"
        case "turn.step":
            return f"step {params.get('step')}" + (
                f", steered with {brief(params['prompt'], 40)}" if "prompt" in params else ""
            )
        case "view":
            return f"/mse {params['input'][:30]}"
        case "details":
            return f"details {params['method']}"
        case "legacy":
            return f"the legacy controller {'appears' if params['present'] else 'goes'}"
    return event.method


def _where(event: Exchange) -> str:
    session = event.facts.get("session", "a")
    where = f" in session {session}" if len(session) < 4 and session != "a" else ""
    flags = [words for flag, words in _FLAGS.items() if event.facts.get(flag) or event.params.get(flag) is True]
    details = [f"{name} {brief(value, 60)}" for name, value in as_object(event.params.get("host")).items()]
    return ", ".join([where, *flags, *details])


def _length(prompt: str) -> str:
    return f" ({len(prompt):,} characters)" if len(prompt) > _LONG_PROMPT else ""


def _tampering(call: Exchange) -> str:
    if spoilt := call.facts.get("spoilt"):
        return f"the kit spoilt the offer: {spoilt}"
    fault = call.facts.get("fault")
    return _FAULTS.get(fault, f"the kit injected the fault {fault}") if fault else ""


def _answered(event: Exchange) -> str:
    if not event.answered:
        return "no answer"
    if event.error:
        return f"raised {event.error.get('message') or event.code}"
    context = as_object(event.result).get("context")
    return f"adds {size(context)} bytes" if isinstance(context, str) and context else ""


def _asked(op: str, input: Json) -> str:
    if op != "complete" or "outcome" not in input:
        return op
    checks = map(as_object, as_list(as_object(input.get("evidence")).get("checks")))
    results = [f"{_lesson(check.get('lessonId'))} {'pass' if check.get('passed') else 'fail'}" for check in checks]
    return f"complete {input['outcome']}" + (f" ({', '.join(results)})" if results else "")


def _replied(op: str, call: Exchange) -> str:
    reply = as_object(call.result)
    if not call.answered:
        return "no reply"
    if call.error or not reply:
        return call.code or "not JSON"
    if "code" in reply or "skipped" in reply:
        return str(reply.get("code") or reply.get("skipped"))
    if op == "prepare":
        return ", ".join([str(reply.get("reason")), *_of_the_offer(reply)])
    took = (call.ended_at or call.at) - call.at
    return str(reply.get("status", "")) if op == "checkArtifact" else f"after {took / 1000:g} s" if took else ""


def _of_the_offer(reply: Json) -> Iterator[str]:
    context = reply.get("context")
    if reply.get("bytes"):
        yield f"{reply['bytes']} bytes"
    if context and not isinstance(context, str):
        yield "but the context is no text"
    elif context and not reply.get("receipt"):
        yield "but no receipt"
    elif reply.get("receipt") and not (context and reply.get("lessons")):
        yield "but no lessons" if context else "but no context"


def _lesson(lesson_id: object) -> str:
    return str(lesson_id)[:11]
