"""Faults written without sight of the checks, which file something under the wrong key or keep it too long."""

import time

from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.facts import BOUNDS
from mse_ref.bridge.settlement import Settlement, SettlementQueue
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("MSE-EVID-03")
class BlindMissesWriteAfterCompaction(Bridge):
    """Looks up a tool's turn by the session id that the core knows."""

    def tool_result(self, session_id: str, turn_id: str, failed: bool = False, read_only: bool = False) -> None:
        if (turn := self._find(session_id, turn_id)) and turn.identity["sessionId"] == session_id:
            super().tool_result(session_id, turn_id, failed, read_only)


@mutant.fails("MSE-EVID-02")
class BlindTestsTheFirstLessonOnly(Bridge):
    """Binds a check to all the lessons that it names, if it fits the first."""

    def verification(
        self,
        session_id: str,
        turn_id: str,
        check_id: str,
        passed: bool,
        lesson_ids: list[str] | None = None,
        expected_version: int | None = None,
    ) -> bool:
        turn, named = self._find(session_id, turn_id), lesson_ids or []
        if not turn or not super().verification(session_id, turn_id, check_id, passed, named[:1], expected_version):
            return False
        for lesson_id in named:
            self._bind(turn, lesson_id, check_id, passed)
        return True


@mutant.fails("MSE-EVID-04")
class BlindKeysChecksByTheirId(Bridge):
    """Lets a check of one lesson replace the same check of another."""

    def _bind(self, turn: Turn, lesson_id: str, check_id: str, passed: bool) -> None:
        for other, check in list(turn.checks.items()):
            if check["checkId"] == check_id and check["passed"] != passed:
                del turn.checks[other]
        super()._bind(turn, lesson_id, check_id, passed)


@mutant.fails("MSE-RETRY-08")
class BlindClosesByPrefix(Bridge):
    """Stops the retries of every session whose id opens with the closed one's."""

    def close_session(self, session_id: str) -> None:
        with self.lock:
            super().close_session(session_id)
            self._queue.stop(lambda entry: entry.session_id.startswith(session_id))


class _MarksTheNewestRow(SettlementQueue):
    def _write(self, entry: Settlement) -> None:
        assert isinstance(self._owner, Bridge)
        entry.row = self._owner._journal._sessions.get(entry.session_id, [entry.row])[-1]
        super()._write(entry)


@mutant.fails("MSE-STATUS-03")
class BlindMarksTheNewestRow(Bridge):
    """Shows a retry's result in the session's newest row."""

    _queue_class = _MarksTheNewestRow


class _ShowsWhatExpired(SettlementQueue):
    def _move(self, entry: Settlement, event: str) -> None:
        super()._move(entry, event)
        if entry.state == "expired":
            entry.row["outcome"] = entry.payload["outcome"]


@mutant.fails("MSE-STATUS-03")
class BlindShowsAnExpiredOutcome(Bridge):
    """Shows the outcome of a settlement that expired unwritten."""

    _queue_class = _ShowsWhatExpired


@mutant.fails("MSE-VIEW-05")
class BlindRemembersVanishedSessions(Bridge):
    """Answers for any session that the host has ever listed."""

    _listed: tuple[Json, ...] = ()

    def details(self, method: str, params: Json, directory: list[Json]) -> Json:
        self._listed = (*directory, *self._listed)
        return super().details(method, params, directory if method == "sessions" else list(self._listed))


@mutant.warns("MSE-VIEW-10")
class BlindPageSizeZeroIsAll(Bridge):
    """Takes a page size below 1 to mean no limit."""

    def _lessons(self, method: str, params: Json, project_key: str | None) -> Json:
        page = super()._lessons(method, params, project_key)
        if params.get("pageSize", 1) >= 1:
            return page
        listed = self._call("list", {**self._scope(project_key), "limit": 2 * BOUNDS["details_page"]})
        return {**page, "items": listed.get("lessons")}


@mutant.fails("MSE-SETTLE-01")
class BlindSweepsOldTurns(Bridge):
    """Forgets the turns that are ten minutes old whenever another begins."""

    _began: tuple[tuple[float, Turn], ...] = ()

    def _prepare(self, turn: Turn) -> Json:
        old = [other for began, other in self._began if time.time() - began > 600]
        self._turns = {key: other for key, other in self._turns.items() if other not in old}
        self._began = (*self._began[-8:], (time.time(), turn))
        return super()._prepare(turn)


@mutant.fails("MSE-PREP-01")
class BlindCountsEveryHiccup(Bridge):
    """Asks the core no more once five turns have needed a second try, however far apart."""

    _hiccups = 0

    def _prepare(self, turn: Turn) -> Json:
        began = time.time()
        reply: Json = super()._prepare(turn) if self._hiccups < 5 else {"ok": False, "code": "lock_busy"}
        self._hiccups += reply["ok"] and time.time() > began
        return reply
