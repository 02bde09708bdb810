"""Faults in which turns are prepared, and under what identity."""

import os.path
import re
from typing import Any

from mse_conform.mutants.adapter.seams import EditsCalls
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("MSE-PREP-01")
class DoesNothing:
    """Has no method at all."""

    def __init__(self, core: Any) -> None:
        del core


@mutant.fails("MSE-HOST-01")
class FailsToLoad(Bridge):
    """Raises as it is made."""

    def __init__(self, core: Any) -> None:
        raise AttributeError("'PluginContext' object has no attribute 'on_unload'")


@mutant.fails("MSE-HOST-03")
class BlockOnCore(Bridge):
    """Waits for the core with no timeout."""

    def __init__(self, core: Any, **options: Any) -> None:
        super().__init__(lambda op, input, timeout: core(op, input, 86_400), **options)


@mutant.fails("MSE-WIRE-01")
class SendsANullProject(EditsCalls):
    """Sends null where the field should be absent."""

    op = "prepare"

    def edit(self, input: Json) -> Json:
        return {"projectKey": None, **input}


@mutant.warns("MSE-WIRE-02")
class CountsPromptsInCodePoints(Bridge):
    """Lets a prompt through that is too long in UTF-16 units."""

    def _is_sendable(self, prompt: str) -> bool:
        return 0 < len(prompt.strip()) <= 32768


@mutant.fails("MSE-PREP-02")
class RelearnRecalled(Bridge):
    """Sends the last recalled context along with the next prompt."""

    recalled = ""

    def _prepare(self, turn: Turn) -> Json:
        turn.prompt += self.recalled
        reply = super()._prepare(turn)
        self.recalled = f"\n\n{reply.get('context', '')}"
        return reply


@mutant.warns("MSE-PREP-03")
class CutsThePrompt(EditsCalls):
    """Sends only a prompt's first 2,000 characters."""

    op = "prepare"

    def edit(self, input: Json) -> Json:
        return {**input, "prompt": input["prompt"][:2000]}


@mutant.fails("MSE-PREP-04")
class HammersPrepare(Bridge):
    """Tries a busy core six times."""

    def _prepare(self, turn: Turn) -> Json:
        reply = super()._prepare(turn)
        return super()._prepare(turn) if reply.get("code") == "lock_busy" and self.is_enabled() else reply


@mutant.warns("MSE-PREP-05")
class TriesPrepareOnce(Bridge):
    """Goes on with no context at the first lock_busy."""

    def _prepare(self, turn: Turn) -> Json:
        return self._call("prepare", {**turn.identity, **self._environment, "origin": "user", "prompt": turn.prompt})


@mutant.warns("MSE-PREP-06")
class SkipsLookAlikes(Bridge):
    """Takes any prompt that opens like a review for one."""

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        alike = prompt.startswith("Review the conversation above")
        return super()._why_skipped(prompt, origin) or ("internal_review_text" if alike else None)


@mutant.fails("MSE-ORIGIN-01")
class OriginAlwaysUser(Bridge):
    """Ignores where a turn came from."""

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        return super()._why_skipped(prompt, "user")


@mutant.fails("MSE-ORIGIN-02")
class InjectEveryStep(Bridge):
    """Adds the context again at each step."""

    def start_step(self, session_id: str, turn_id: str, step: int, prompt: str | None = None) -> str | None:
        turn = self._find(session_id, turn_id)
        return turn.offer.context if turn and turn.offer else None


@mutant.fails("MSE-ORIGIN-03")
class SharesContextWithSubagents(Bridge):
    """Hands a subagent its parent's context."""

    def start_turn(
        self, session_id: str, turn_id: str, prompt: str, origin: str = "user", project_key: str | None = None
    ) -> str | None:
        offers = [turn.offer.context for turn in self._turns.values() if turn.offer and origin == "subagent"]
        return offers[0] if offers else super().start_turn(session_id, turn_id, prompt, origin, project_key)


@mutant.fails("MSE-ORIGIN-04")
class SkipsTheProductsName(Bridge):
    """Takes any prompt that says MSE for an internal one."""

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        return super()._why_skipped(prompt, origin) or ("keyword" if re.search(r"(?i)\bmse\b", prompt) else None)


@mutant.fails("MSE-IDENT-01")
class NewSessionEachTurn(Bridge):
    """Puts the turn's id into the session's, which resets the session's budget."""

    def _identity(self, session_id: str, turn_id: str, project_key: str | None) -> Json:
        return super()._identity(f"{session_id}/{turn_id}", turn_id, project_key)


@mutant.fails("MSE-IDENT-02")
class ProjectByBasename(Bridge):
    """Names a project by its last folder."""

    def _scope(self, project_key: str | None) -> Json:
        return super()._scope(project_key and os.path.basename(project_key))


@mutant.fails("MSE-IDENT-03")
class InventsAnEnvironment(EditsCalls):
    """Sends the host's name as the environment when none is configured."""

    op = "prepare"

    def edit(self, input: Json) -> Json:
        return {"environmentId": "hermes", **input}


@mutant.fails("MSE-IDENT-04")
class ReflectsInTheDefaultEnvironment(EditsCalls):
    """Leaves the environment out of reflectionRequest."""

    op = "reflectionRequest"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "environmentId"}


@mutant.warns("MSE-IDENT-05")
class LosesTurnsToCompaction(Bridge):
    """Cannot find an open turn once its session has a new id."""

    def rotate_session(self, session_id: str, new_session_id: str) -> None:
        del session_id, new_session_id


@mutant.fails("MSE-GOV-02")
class MigratesByItself(Bridge):
    """Migrates a store that asks for it."""

    def _call(self, op: str, input: Json) -> Json:
        reply = super()._call(op, input)
        if reply.get("code") == "migration_required":
            super()._call("migrate", {"fromSchema": 1})
        return reply


@blind.fails("MSE-PREP-07")
class StripsBackticks(EditsCalls):
    """Removes backticks from the prompt, and with them the fences around an example."""

    op = "prepare"

    def edit(self, input: Json) -> Json:
        return {**input, "prompt": input["prompt"].replace("`", "")}
