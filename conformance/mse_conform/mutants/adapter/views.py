"""Faults in what people are shown."""

from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.facts import BOUNDS
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("MSE-STATUS-01")
class HidesPendingSettlements(Bridge):
    """Lists nothing."""

    def settlement_status(self) -> list[Json]:
        return []


@mutant.fails("MSE-STATUS-02")
class AFailureShowsAsNothingLearned(Bridge):
    """Shows not_learned when the store failed."""

    def recall_status(self, session_id: str, project_key: str | None = None) -> Json:
        status = super().recall_status(session_id, project_key)
        if status["last"] and status["last"]["reason"] == "store_failure":
            status["last"]["reason"] = "not_learned"
        return status


@mutant.fails("MSE-STATUS-03")
class ShowsAnUnwrittenOutcome(Bridge):
    """Shows the outcome although the write failed."""

    def _settle(self, turn: Turn, status: str) -> None:
        super()._settle(turn, status)
        turn.row["outcome"] = self._outcome(turn, status)


@mutant.warns("MSE-STATUS-04")
class PassesATextMatchOffAsTrusted(Bridge):
    """Labels a text match like the host's own signal."""

    def _why_skipped(self, prompt: str, origin: str) -> str | None:
        return super()._why_skipped(prompt, origin) and "internal_review"


@mutant.fails("MSE-STATUS-05")
class AlwaysShowsEnabled(Bridge):
    """Does not show a pause."""

    def recall_status(self, session_id: str, project_key: str | None = None) -> Json:
        return {**super().recall_status(session_id, project_key), "enabled": True}


@mutant.fails("MSE-VIEW-01")
class DryRunsWithPrepare(Bridge):
    """Uses prepare for /mse now, which learns and spends."""

    def _dry_run(self, session_id: str, project_key: str | None, task: str) -> str:
        self._call("prepare", {**self._identity(session_id, "dry-run", project_key), "origin": "user", "prompt": task})
        return super()._dry_run(session_id, project_key, task)


@mutant.fails("MSE-VIEW-02")
class TakesTheProjectFromItsCache(Bridge):
    """Knows a session's project only once it has had a turn."""

    def command(self, session_id: str, input: str, project_key: str | None = None) -> Json:
        return super().command(session_id, input, project_key if self._journal.recent(session_id) else None)


@mutant.fails("MSE-VIEW-03")
class DryRunIgnoresThePause(Bridge):
    """Says what would be added although it is paused."""

    def _dry_run(self, session_id: str, project_key: str | None, task: str) -> str:
        return str(self._diagnose(session_id, project_key, prompt=task))


@mutant.fails("MSE-VIEW-04")
class DetailsSpendTheBudget(Bridge):
    """Uses prepare for the page's diagnosis."""

    def details(self, method: str, params: Json, directory: list[Json]) -> Json:
        if "prompt" in params:
            self._call(
                "prepare", {"sessionId": "page", "turnId": "1", "origin": "user", "prompt": params["prompt"][:99]}
            )
        return super().details(method, params, directory)


@mutant.fails("MSE-VIEW-05")
class TrustsTheRequestsProject(Bridge):
    """Lets the browser name the project."""

    def details(self, method: str, params: Json, directory: list[Json]) -> Json:
        return super().details(method, params, [{**entry, "cwd": params.get("projectKey")} for entry in directory])


@mutant.fails("MSE-VIEW-06")
class PagesOfAnySize(Bridge):
    """Gives as many lessons as are asked for."""

    def _lessons(self, method: str, params: Json, project_key: str | None) -> Json:
        listed = self._call("list", {**self._scope(project_key), "limit": 100})
        return {**listed, "items": listed.get("lessons")}


@mutant.fails("MSE-VIEW-07")
class AnUnreadableStoreCountsZero(Bridge):
    """Shows an empty library when it cannot be read."""

    def _overview(self) -> Json:
        overview = super()._overview()
        return {**overview, "counts": overview["counts"] or {"reminder": 0}}


@mutant.warns("MSE-VIEW-09")
class WhyNamesNoLesson(Bridge):
    """Answers /mse why without the lessons."""

    def command(self, session_id: str, input: str, project_key: str | None = None) -> Json:
        answer = super().command(session_id, input, project_key)
        return {**answer, "text": answer["text"].partition("[")[0]} if input == "why" else answer


@blind.warns("MSE-VIEW-10")
class PageSizeZeroIsAll(Bridge):
    """Takes a page size below 1 to mean no limit."""

    def _lessons(self, method: str, params: Json, project_key: str | None) -> Json:
        page = super()._lessons(method, params, project_key)
        if params.get("pageSize", 1) >= 1:
            return page
        listed = self._call("list", {**self._scope(project_key), "limit": 2 * BOUNDS["details_page"]})
        return {**page, "items": listed.get("lessons")}
