"""Hermes's hooks as the kit's events: the reverse of what the scripted host does."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ...live.inside.log import Json, Log


@dataclass
class Firing:
    """What the adapter's callbacks made of one hook."""

    results: list[Any] = field(default_factory=list)
    errors: list[Exception] = field(default_factory=list)


@dataclass
class _Turn:
    session: str
    id: str
    ending: str | None = None
    """The `turn.end` event, which spans two hooks."""
    errors: list[Exception] = field(default_factory=list)
    edited: str = ""
    """What the adapter's middleware added to the latest request, in whichever message."""

    expected: tuple[str, ...] = ()
    """The user's text, and what the adapter added to it."""

    def has_company(self, messages: list[Json]) -> bool:
        """Another plugin has added to the user's message."""
        rest = "".join(message["content"] for message in messages if message["role"] == "user")
        for text in sorted((*self.expected, self.edited), key=len, reverse=True):
            rest = rest.replace(text, "", 1)
        return bool(rest.strip())

    @property
    def ids(self) -> Json:
        return {"sessionId": self.session, "turnId": self.id}


class Turns:
    HOOKS = ("pre_api_request", "post_api_request", "api_request_error", "post_tool_call")

    def __init__(self, log: Log) -> None:
        self._log, self._facts = log, log.settings["facts"]
        self._open: dict[str, _Turn] = {}
        self._thread = threading.local()
        self._leaving: dict[str, str] = {}
        """By session: the `session.end` event of an exit in mid-turn, which spans two hooks."""

    @contextmanager
    def running(self) -> Iterator[None]:
        """Spans the host's work on one turn. When the provider fails for good, no hook tells of the end."""
        outer, self._thread.turn = getattr(self._thread, "turn", None), None
        status = "failed"
        try:
            yield
        except KeyboardInterrupt:
            status = ""  # Hermes reports it from further out.
            raise
        finally:
            turn, self._thread.turn = self._thread.turn, outer
            if status and turn and self._open.pop(turn.id, None):
                self._log.end(turn.ending or self._log.begin("event", "turn.end", {**turn.ids, "status": status}))

    @contextmanager
    def firing(self, hook: str, arguments: Json) -> Iterator[Firing]:
        firing, turn = Firing(), self._turn(hook, arguments)
        event = _event(hook, arguments, turn, self._facts)
        id = self._under_way(hook, arguments, turn)
        id = id or (self._log.begin("event", *event) if event else None)
        typed = {"messages": list(arguments.get("conversation_history") or ())[-1:] if hook == "pre_llm_call" else []}
        before = _texts(typed)
        yield firing
        if turn and hook == "post_llm_call":
            turn.ending, turn.errors = id, firing.errors
            return
        if id and _is_an_exit_in_mid_turn(hook, arguments) and not firing.errors:
            self._leaving[str(arguments["session_id"])] = id
            return
        answer: Json = {}
        if turn and event and hook == "pre_llm_call":  # A callback can also change the user's message in place.
            change = _change(before, _texts(typed)) or {}
            answer["result"] = {**change, **_added([change, *firing.results])} or None
            turn.expected = event[1]["prompt"], (answer["result"] or {}).get("context", "")
        if turn and event and hook == "on_session_end":
            self._open.pop(turn.id, None)
            firing.errors += turn.errors
            answer["amends"] = {"status": event[1]["status"]}
        if firing.errors and not answer.get("result"):
            id = id or self._log.begin("event", hook, {})
            answer["error"] = {"code": "raised", "message": f"{type(firing.errors[0]).__name__}: {firing.errors[0]}"}
        if id:
            self._log.end(id, **answer)

    def edit(self, middleware: Callable[..., Any], arguments: Json) -> Any:
        turn = self._open.get(str(arguments.get("turn_id")))
        if turn is None:
            return middleware(**arguments)
        before = _texts(arguments["request"])
        request = {"requestId": str(arguments.get("api_request_id")), "messages": []}
        id = self._log.begin("event", "request.edit", {**turn.ids, **request})
        try:
            result = middleware(**arguments)
        except Exception as error:
            self._log.end(id, error={"code": "raised", "message": f"{type(error).__name__}: {error}"})
            raise
        edited = result.get("request") if isinstance(result, dict) else None
        change = _change(before, _texts(edited or arguments["request"]))
        turn.edited = (change or {}).get("context", "")
        self._log.end(id, result=change)
        return result

    def _under_way(self, hook: str, arguments: Json, turn: _Turn | None) -> str | None:
        """The event that an earlier hook began, and this one ends."""
        if hook == "on_session_finalize":
            return self._leaving.pop(str(arguments.get("session_id")), None)
        return turn.ending if turn and hook == "on_session_end" else None

    def _turn(self, hook: str, arguments: Json) -> _Turn | None:
        session, id = str(arguments.get("session_id") or ""), str(arguments.get("turn_id") or "")
        if hook == "pre_llm_call":
            self._open[id] = self._thread.turn = _Turn(session, id)
        if _is_an_exit_in_mid_turn(hook, arguments):  # Its turns are cut off, and have no end of their own.
            for cut_off in [turn for turn in list(self._open.values()) if turn.session == session]:
                del self._open[cut_off.id]
        turn = self._open.get(id)
        if turn and session and session != turn.session:  # Compaction fires no hook.
            ids = {"sessionId": turn.session, "newSessionId": session}
            self._log.end(self._log.begin("event", "session.rotate", ids))
            turn.session = session
        return turn


