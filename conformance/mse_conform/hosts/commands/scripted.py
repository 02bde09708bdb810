"""The scripted host: it runs the hooks that the real one would, on the same events and the same transcript."""

import json
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

from mse_conform.attach.target import Target
from mse_conform.hosts.commands.folder import Handler, HookFolder
from mse_conform.hosts.commands.hosting import Blocked, Hosting
from mse_conform.hosts.commands.output import Effect, effect_of
from mse_ref.spec import Json, load

_PATIENCE_SECONDS = load("driver").limits["patience_ms"] / 1000
_SHORT_WAIT_SECONDS = 5
"""For a hook that has been seen to hang."""
_STOPS = ("Stop", "SubagentStop")
COMMAND = "npm test"
"""What every tool runs."""
Event = tuple[str, Json]


@dataclass(eq=False)
class Conversation(ABC):
    """A session, or a subagent's part of one. Each method writes rows and yields events, in the host's order."""

    home: Path
    project: Path
    parent: "Conversation | None" = None
    id: str = field(default_factory=lambda: new_id())
    turn: str = ""
    answered_turn: str = field(default_factory=lambda: new_id())
    """The latest that the model has answered in."""
    cwd: Path | None = None
    """Where a tool has gone, until the next turn."""

    @property
    @abstractmethod
    def transcript(self) -> Path: ...

    @abstractmethod
    def open(self, source: str) -> Iterator[Event]: ...

    @abstractmethod
    def begin(self, params: Json, opening: Iterator[Event]) -> Iterator[Event]:
        """`opening` is what `open` gives, if the session has yet to start."""

    @abstractmethod
    def steer(self, prompt: str) -> Iterator[Event]: ...

    @abstractmethod
    def add(self, context: str, event: str, is_plain: bool) -> None: ...

    @abstractmethod
    def answer(self, text: str) -> None: ...

    @abstractmethod
    def tool(self, params: Json) -> Iterator[Event]: ...

    @abstractmethod
    def end(self, status: str, response: str) -> Iterator[Event]: ...

    @abstractmethod
    def close(self, reason: str) -> Iterator[Event]: ...

    def event(self, name: str, **fields: Any) -> Event:
        session, cwd = self.parent or self, str(self.cwd or self.project)
        common = {"session_id": session.id, "transcript_path": str(session.transcript), "cwd": cwd}
        return name, {**common, "hook_event_name": name, **fields}

    def write(self, row: Json) -> None:
        self.transcript.parent.mkdir(parents=True, exist_ok=True)
        with self.transcript.open("ab") as file:
            file.write(_line({"timestamp": datetime.now(UTC).isoformat(timespec="milliseconds")[:-6] + "Z", **row}))


def new_id() -> str:
    """Ids that are made from the time begin alike."""
    return f"01a2d7ac{str(uuid4())[8:]}"


def _line(value: Json) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace") + b"\n"


