"""The kit's events as Hermes's hooks, in the order and shape in which Hermes fires them."""

import copy
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import dropwhile
from pathlib import Path
from typing import Any

from mse_conform.child.binding import Json
from mse_conform.hosts.hermes import shapes
from mse_conform.hosts.hermes.context import PluginContext
from mse_conform.hosts.hermes.turn_thread import TurnThread

_HISTORY_MESSAGES = 6
_TERMINALS = ("tui", "desktop")


@dataclass
class _Turn:
    prompt: str
    platform: str
    thread: TurnThread
    parent: Json | None
    host: Json
    """The details that the case gave this turn."""
    request: Json = field(default_factory=dict)
    failures: int = 0
    tools: int = 0
    awaits_model: bool = False
    is_over: bool = False

    @property
    def text(self) -> str:
        after: str = self.host.get("after", "")
        return f"{self.host.get('before', '')}{self.prompt}{after if self.prompt else after.lstrip()}"

    @property
    def message(self) -> Any:
        return shapes.with_a_picture(self.text) if self.host.get("picture") else self.text

    @property
    def route(self) -> Json:
        return {**shapes.ROUTE, **self.host.get("route", {})}


class Hooks:
    def __init__(self, context: PluginContext, saved: Path) -> None:
        """`saved` lists the sessions of earlier processes. Hermes does not announce one that it resumes."""
        self._context, self._saved = context, saved
        self._resumable = set(saved.read_text().split()) if saved.exists() else set()
        self._turns: dict[tuple[str, str], _Turn] = {}
        self._histories: dict[str, list[Json]] = {}
        self._announced = set(self._resumable)
        self._platforms: dict[str, str] = {}
        """That of each user's session, which is its first turn's."""
        self._homes: dict[str, Path] = {}
        """For the sessions of a gateway's other profiles."""
        self.errors: list[Exception] = []
        """Hermes logs what a hook raises, and goes on."""

    def turn_start(self, params: Json) -> Json:
        session, prompt, origin = params["sessionId"], params["prompt"], params["origin"]
        parent = self._parent(params) if origin == "subagent" else None
        is_review = origin == "review" or prompt.startswith("Review the conversation above and update the skill")
        host = params.get("host", {})
        platform = origin if origin in ("subagent", "cron") else host.get("machine")
        platform = platform or self._platforms.setdefault(session, host.get("platform", "cli"))
        turn = _Turn(prompt, platform, TurnThread("bg-review" if is_review else None), parent, host)
        if "profile" in host:
            self._homes[session] = Path(os.environ["HERMES_HOME"], "profiles", host["profile"])
            self._homes[session].mkdir(parents=True, exist_ok=True)
        self._turns[session, params["turnId"]] = turn
        if origin == "cron":  # Hermes never clears it.
            os.environ["HERMES_CRON_SESSION"] = "1"
        for number in range(host.get("batch", 1)) if parent else ():  # All of a batch are announced before any runs.
            child = {"child_session_id": session + "f" * number, "child_subagent_id": f"sa-{number}"}
            self._fire(None, "subagent_start", **(parent or {}) | child, parent_subagent_id=None, child_goal=prompt)
        is_first = session not in self._histories and session not in self._resumable
        typed = {"role": "user", "content": turn.message}
        ids = self._ids(params)
        self._announce(session, turn.platform, turn)
        if host.get("compacted"):
            self._histories[session] = [*shapes.SUMMARY]
        history = [*self._histories.setdefault(session, []), typed]
        about = {"user_message": turn.message, "conversation_history": history, "is_first_turn": is_first}
        sender = host.get("sender", "") if shapes.is_a_gateways(platform) else ""
        about |= {"model": turn.route["model"], "platform": platform, "sender_id": sender}
        results = self._fire(turn, "pre_llm_call", **ids, **about)
        parts = [result.get("context") if isinstance(result, dict) else result for result in results]
        texts = [
            str(part) for result, part in zip(results, parts, strict=True) if part and isinstance(result, dict | str)
        ]
        left = turn.text if typed["content"] == turn.message else str(typed["content"])
        return shapes.difference(turn.text, "\n\n".join([left, *filter(str.strip, texts)]))

    def request_edit(self, params: Json) -> Json | None:
        original: Json = {"model": shapes.MODEL, "messages": self._messages(params)}
        request = copy.deepcopy(original)
        ids = self._ids(params)
        about = {**ids, **self._request(params), "original_request": copy.deepcopy(original)}
        for result in self._call(
            self._turn(params), self._context._manager._middleware["llm_request"], {**about, "request": request}
        ):
            request = result["request"] if isinstance(result, dict) and "request" in result else request
        before, after = ([shapes.text_of(message) for message in body["messages"]] for body in (original, request))
        if len(before) != len(after):
            return {"context": "\n\n".join(text for text in after if text not in before)}
        return next((shapes.difference(old, new) for old, new in zip(before, after, strict=True) if old != new), None)

    def request_start(self, params: Json) -> None:
        messages, turn = self._messages(params), self._turn(params)
        turn.awaits_model = True
        turn.request = {
            "api_request_id": params["requestId"],
            "started_at": time.time(),
            "message_count": len(messages),
        }
        characters = sum(len(shapes.text_of(message)) for message in messages)
        sizes = {"tool_count": 2, "approx_input_tokens": characters // 4, "request_char_count": characters}
        ids = self._ids(params)
        self._fire(
            turn,
            "pre_api_request",
            **ids | turn.request | self._request(params) | sizes,
            user_message=turn.message,
            conversation_history=self._history(params),
            request_messages=messages,
            max_tokens=None,
            middleware_trace=[],
            request={"method": "POST", "body": {"model": shapes.MODEL, "messages": messages}},
        )

    def request_end(self, params: Json) -> None:
        turn, now = self._turn(params), time.time()
        turn.awaits_model = False
        began = turn.request.get("started_at", now)
        about = {**self._request(params), "started_at": began, "ended_at": now, "api_duration": now - began}
        ids = self._ids(params)
        if params["ok"]:
            self._fire(
                turn, "post_api_request", **ids, **about, **shapes.success(params, turn.request.get("message_count", 0))
            )
        elif not params.get("host", {}).get("silently"):  # No hook tells of an answer that was cut off.
            failure = shapes.failure(params, turn.failures, about["api_call_count"])
            self._fire(turn, "api_request_error", **ids, **about, **failure)
        turn.failures = 0 if params["ok"] or params.get("final") else turn.failures + 1

    def tool_result(self, params: Json) -> None:
        turn, failed = self._turn(params), params["failed"]
        turn.tools += 1
        host = params.get("host", {})
        arguments = host.get(
            "args", {"command": "make report"} if params["name"] == "terminal" else {"path": "report.csv"}
        )
        call = {"tool_name": params["name"], "args": arguments, "tool_call_id": f"call_{turn.tools}"}
        ids = self._ids(params)
        about = {**ids, **call, "api_request_id": turn.request.get("api_request_id", ""), "middleware_trace": []}
        self._fire(turn, "pre_tool_call", **about)
        error = {"error_type": "tool_error" if failed else None, "error_message": "exit code 1" if failed else None}
        status = host.get("status", "error") if failed else "ok"
        self._fire(
            turn, "post_tool_call", **about, **error, result=params.get("output", ""), status=status, duration_ms=1
        )

    def turn_end(self, params: Json) -> None:
        turn, status, response = self._turn(params), params["status"], params.get("response", "")
        turn.is_over = True
        history = self._history(params) + ([{"role": "assistant", "content": response}] if response else [])
        ids = self._ids(params)
        about = {**ids, "model": turn.route["model"], "platform": turn.platform}
        if status in ("completed", "capped"):
            said = {"user_message": turn.message, "assistant_response": response, "conversation_history": history}
            self._fire(turn, "post_llm_call", **about, **said)
        if status != "failed":  # Hermes leaves such a turn with no hook at all.
            interrupted = status == "interrupted"
            # An interrupted wait for the model leaves a text in place of the answer, which counts as one.
            completed = status == "completed" or (interrupted and turn.awaits_model)
            self._fire(turn, "on_session_end", **about, completed=completed, interrupted=interrupted)
        if turn.parent:
            self._fire(None, "subagent_stop", **turn.parent, child_summary=response, child_status=status, duration_ms=1)
        turn.thread.end()
        if params["sessionId"] in self._platforms:
            self._histories[params["sessionId"]] = history[-_HISTORY_MESSAGES:]
        else:
            self._histories.pop(params["sessionId"], None)

    def session_end(self, params: Json) -> None:
        old, new = params["sessionId"], params.get("nextSessionId")
        self._histories.pop(old, None)
        platform = self._platforms.get(old, "cli")
        reason = "shutdown" if params["reason"] == "shutdown" else "session_boundary"
        if reason == "shutdown":
            with self._saved.open("a") as saved:
                print(old, file=saved)
        is_busy = any(key[0] == old and not turn.is_over for key, turn in self._turns.items())
        if (reason, platform) == ("shutdown", "cli") and is_busy:
            flags = {"completed": False, "interrupted": True}  # Hermes names no turn here.
            self._fire(
                None, "on_session_end", session_id=old, **flags, model=shapes.MODEL, platform="cli", reason=reason
            )
        # A turn in the background outlasts its session.
        self._turns = {key: turn for key, turn in self._turns.items() if key[0] != old or not turn.is_over}
        for hook, arguments in shapes.session_ending(platform, old, new, params.get("host", {})):
            self._fire(None, hook, **arguments)
        if new:
            self._platforms[new] = platform
            if platform == "cli":  # The others announce a session with its first turn.
                self._announce(new, platform)

    def in_profile(self, session: object, work: Callable[[], Any]) -> Any:
        """A gateway that serves several profiles changes the home for each turn."""
        if session not in self._homes:
            return work()
        constants = sys.modules["hermes_constants"]
        token = constants.set_hermes_home_override(self._homes[str(session)])
        try:
            return work()
        finally:
            constants.reset_hermes_home_override(token)

    def session_rotate(self, params: Json) -> None:
        old, new = params["sessionId"], params["newSessionId"]
        self._announced.add(new)
        self._platforms[new] = self._platforms.get(old, "cli")
        self._homes |= {new: self._homes[old]} if old in self._homes else {}
        self._histories[new] = self._histories.pop(old, [])
        self._turns |= {(new, turn_id): turn for (session, turn_id), turn in self._turns.items() if session == old}

    def _announce(self, session: str, platform: str, turn: _Turn | None = None) -> None:
        if session not in self._announced:
            self._announced.add(session)
            if platform in _TERMINALS:  # They announce a session that has just been opened as reset.
                self._fire(None, "on_session_reset", session_id=session, platform=platform)
            self._fire(turn, "on_session_start", session_id=session, model=shapes.MODEL, platform=platform)

    def _turn(self, params: Json) -> _Turn:
        return self._turns[params["sessionId"], params["turnId"]]

    def _messages(self, params: Json) -> list[Json]:
        turn, note = self._turn(params), params.get("host", {}).get("note", "")
        own = [message for message in params["messages"] if message.get("source") == "user"][-1]
        text = own["content"].replace(turn.prompt, turn.text, 1)
        whole = {**own, "content": note + text, "picture": turn.host.get("picture")}
        system, *rest = (whole if each is own else each for each in params["messages"])
        if turn.host.get("compacted"):
            rest = [*shapes.SUMMARY, *dropwhile(lambda each: each is not whole, rest)]
        return shapes.as_sent([system, *turn.host.get("earlier", ()), *rest], turn.route["api_mode"])

    def _history(self, params: Json) -> list[Json]:
        return [*self._histories.get(params["sessionId"], ()), {"role": "user", "content": self._turn(params).message}]

    def _parent(self, params: Json) -> Json:
        parent = params.get("parentSessionId", "")
        turn_id = next((turn_id for session, turn_id in reversed(self._turns) if session == parent), "")
        return {
            "parent_session_id": parent,
            "parent_turn_id": turn_id,
            "child_session_id": params["sessionId"],
            "child_role": "leaf",
        }

    def _request(self, params: Json) -> Json:
        count = int(params["requestId"].rpartition(":")[2])
        return {
            "api_request_id": params["requestId"],
            "api_call_count": count,
            "platform": self._turn(params).platform,
            **self._turn(params).route,
        }

    def _ids(self, params: Json) -> Json:
        return {"session_id": params["sessionId"], "task_id": params["sessionId"], "turn_id": params["turnId"]}

    def _fire(self, turn: _Turn | None, hook: str, /, **arguments: Any) -> list[Any]:
        return self._call(turn, self._context._manager._hooks.get(hook, []), arguments)

    def _call(self, turn: _Turn | None, callbacks: list[Any], arguments: Json) -> list[Any]:
        if turn and callbacks:
            work = partial(self._call, None, callbacks, arguments)
            return list(turn.thread.run(partial(self.in_profile, arguments.get("session_id"), work)))
        results = []
        for callback in callbacks:
            try:
                results.append(callback(**arguments, telemetry_schema_version="hermes.observer.v1"))
            except Exception as error:
                self.errors.append(error)
        return results
