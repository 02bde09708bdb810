"""One event of a host, from its JSON to the hook's answer."""

import os
import time
from contextlib import suppress

from mse_ref.base.atomic import write_atomically
from mse_ref.core.errors import MseError
from mse_ref.integrations.hook.hosts import Host
from mse_ref.memory import Memory, Turn
from mse_ref.spec import Json

_RETRY_SECONDS = 0.3
"""Long enough for the first retry of a settlement, and well within the time that a host gives SessionEnd."""
_GIVEN_UP, _GIVEN_UP_MAX = "hook-given-up", 64
_TROUBLE = "mse-ref has no rules for this turn: {}"


def answer(host: Host, folder: str, event: Json) -> Json:
    try:
        return _Hook(host, folder, event).answer()
    except MseError as error:  # The folder cannot hold a store.
        return {"systemMessage": _TROUBLE.format(error)} if event["hook_event_name"] == "UserPromptSubmit" else {}


class _Hook:
    def __init__(self, host: Host, folder: str, event: Json) -> None:
        self._host, self._event, self._memory = host, event, Memory(folder)
        self._session, self._turn_id = event["session_id"], event.get(host.turn_field)
        self._given_up_file = os.path.join(folder, _GIVEN_UP)

    def answer(self) -> Json:
        name = self._event["hook_event_name"]
        if "agent_id" in self._event:
            return {}
        turns = {turn.turn_id: turn for turn in self._memory.open_turns(self._session)}
        if name == "UserPromptSubmit":
            if self._turn_id in turns or self._is_under_way():  # The user has typed while the turn runs.
                return {}
            self._settle(list(turns.values()))
            return {} if self._host.wrote_the_prompt(self._event) else self._start()
        if name == "SessionEnd":
            self._settle(list(turns.values()))
        elif name in ("Stop", self._host.ending_event):
            self._settle([turn for turn in turns.values() if self._turn_id in (None, turn.turn_id)])
        return {}

    def _is_under_way(self) -> bool:
        marks = self._host.marks_of_turn(self._event.get("transcript_path"), self._turn_id) if self._turn_id else ()
        return ("answer", "") in marks

    def _start(self) -> Json:
        cwd = self._event["cwd"]
        project = repository_of(cwd) or os.environ.get(self._host.project_variable) or cwd
        ids = {"session_id": self._session, "turn_id": self._turn_id, "project_key": project}
        turn = self._memory.turn(self._event["prompt"], **ids).start()
        trouble = turn.status.trouble if turn.status.reason == "store_failure" else None
        notice = _TROUBLE.format(trouble) if trouble else turn.notice
        added = {"hookEventName": "UserPromptSubmit", "additionalContext": turn.context}
        return ({"systemMessage": notice} if notice else {}) | ({"hookSpecificOutput": added} if turn.context else {})

    def _settle(self, turns: list[Turn]) -> None:
        """A turn whose outcome the store did not take is noted, since a later event must not send it again."""
        given_up: list[str] = []
        with suppress(OSError, ValueError), open(self._given_up_file, encoding="utf-8") as file:
            given_up = file.read().splitlines()
        turns = [turn for turn in turns if turn.turn_id not in given_up]
        for turn in turns:
            self._finish(turn)
        if any(turn.status.outcome == "pending" for turn in turns):
            time.sleep(_RETRY_SECONDS)
            self._memory.flush()
            given_up += [turn.turn_id for turn in turns if turn.status.outcome == "pending"]
            os.makedirs(os.path.dirname(self._given_up_file), 0o700, exist_ok=True)
            write_atomically(self._given_up_file, "\n".join(given_up[-_GIVEN_UP_MAX:]).encode())

    def _finish(self, turn: Turn) -> None:
        """No hook sees a request. The proof of one is the context in the transcript, and an answer after it."""
        told = self._event["hook_event_name"] if turn.turn_id == self._turn_id else None
        is_shown, is_interrupted = False, told == "Interrupt"
        for kind, text in self._host.marks_of_turn(self._event.get("transcript_path"), turn.turn_id):
            is_shown |= kind == "context" and bool(turn.context) and turn.context in text
            is_interrupted |= kind == "interrupted"
            if is_shown and (kind == "answer" or told == "Stop") and not turn.status.adopted:
                turn.sent()
                is_shown = False
        turn.finish("completed" if told == "Stop" else "interrupted" if is_interrupted else "failed")


def repository_of(folder: str) -> str | None:
    """The top of the Git repository, which for a linked work tree is that of the main one."""
    folder = os.path.realpath(folder)
    while not os.path.exists(marker := os.path.join(folder, ".git")):
        if folder == (folder := os.path.dirname(folder)):
            return None
    with suppress(OSError, ValueError), open(marker, encoding="utf-8") as file:
        own = os.path.realpath(os.path.join(folder, file.readline().removeprefix("gitdir:").strip()))
        if os.path.basename(worktrees := os.path.dirname(own)) == "worktrees":
            return os.path.dirname(worktrees).removesuffix(f"{os.sep}.git")
    return folder