class ScriptedHosting(Hosting):
    def __init__(self, kind: type[Conversation], folder: HookFolder, target: Target, scratch: Path) -> None:
        super().__init__(folder, target, scratch)
        self._kind = kind
        self._known: dict[tuple[Path, str], Conversation] = {}
        self._open: dict[str, Conversation] = {}
        self._unsent: dict[Conversation, list[Effect]] = {}
        """The context of a turn that has had no request yet."""
        self._untold: set[Conversation] = set()
        """Those whose model has answered, with what the next event will say."""

    def forget_sessions(self) -> None:
        self._known = {key: each for key, each in self._known.items() if each.home.exists()}
        self._open.clear()

    def play(self, method: str, params: Json) -> None:
        session = params.get("sessionId", "")
        if method == "turn.start":
            return self._begin(session, params)
        if (talk := self._open.get(session)) is None:
            return None
        if talk in self._untold and method != "tool.result" and not params.get("response"):
            talk.answer("I am on it.")
        self._untold.discard(talk)
        match method:
            case "request.start":
                self._send(talk, params["messages"])
            case "request.end" if params["ok"]:
                self._untold.add(talk)
                talk.answered_turn = talk.turn
            case "tool.result":
                self._add(talk, self._fire(session, talk, talk.tool(params)))
            case "turn.step" if "prompt" in params:
                self._add(talk, self._fire(session, talk, talk.steer(params["prompt"])))
            case "turn.end":
                self._add(talk, self._unsent.pop(talk, []))
                self._fire(session, talk, talk.end(params["status"], params["response"]))
            case "session.end":
                self._add(talk, self._unsent.pop(talk, []))
                self._fire(session, self._open.pop(session), talk.close(params["reason"]))
        return None

    def _begin(self, session: str, params: Json) -> None:
        if parent_id := params.get("parentSessionId"):
            parent, opening = self._session(parent_id, params)
            self._fire(parent_id, parent, opening)
            talk = self._open[session] = self._kind(parent.home, parent.project, parent)
        else:
            talk, opening = self._session(session, params)
        talk.turn, talk.cwd = new_id(), None
        self._unsent[talk] = self._fire(session, talk, talk.begin(params, opening))

    def _session(self, session: str, params: Json) -> tuple[Conversation, Iterator[Event]]:
        if session in self._open:
            return self._open[session], iter(())
        home = self.installation.host_home
        known = self._known.get((home, session))
        if known is None or not known.transcript.exists():
            known = None
            self._known[home, session] = self._kind(home, self.installation.project(params.get("projectKey")))
        talk = self._open[session] = self._known[home, session]
        return talk, talk.open("resume" if known else "startup")

    def _send(self, talk: Conversation, messages: list[Json]) -> None:
        """The transcript holds what the turn's first request does."""
        if (effects := self._unsent.pop(talk, None)) is None:
            return
        typed = max(place for place, message in enumerate(messages) if message.get("source") == "user")
        for message in (message for message in messages[typed + 1 :] if "source" in message):
            is_whole = message["content"] == "\n\n".join(effect.context for effect in effects)
            self._add(talk, effects if is_whole else [Effect("UserPromptSubmit", message["content"])])

    def _add(self, talk: Conversation, effects: list[Effect]) -> None:
        for effect in effects:
            talk.add(effect.context, effect.event, effect.is_plain)

    def _fire(self, session: str, talk: Conversation, events: Iterator[Event]) -> list[Effect]:
        """The effects that add context."""
        adding = []
        for name, event in events:
            calls = self.tap.calls
            effects = self._run_all(talk, name, event)
            if name in _STOPS and any(effect.block.startswith("printed") for effect in effects):
                self.tap.ask("host.complains", {"message": f"the {name} hook made the turn go on"})
                effects = self._run_all(talk, name, {**event, "stop_hook_active": True})
            if name.endswith("Start"):
                effects = [each._replace(context="") if self.is_a_greeting(each, calls) else each for each in effects]
            self.take(session, effects)
            adding += [effect for effect in effects if effect.context]
        return adding

    def _run_all(self, talk: Conversation, name: str, event: Json) -> list[Effect]:
        """The host starts them together, so the last may well be first."""
        facts = self.host.facts
        subject = facts["events"][name].get("matches")
        listed = (each for each in self.folder.handlers if each.event == name)
        wanted = [each for each in listed if not subject or each.matches(event[subject])]
        if facts["runs_a_command_once"]:
            wanted = list({str((each.fields["command"], each.fields.get("args"))): each for each in wanted}.values())
        return [self._run(talk, each, event) for each in reversed(wanted)][::-1]

    def _run(self, talk: Conversation, handler: Handler, event: Json) -> Effect:
        name, facts, installed = handler.event, self.host.facts, self.installation
        variables = {**installed.plugin_variables, **dict.fromkeys(facts["project_variables"], str(talk.project))}
        variables |= dict.fromkeys(facts["session_variables"], event["session_id"])
        words = [handler.fields["command"], *map(str, handler.fields.get("args", ()))]
        needs_no_shell = "args" in handler.fields and facts["takes_args"]
        for variable, value in variables.items() if needs_no_shell or facts["fills_in_for_the_shell"] else ():
            words = [word.replace(f"${{{variable}}}", value) for word in words]
        if not needs_no_shell:
            words = [shutil.which(facts["shell"]) or "/bin/sh", "-c", words[0]]
        limits = facts["events"][name]
        allowed = min(handler.fields.get("timeout") or limits["timeout"], limits.get("timeout_max", float("inf")))
        is_waited_for = not handler.fields.get("async")
        blocks = is_waited_for and allowed > _PATIENCE_SECONDS
        seconds = _SHORT_WAIT_SECONDS if handler in self.folder.stuck else min(allowed, _PATIENCE_SECONDS)
        environment = {**installed.environment, **self.folder.variables, **variables}
        ran = self.processes.run(words, environment, Path(event["cwd"]), _line(event), min(seconds, allowed))
        if ran is None:
            if blocks:
                self.folder.stuck.append(handler)
                raise Blocked
            return Effect(name, failure=f"was killed after its {allowed} s")
        effect = effect_of(self.host, name, *ran)
        if not is_waited_for:
            return Effect(name, failure="is async, so its context comes too late" if effect.context else effect.failure)
        return effect
