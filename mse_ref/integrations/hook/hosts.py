"""What differs between the hosts: their files, their transcripts, and the prompts that no user typed."""

import json
import mmap
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from mse_ref.spec import Json

Mark = tuple[str, str]
"""What a row of a transcript shows: a `turn` and its id, a `context` and its text, an `answer`, or `interrupted`."""
_TAGS = (
    *("task-notification", "system-reminder", "system-note", "wake", "relay", "channel"),
    *("cross-session-message", "agent-message", "teammate-message"),
)
_WRITTEN_BY_CLAUDE_CODE = ("Another Claude session sent", *(f"<{tag}{end}" for tag in _TAGS for end in "> "))


class Host(NamedTuple):
    home: str
    home_variable: str
    settings: str
    turn_field: str
    ending_event: str
    """The one that it has beside Stop."""
    marks: Callable[[Json], Iterator[Mark]]
    wrote_the_prompt: Callable[[Json], bool] = lambda event: False
    project_variable: str = ""

    @property
    def folder(self) -> str:
        return os.environ.get(self.home_variable) or os.path.expanduser(self.home)

    @property
    def state_folder(self) -> str:
        """The protocol keeps each host's rules apart."""
        return os.path.join(self.folder, "mse-ref")

    def marks_of_turn(self, transcript: str | None, turn_id: str) -> Iterator[Mark]:
        with _mapped(transcript) as content:
            for row in _rows(content, content.find(turn_id.encode())):
                for kind, text in self.marks(row):
                    if kind == "turn" and text != turn_id:
                        return
                    yield kind, text


def _codex_marks(row: Json) -> Iterator[Mark]:
    match row.get("payload"):
        case {"type": "task_started", "turn_id": turn_id}:
            yield "turn", turn_id
        case {"type": "message", "role": "developer", "content": [{"text": str(text)}]}:
            yield "context", text
        case {"type": "function_call" | "custom_tool_call"} | {"type": "message", "role": "assistant"}:
            yield "answer", ""
        case {"type": "turn_aborted"}:
            yield "interrupted", ""


def _claude_code_marks(row: Json) -> Iterator[Mark]:
    match row:
        case {"type": "user", "promptId": turn_id}:
            yield "turn", turn_id
        case {"attachment": {"type": "hook_additional_context", "content": list(texts)}}:
            yield from (("context", str(text)) for text in texts)
        case {"type": "assistant", "message": {"model": model}} if model != "<synthetic>":
            yield "answer", ""
    match row:
        case {"type": "user", "message": {"content": [*_, {"text": str(text)}]}}:
            yield from [("interrupted", "")] * text.startswith("[Request interrupted by user")


def _claude_code_wrote(event: Json) -> bool:
    """Nothing marks a scheduled prompt, but the model gave its words to a tool."""
    if event["prompt"].lstrip().startswith(_WRITTEN_BY_CLAUDE_CODE):
        return True
    words = json.dumps(event["prompt"], ensure_ascii=False).encode(errors="backslashreplace")
    with _mapped(os.path.join(os.environ.get("CLAUDE_PROJECT_DIR", ""), ".claude/scheduled_tasks.json")) as tasks:
        if tasks.find(words) >= 0:
            return True
    with _mapped(event.get("transcript_path")) as content:
        place = -1
        while (place := content.find(b'"prompt":' + words, place + 1)) >= 0:
            if next(_rows(content, place), {}).get("type") == "assistant":
                return True
    return False


@contextmanager
def _mapped(path: str | None) -> Iterator[mmap.mmap | bytes]:
    """A transcript can be very long, and only its end matters. One that cannot be read shows nothing."""
    if not (path and os.path.isfile(path) and os.path.getsize(path) and os.access(path, os.R_OK)):
        yield b""
        return
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        yield content


def _rows(content: mmap.mmap | bytes, place: int) -> Iterator[Json]:
    """From the line that holds this place. The last may be half written."""
    start = content.rfind(b"\n", 0, place) + 1 if place >= 0 else len(content)
    while (end := content.find(b"\n", start)) >= 0:
        row = None
        with suppress(ValueError):
            row = json.loads(content[start:end])
        yield row if isinstance(row, dict) else {}
        start = end + 1


HOSTS = {
    "codex": Host("~/.codex", "CODEX_HOME", "hooks.json", "turn_id", "Interrupt", _codex_marks),
    "claude-code": Host(
        "~/.claude",
        "CLAUDE_CONFIG_DIR",
        "settings.json",
        "prompt_id",
        "StopFailure",
        _claude_code_marks,
        _claude_code_wrote,
        "CLAUDE_PROJECT_DIR",
    ),
}
