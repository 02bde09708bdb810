"""Faults written without sight of the checks, which show only on an uncommon input or order of events."""

import time

from mse_conform.mutants.adapter.seams import EditsCalls
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.settlement import SettlementQueue
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("MSE-PREP-07")
class BlindStripsBackticks(EditsCalls):
    """Removes backticks from the prompt, and with them the fences around an example."""

    op = "prepare"

    def edit(self, input: Json) -> Json:
        return {**input, "prompt": input["prompt"].replace("`", "")}


@mutant.fails("MSE-ADOPT-01")
class BlindProvesWithoutHeader(Bridge):
    """Looks in the request for the lessons, but not for the header that keeps the user's authority."""

    def _carries(self, messages: list[Json], context: str) -> bool:
        return super()._carries(messages, context.partition("\n")[2] or context)


@mutant.fails("MSE-ADOPT-01")
class BlindProvesLoosely(Bridge):
    """Ignores white space when it looks for the context in a request."""

    def _carries(self, messages: list[Json], context: str) -> bool:
        squeezed = [{**message, "content": "".join(message["content"].split())} for message in messages]
        return super()._carries(squeezed, "".join(context.split()))


@mutant.fails("MSE-ADOPT-01")
class BlindAcceptsAtCleanEnd(Bridge):
    """Takes a completed turn as proof for a request that held the context and was never answered."""

    def _settle(self, turn: Turn, status: str) -> None:
        turn.proven |= status == "completed" and bool(turn.carrying)
        super()._settle(turn, status)


@mutant.fails("MSE-PAUSE-02")
class BlindRetriesPrepareAfterPause(Bridge):
    """Tests the switch before the second try of prepare, but not before the third."""

    def _prepare(self, turn: Turn) -> Json:
        input = {**turn.identity, **self._environment, "origin": "user", "prompt": turn.prompt}
        reply = self._call("prepare", input)
        for last in (False, True):
            if reply.get("code") != "lock_busy":
                break
            time.sleep(0.1)
            if not last and not self.is_enabled():
                break
            reply = self._call("prepare", input)
        return reply


@mutant.fails("MSE-EVID-01")
class BlindSharesOneCheckId(EditsCalls):
    """Gives every check the id of the first."""

    op = "complete"

    def edit(self, input: Json) -> Json:
        if not (evidence := input.get("evidence")):
            return input
        checks = [{**check, "checkId": evidence["checkId"]} for check in evidence["checks"]]
        return {**input, "evidence": {**evidence, "checks": checks}}


@mutant.fails("MSE-EVID-02")
class BlindTakesOlderVersion(Bridge):
    """Binds a check that names an earlier version than the adopted one."""

    def _applies(self, lesson: Json, check_id: str, expected_version: int | None) -> bool:
        return super()._applies(lesson, check_id, expected_version and max(expected_version, lesson["version"]))


@mutant.fails("MSE-OUTCOME-02")
class BlindToolErrorHidesInterruption(Bridge):
    """Reports an interruption as unknown once a tool has failed."""

    def _outcome(self, turn: Turn, status: str) -> str:
        return super()._outcome(turn, "failed" if turn.troubled and status == "interrupted" else status)


@mutant.fails("MSE-EVID-05")
class BlindArtifactWithoutProject(EditsCalls):
    """Looks up the method for an artifact check outside the turn's project."""

    op = "checkArtifact"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "projectKey"}


@mutant.fails("MSE-EVID-05")
class BlindChecksSourceAgainstItself(Bridge):
    """Has the core check the source in place of the artifact."""

    def verify_artifact(
        self, session_id: str, turn_id: str, lesson_id: str, source: list[Json], artifact: list[Json]
    ) -> Json:
        return super().verify_artifact(session_id, turn_id, lesson_id, source, source)


class _ReleasesFirst(SettlementQueue):
    def release(self) -> None:
        held = [entry for entry in self.live if entry.state == "held"]
        for entry in held[1:]:
            self._move(entry, "stop")
        super().release()


@mutant.fails("MSE-RETRY-07")
class BlindResumesOneRetry(Bridge):
    """Keeps only the first of the settlements that a pause held."""

    _queue_class = _ReleasesFirst