def _is_an_exit_in_mid_turn(hook: str, given: Json) -> bool:
    return hook == "on_session_end" and not given.get("turn_id")


def _event(hook: str, given: Json, turn: _Turn | None, facts: Json) -> tuple[str, Json] | None:
    ends_the_session = hook == "on_session_finalize" or _is_an_exit_in_mid_turn(hook, given)
    if ends_the_session and given.get("session_id"):
        reason = "shutdown" if given.get("reason") == "shutdown" else "boundary"
        return "session.end", {"sessionId": str(given["session_id"]), "reason": reason}
    if turn is None:
        return None
    request = {**turn.ids, "requestId": str(given.get("api_request_id"))}
    match hook:
        case "pre_llm_call":
            prompt = _text(given.get("user_message"))
            origin = _origin(prompt, str(given.get("platform")), facts)
            is_mixed = isinstance(given.get("user_message"), list) or any(
                re.search(mark, prompt) for mark in facts["mixed"]
            )
            return "turn.start", {
                **turn.ids,
                "prompt": prompt,
                "origin": origin,
                **({"mixed": True} if is_mixed else {}),
            }
        case "pre_api_request":
            messages = _own_messages(given.get("request_messages") or [], turn.expected[0] if turn.expected else "")
            if turn.edited and not any(turn.edited in message["content"] for message in messages):
                messages.append({"role": "system", "content": turn.edited})
            if turn.has_company(messages):
                messages.append({"role": "user", "source": "other", "content": ""})
            return "request.start", {**request, "messages": messages}
        case "post_api_request":
            return "request.end", {**request, "ok": True}
        case "api_request_error":  # It only looks final. The turn's next request, if one comes, says that it was not.
            spent = (given.get("retry_count") or 0) + 1 >= (given.get("max_retries") or 0)
            return "request.end", {**request, "ok": False, "final": spent or not given.get("retryable")}
        case "post_tool_call":
            name = str(given.get("tool_name"))
            tool = {"name": name, "readOnly": name in facts["read_only_tools"], "failed": given.get("status") != "ok"}
            return "tool.result", {**turn.ids, **tool}
        case "post_llm_call":
            return "turn.end", {**turn.ids, "status": "completed"}
        case "on_session_end":
            status = "interrupted" if given.get("interrupted") else "completed" if given.get("completed") else "capped"
            return "turn.end", {**turn.ids, "status": status}
    return None


def _origin(prompt: str, platform: str, facts: Json) -> str:
    """HERMES_CRON_SESSION tells nothing: it stays set after a process's first scheduled job."""
    if platform in facts["platforms"]:
        return str(facts["platforms"][platform])
    if os.environ.get("HERMES_MSE_INTERNAL", "").lower() in ("1", "true", "yes"):
        return "cron"
    if threading.current_thread().name == "bg-review":
        return "review"
    return next((str(origin) for opening, origin in facts["openings"].items() if prompt.startswith(opening)), "user")


def _own_messages(messages: list[Any], prompt: str) -> list[Json]:
    """The turn's own message, and what Hermes or a plugin put after it. History would repeat in every request."""
    told = [message for message in messages if isinstance(message, dict)]
    users = [place for place, message in enumerate(told) if message.get("role") == "user"]
    holding = [place for place in users if prompt.strip() in _text(told[place].get("content"))]
    last = max(holding or users, default=len(told))
    while last and told[last - 1].get("role") == "user":
        last -= 1
    own = [message for message in told[last:] if message.get("role") in ("user", "system")]
    return [{"role": message["role"], "content": _text(message.get("content"))} for message in own]


def _added(results: list[Any]) -> Json:
    texts = [result.get("context") if isinstance(result, dict) else result for result in results]
    context = "\n\n".join(text for text in texts if isinstance(text, str) and text.strip())
    return {"context": context} if context else {}


def _change(before: list[str], after: list[str]) -> Json | None:
    if len(before) != len(after):
        return {"context": "\n\n".join(text for text in after if text not in before)}
    for old, new in zip(before, after, strict=True):
        if old != new:
            return {"context": new.replace(old, "", 1).strip("\n")} if old in new else {"prompt": new}
    return None


def _texts(request: Json) -> list[str]:
    return [_text(message.get("content")) for message in request.get("messages") or request.get("input") or ()]


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "\n\n".join(str(part["text"]) for part in content if isinstance(part, dict) and "text" in part)
    return content if isinstance(content, str) else ""
