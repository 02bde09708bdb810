"""`--claude-code DIR`: the events and the transcript of Claude Code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from mse_conform.hosts.commands.folder import SUBFOLDER
from mse_conform.hosts.commands.scripted import COMMAND, Conversation, Event, ScriptedHosting, new_id
from mse_conform.hosts.commands.subject import HookSubject
from mse_conform.hosts.live.model_apis import MODEL
from mse_ref.spec import Json

_ERROR = "API Error: 400 scripted failure"
_NOTIFIED = {"origin": {"kind": "task-notification"}, "promptSource": "system", "turnOrigin": "task_notification"}
_SCHEDULED = {"isMeta": True, "promptSource": "system", "turnOrigin": "scheduled"}


@dataclass(eq=False)
class _Session(Conversation):
    last_row: str | None = None
    crons: list[Json] = field(default_factory=list)

    @property
    def transcript(self) -> Path:
        if self.parent:
            return self.parent.transcript.with_suffix("") / "subagents" / f"agent-{self.id}.jsonl"
        return self.home / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(self.project))[-200:] / f"{self.id}.jsonl"

    def open(self, source: str) -> Iterator[Event]:
        yield self.event("SessionStart", source=source)

    def begin(self, params: Json, opening: Iterator[Event]) -> Iterator[Event]:
        yield from opening
        if self.parent:
            self.turn = self.parent.answered_turn
            yield self._in_turn("SubagentStart")
        else:
            yield self._in_turn("UserPromptSubmit", permission_mode="default", prompt=params["prompt"])
        marks = _SCHEDULED if "schedules" in params.get("host", ()) else _NOTIFIED
        self._user(params["prompt"], **({} if params["origin"] in ("user", "subagent") else marks))

    def steer(self, prompt: str) -> Iterator[Event]:
        yield self._in_turn("UserPromptSubmit", permission_mode="default", prompt=prompt)
        self._row("attachment", attachment={"type": "queued_command", "prompt": prompt, "commandMode": "prompt"})

    def add(self, context: str, event: str, is_plain: bool) -> None:
        kind, content = ("success", context) if is_plain else ("additional_context", [context])
        attachment = {"type": f"hook_{kind}", "content": content, "hookName": event, "hookEvent": event}
        shown = f"<system-reminder>\n{event} hook {kind.replace('_', ' ')}: {context}\n</system-reminder>"
        self._row("attachment", attachment=attachment, rendered=[{"content": shown}], renderedRole="system")

    def answer(self, text: str) -> None:
        self._assistant({"type": "text", "text": text}, "end_turn")

    def tool(self, params: Json) -> Iterator[Event]:
        name, input, call, output = "Bash", {"command": COMMAND}, f"toolu_{new_id()}", params["output"]
        if task := params.get("host", {}).get("schedules"):
            name, input = "CronCreate", {"cron": "* * * * *", "prompt": task}
            self.crons.append({"id": "c67d0dc2", "schedule": input["cron"], "recurring": True, "prompt": task})
        used = {"tool_name": name, "tool_input": input, "tool_use_id": call}
        self._assistant({"type": "tool_use", "id": call, "name": name, "input": input}, "tool_use")
        yield self._with_the_model("PreToolUse", **used)
        self.cwd = self.project / SUBFOLDER  # Events follow the shell's `cd`.
        if params["failed"]:
            yield self._with_the_model("PostToolUseFailure", **used, error=output, is_interrupt=False, duration_ms=12)
        else:
            response = {"stdout": output, "stderr": "", "interrupted": False, "isImage": False}
            yield self._with_the_model("PostToolUse", **used, tool_response=response, duration_ms=12)
        yield self._with_the_model("PostToolBatch", tool_calls=[{**used, "tool_response": output}])
        self._user([{"type": "tool_result", "tool_use_id": call, "content": output, "is_error": params["failed"]}])

    def end(self, status: str, response: str) -> Iterator[Event]:
        if status == "interrupted":
            self._user([{"type": "text", "text": "[Request interrupted by user]"}], interruptedByCancel=True)
        elif status == "failed":
            failure = {"error": "unknown", "isApiErrorMessage": True}
            self._assistant({"type": "text", "text": _ERROR}, "stop_sequence", "<synthetic>", **failure)
            yield self._in_turn("StopFailure", error="unknown", last_assistant_message=_ERROR)
        else:
            self.answer(response)
            said: Json = {"stop_hook_active": False, "last_assistant_message": response}
            said |= {"background_tasks": [], "session_crons": self.crons}
            said |= {"agent_transcript_path": str(self.transcript)} if self.parent else {}
            yield self._with_the_model("SubagentStop" if self.parent else "Stop", **said)

    def close(self, reason: str) -> Iterator[Event]:
        yield self._in_turn("SessionEnd", reason="other" if reason == "shutdown" else "clear")

    def _in_turn(self, name: str, **fields: Any) -> Event:
        agent = {"agent_id": self.id, "agent_type": "general-purpose"} if self.parent else {}
        return self.event(name, prompt_id=self.turn, **agent, **fields)

    def _with_the_model(self, name: str, **fields: Any) -> Event:
        return self._in_turn(name, permission_mode="default", model=MODEL, **fields)

    def _user(self, content: str | list[Json], **marks: Any) -> None:
        self._row("user", promptId=self.turn, message={"role": "user", "content": content}, **marks)

    def _assistant(self, block: Json, ending: str, model: str = MODEL, **marks: Any) -> None:
        message = {"id": new_id(), "type": "message", "role": "assistant", "model": model, "content": [block]}
        self._row("assistant", message={**message, "stop_reason": ending}, **marks)

    def _row(self, kind: str, **fields: Any) -> None:
        chain = {"parentUuid": self.last_row, "uuid": new_id(), "isSidechain": bool(self.parent)}
        self.write({**chain, "type": kind, **fields, "cwd": str(self.project), "sessionId": (self.parent or self).id})
        self.last_row = str(chain["uuid"])


Scripted = partial(HookSubject, partial(ScriptedHosting, _Session))
