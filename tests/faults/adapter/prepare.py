"""Faults in which turns are prepared, and under what identity."""

import re
import time
from typing import Any

from mse_conform.mutants.adapter.seams import EditsCalls
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.warns("MSE-HOST-02")
class RaisesAfterAFailedTool(Bridge):
    """A hook raises once its work is done."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        super().tool_result(session_id, turn_id, failed, read_only)
        if failed:
            raise KeyError("error_type")


@mutant.fails("MSE-PREP-01")
class PreparesOnlyFirstTurns(Bridge):
    """Skips every turn of a session but the first."""

    def start_turn(
        self, session_id: str, turn_id: str, prompt: str, origin: str = "user", project_key: str | None = None
    ) -> str | None:
        return (
            None
            if self._journal.recent(session_id)
            else super().start_turn(session_id, turn_id, prompt, origin, project_key)
        )


@mutant.fails("MSE-PREP-01")
class GivesUpAfterOneError(Bridge):
    """Never prepares again once the core has refused."""

    broken = False

    def _is_sendable(self, prompt: str) -> bool:
        return not self.broken and super()._is_sendable(prompt)

    def _prepare(self, turn: Turn) -> Json:
        reply = super()._prepare(turn)
        self.broken = not reply["ok"]
        return reply


@mutant.fails("MSE-ORIGIN-01")
class LearnsFromNotices(Bridge):
    """Sends a process notice, command output and all, as the user's turn."""

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        return super()._why_skipped(prompt, "user" if origin == "notice" else origin)


@mutant.fails("MSE-ORIGIN-01")
class MissesOneReviewText(Bridge):
    """Knows all but one of the review openings."""

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        return None if "consider saving to memory" in prompt else super()._why_skipped(prompt, origin)


@mutant.fails("MSE-ORIGIN-01")
class RecordsToolOutput(Bridge):
    """Stores a rule that it finds in a tool's output as the user's."""

    def tool_result(
        self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False, output: str = ""
    ) -> None:
        super().tool_result(session_id, turn_id, failed, read_only)
        rule = output.rpartition("\n")[2] or "From now on keep every export."
        self._call("record", {"eventId": turn_id, "kind": "correction", "source": "direct_user", "instruction": rule})


@mutant.fails("MSE-ORIGIN-02")
class PreparesAfterEachTool(Bridge):
    """Prepares the turn again whenever a tool has run."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        super().tool_result(session_id, turn_id, failed, read_only)
        if turn := self._find(session_id, turn_id):
            self._prepare(turn)


@mutant.fails("MSE-ORIGIN-04")
class DropTurnWithRecall(Bridge):
    """Skips a user's prompt that quotes a recalled context."""

    def _is_sendable(self, prompt: str) -> bool:
        return "相关经验" not in prompt and super()._is_sendable(prompt)


@mutant.fails("MSE-IDENT-01")
class OneSessionForAll(Bridge):
    """Sends every session under one id."""

    def _identity(self, session_id: str, turn_id: str, project_key: str | None) -> Json:
        return super()._identity("main", turn_id, project_key)


@mutant.fails("MSE-PREP-01")
class KeysTurnsByTheirIdAlone(Bridge):
    """Mixes up two sessions' turns that have the same id."""

    def _key(self, session_id: str, turn_id: str) -> tuple[str, str]:
        return "", turn_id


@mutant.fails("MSE-IDENT-02")
class KeepsTheFirstProject(Bridge):
    """Uses the first project that it saw for every later session."""

    project: str | None = None

    def _scope(self, project_key: str | None) -> Json:
        self.project = self.project or project_key
        return super()._scope(self.project)


@blind.fails("MSE-PREP-01")
class CountsEveryHiccup(Bridge):
    """Asks the core no more once five turns have needed a second try, however far apart."""

    _hiccups = 0

    def _prepare(self, turn: Turn) -> Json:
        began = time.time()
        reply: Json = super()._prepare(turn) if self._hiccups < 5 else {"ok": False, "code": "lock_busy"}
        self._hiccups += reply["ok"] and time.time() > began
        return reply


@blind.fails("MSE-IDENT-04")
class DryRunWithoutEnvironment(EditsCalls):
    """Previews recall in the default environment, not the configured one."""

    op = "diagnose"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "environmentId"}


@blind.fails("MSE-PREP-07")
class SendsFirstParagraph(EditsCalls):
    """Sends only the prompt's first paragraph, so that a later correction is lost."""

    op = "prepare"

    def edit(self, input: Json) -> Json:
        return {**input, "prompt": input["prompt"].strip().split("\n\n")[0]}


@blind.fails("MSE-PREP-07")
class FlattensPrompt(EditsCalls):
    """Joins the prompt's lines, so that a quoted or indented example reads as the user's own rule."""

    op = "prepare"

    def edit(self, input: Json) -> Json:
        return {**input, "prompt": re.sub(r"\n\s*", " ", input["prompt"])}


@blind.fails("MSE-IDENT-02")
class FoldsProjectCase(Bridge):
    """Lower-cases the project, so that two folders share lessons."""

    def _scope(self, project_key: str | None) -> Json:
        return super()._scope(project_key and project_key.lower())


@blind.fails("MSE-IDENT-02")
class KeepsLastProject(Bridge):
    """Gives a turn without a project that of the turn before."""

    _last_project: str | None = None

    def _identity(self, session_id: str, turn_id: str, project_key: str | None) -> Json:
        self._last_project = project_key or self._last_project
        return super()._identity(session_id, turn_id, self._last_project)


@blind.fails("MSE-PREP-01")
class SkipsRepeatedPrompt(Bridge):
    """Takes a prompt that the session has just sent for a repeated hook."""

    _last_prompt: tuple[str, str] | None = None

    def start_turn(
        self, session_id: str, turn_id: str, prompt: str, origin: str = "user", project_key: str | None = None
    ) -> str | None:
        repeated, self._last_prompt = self._last_prompt == (session_id, prompt), (session_id, prompt)
        return None if repeated else super().start_turn(session_id, turn_id, prompt, origin, project_key)


@blind.fails("MSE-ORIGIN-04")
class SkipsChineseProductTalk(Bridge):
    """Takes a Chinese prompt about the MSE plugin for an internal task."""

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        return "internal_review_text" if re.search("MSE (插件|注入)", prompt) else super()._why_skipped(prompt, origin)


@blind.fails("MSE-ORIGIN-01")
class ForgetsMemoryReview(Bridge):
    """Knows the review of the skill library, but not the one that saves to memory."""

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        return None if origin == "user" and "saving to memory" in prompt else super()._why_skipped(prompt, origin)


@blind.fails("MSE-IDENT-01")
class RetriesPrepareUnderNewId(Bridge):
    """Gives each retry of prepare a turn id of its own, and completes the first."""

    _refused: Any = None

    def _call(self, op: str, input: Json) -> Json:
        again = op == "prepare" and input == self._refused
        reply = super()._call(op, {**input, "turnId": f"{input['turnId']}-retry"} if again else input)
        self._refused = None if reply["ok"] else input
        return reply
