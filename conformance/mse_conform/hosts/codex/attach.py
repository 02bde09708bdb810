"""`--codex DIR`: the events and the transcript of Codex."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from mse_conform.hosts.commands.scripted import COMMAND, Conversation, Event, ScriptedHosting, new_id
from mse_conform.hosts.commands.subject import HookSubject
from mse_conform.hosts.live.model_apis import MODEL
from mse_ref.spec import Json

_ABORTED = "<turn_aborted>\nThe user interrupted the previous turn on purpose.\n</turn_aborted>"


class _Thread(Conversation):
    @property
    def transcript(self) -> Path:
        return self.home / "sessions/2027/01/15" / f"rollout-2027-01-15T08-00-00-{self.id}.jsonl"

    def open(self, source: str) -> Iterator[Event]:
        yield self.event("SessionStart", model=MODEL, permission_mode="default", source=source)

    def begin(self, params: Json, opening: Iterator[Event]) -> Iterator[Event]:
        if not self.transcript.exists():
            spawned = {"subagent": {"thread_spawn": {"parent_thread_id": self.parent.id}}} if self.parent else None
            meta = {"session_id": (self.parent or self).id, "id": self.id, "cwd": str(self.project)}
            self._row("session_meta", **meta, source=spawned or "cli", thread_source="subagent" if spawned else "user")
        self._row("event_msg", type="task_started", turn_id=self.turn)
        self._row("turn_context", turn_id=self.turn, cwd=str(self.project), model=MODEL)
        yield from [self._in_turn("SubagentStart")] if self.parent else opening
        yield from self.steer(params["prompt"])

    def steer(self, prompt: str) -> Iterator[Event]:
        yield self._in_turn("UserPromptSubmit", prompt=prompt)
        self._message("user", prompt, "user.text")
        self._completed("UserMessage", content=[{"type": "text", "text": prompt}])

    def add(self, context: str, event: str, is_plain: bool) -> None:
        self._message("developer", context, "hooks.additional_context")

    def answer(self, text: str) -> None:
        self._completed("AgentMessage", content=[{"type": "Text", "text": text}])
        self._message("assistant", text, "unknown")
        self._row("event_msg", type="token_count", info=None)

    def tool(self, params: Json) -> Iterator[Event]:
        call = f"call_{new_id()}"
        used = {"tool_name": "Bash", "tool_input": {"command": COMMAND}, "tool_use_id": call}
        self._item("function_call", name="exec_command", arguments=json.dumps({"cmd": COMMAND}), call_id=call)
        yield self._in_turn("PreToolUse", **used)
        self._completed("CommandExecution", aggregated_output=params["output"], exit_code=int(params["failed"]))
        yield self._in_turn("PostToolUse", **used, tool_response=params["output"])
        shown = f"Process exited with code {params['failed']:d}\nOutput:\n{params['output']}"
        self._item("function_call_output", call_id=call, output=shown)
        self._row("event_msg", type="token_count", info=None)

    def end(self, status: str, response: str) -> Iterator[Event]:
        if status == "interrupted":
            self._message("user", _ABORTED, "generic.turn_aborted")
            yield self._in_turn("Interrupt")
            self._row("event_msg", type="turn_aborted", turn_id=self.turn, reason="interrupted")
            return
        if status == "completed":
            self.answer(response)
            said = {"stop_hook_active": False, "last_assistant_message": response}
            if self.parent:
                paths = {"transcript_path": self.parent.transcript, "agent_transcript_path": self.transcript}
                said |= {name: str(path) for name, path in paths.items()}
            yield self._in_turn("SubagentStop" if self.parent else "Stop", **said)
        error = {"error": {"message": "scripted failure", "codex_error_info": "other"}} if status == "failed" else {}
        self._row("event_msg", type="task_complete", turn_id=self.turn, last_agent_message=response or None, **error)

    def close(self, reason: str) -> Iterator[Event]:
        yield self.event("SessionEnd", reason="other")

    def _in_turn(self, name: str, **fields: Any) -> Event:
        own = {"agent_id": self.id, "agent_type": "default", "transcript_path": str(self.transcript)}
        fields = {**own, **fields} if self.parent else fields
        return self.event(name, turn_id=self.turn, model=MODEL, permission_mode="default", **fields)

    def _message(self, role: str, text: str, kind: str) -> None:
        content = [{"type": "output_text" if role == "assistant" else "input_text", "text": text}]
        self._item("message", {"content_item_kinds": [kind]}, role=role, content=content)

    def _item(self, kind: str, about: Json | None = None, **fields: Any) -> None:
        passed = {"internal_chat_message_metadata_passthrough": {"turn_id": self.turn, **(about or {})}}
        self._row("response_item", type=kind, id=new_id(), **fields, **passed)

    def _completed(self, kind: str, **fields: Any) -> None:
        item = {"type": kind, "id": new_id(), **fields}
        self._row("event_msg", type="item_completed", thread_id=self.id, turn_id=self.turn, item=item)

    def _row(self, kind: str, /, **payload: Any) -> None:
        self.write({"type": kind, "payload": payload})


Scripted = partial(HookSubject, partial(ScriptedHosting, _Thread))
