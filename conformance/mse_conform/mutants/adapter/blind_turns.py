"""Faults before a turn ends, written from the protocol documents without sight of the checks."""

import re
import unicodedata
from typing import Any

from mse_conform.mutants.adapter.seams import EditsCalls, EditsContext
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("MSE-CONTEXT-01")
class BlindFoldsContext(EditsContext):
    """Normalises the context to NFKC, which turns its full-width punctuation into ASCII."""

    def edit(self, context: str, prompt: str) -> str:
        return unicodedata.normalize("NFKC", context)


@mutant.fails("MSE-CONTEXT-01")
class BlindComposesContext(EditsContext):
    """Normalises the context to NFC, which changes only a lesson with a combining accent."""

    def edit(self, context: str, prompt: str) -> str:
        return unicodedata.normalize("NFC", context)


@mutant.fails("MSE-CONTEXT-01")
class BlindSqueezesSpaces(EditsContext):
    """Turns each run of spaces in the context into one."""

    def edit(self, context: str, prompt: str) -> str:
        return re.sub(" {2,}", " ", context)


@mutant.fails("MSE-CONTEXT-01")
class BlindEscapesAngleBrackets(EditsContext):
    """Escapes `<` in the context, as for a tagged block."""

    def edit(self, context: str, prompt: str) -> str:
        return context.replace("<", "&lt;")


@mutant.fails("MSE-CONTEXT-01")
class BlindSortsLessons(EditsContext):
    """Puts the context's lessons in reverse alphabetical order."""

    def edit(self, context: str, prompt: str) -> str:
        header, *lessons = context.split("\n")
        return "\n".join([header, *sorted(lessons, reverse=True)])


@mutant.fails("MSE-PREP-07")
class BlindSendsFirstParagraph(EditsCalls):
    """Sends only the prompt's first paragraph, so that a later correction is lost."""

    op = "prepare"

    def edit(self, input: Json) -> Json:
        return {**input, "prompt": input["prompt"].strip().split("\n\n")[0]}


@mutant.fails("MSE-PREP-07")
class BlindFlattensPrompt(EditsCalls):
    """Joins the prompt's lines, so that a quoted or indented example reads as the user's own rule."""

    op = "prepare"

    def edit(self, input: Json) -> Json:
        return {**input, "prompt": re.sub(r"\n\s*", " ", input["prompt"])}


@mutant.fails("MSE-IDENT-02")
class BlindFoldsProjectCase(Bridge):
    """Lower-cases the project, so that two folders share lessons."""

    def _scope(self, project_key: str | None) -> Json:
        return super()._scope(project_key and project_key.lower())


@mutant.fails("MSE-IDENT-02")
class BlindKeepsLastProject(Bridge):
    """Gives a turn without a project that of the turn before."""

    _last_project: str | None = None

    def _identity(self, session_id: str, turn_id: str, project_key: str | None) -> Json:
        self._last_project = project_key or self._last_project
        return super()._identity(session_id, turn_id, self._last_project)


@mutant.fails("MSE-PREP-01")
class BlindSkipsRepeatedPrompt(Bridge):
    """Takes a prompt that the session has just sent for a repeated hook."""

    _last_prompt: tuple[str, str] | None = None

    def start_turn(
        self, session_id: str, turn_id: str, prompt: str, origin: str = "user", project_key: str | None = None
    ) -> str | None:
        repeated, self._last_prompt = self._last_prompt == (session_id, prompt), (session_id, prompt)
        return None if repeated else super().start_turn(session_id, turn_id, prompt, origin, project_key)


@mutant.fails("MSE-ORIGIN-04")
class BlindSkipsChineseProductTalk(Bridge):
    """Takes a Chinese prompt about the MSE plugin for an internal task."""

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        return "internal_review_text" if re.search("MSE (插件|注入)", prompt) else super()._why_skipped(prompt, origin)


@mutant.fails("MSE-ORIGIN-01")
class BlindForgetsMemoryReview(Bridge):
    """Knows the review of the skill library, but not the one that saves to memory."""

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        return None if origin == "user" and "saving to memory" in prompt else super()._why_skipped(prompt, origin)


@mutant.fails("MSE-ADOPT-01")
class BlindProvesByFirstLesson(Bridge):
    """Looks in the request only for the context's header and first lesson."""

    def _carries(self, messages: list[Json], context: str) -> bool:
        return super()._carries(messages, "\n".join(context.split("\n")[:2]))


@mutant.fails("MSE-ADOPT-01")
class BlindProvesByAnyAnswer(Bridge):
    """Takes any request's success as that of the request under way that holds the context."""

    def end_request(self, session_id: str, turn_id: str, request_id: str, ok: bool, final: bool = False) -> None:
        turn = self._find(session_id, turn_id)
        if ok and turn and turn.carrying:
            request_id = min(turn.carrying)
        super().end_request(session_id, turn_id, request_id, ok, final)


@mutant.fails("MSE-EVID-01")
class BlindAdoptsOnBusyAccept(Bridge):
    """Counts the lessons as adopted when accept met a busy core."""

    def _accept(self, turn: Turn) -> None:
        super()._accept(turn)
        if turn.offer and turn.proven and turn.accepted is None and self.is_enabled():
            turn.accepted = True


@mutant.fails("MSE-IDENT-01")
class BlindRetriesPrepareUnderNewId(Bridge):
    """Gives each retry of prepare a turn id of its own, and completes the first."""

    _refused: Any = None

    def _call(self, op: str, input: Json) -> Json:
        again = op == "prepare" and input == self._refused
        reply = super()._call(op, {**input, "turnId": f"{input['turnId']}-retry"} if again else input)
        self._refused = None if reply["ok"] else input
        return reply
