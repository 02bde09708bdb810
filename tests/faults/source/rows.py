"""Faults of a source. Each is the reference but for one thing."""

import time
from functools import cached_property

from mse_conform.mutants.registry import Mutants
from mse_conform.mutants.source.rows import Amending, Standalone
from mse_conform.mutants.task_adapter.effects import ask_the_model
from mse_conform.suites.harness2.source.reference import Mirror
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("H2-SOURCE-02")
class NeedsAResult(Amending):
    """Raises for a job that has no result yet."""

    def amend(self, row: Json) -> Json:
        return {"eligible": row["result"]["eligible"]}


@mutant.fails("H2-SOURCE-03")
class CacheBeforeTheCheck(Mirror):
    """Answers from a one-second cache before it looks at the session."""

    cached: tuple[float, list[Json]] = (0, [])

    def snapshot(self, session_id: str) -> list[Json]:
        if not self.cached[1] or time.time() - self.cached[0] > 1:
            self.cached = (time.time(), super().snapshot(session_id))
        return self.cached[1]


@mutant.fails("H2-SOURCE-04")
class StartsOnRead(Standalone):
    """Sets its own job going when someone looks."""

    def snapshot(self, session_id: str) -> list[Json]:
        rows = super().snapshot(session_id)
        self.rows[0].update(status="running", phase="probe")
        return rows


@mutant.fails("H2-SOURCE-04")
class AsksForASummary(Mirror):
    """Has a model sum the jobs up."""

    def snapshot(self, session_id: str) -> list[Json]:
        ask_the_model()
        return super().snapshot(session_id)


@mutant.fails("H2-SOURCE-07")
class ReadsOnce(Mirror):
    """Shows the engine as it was at the first read."""

    first: list[Json] | None = None

    def snapshot(self, session_id: str) -> list[Json]:
        self.first = self.first or super().snapshot(self.session_id)
        return self.first if session_id == self.session_id else []


@mutant.fails("H2-SOURCE-07")
class UnknownIsRunning(Amending):
    """Shows a job that the engine has lost sight of as running."""

    def amend(self, row: Json) -> Json:
        return {"status": row["status"].replace("unknown", "running")}


@mutant.fails("H2-SOURCE-08")
class KeepsTheFirstVerdict(Amending):
    """Never reads the result of a completed job again."""

    @cached_property
    def results(self) -> Json:
        return {}

    def amend(self, row: Json) -> Json:
        return {"result": self.results.setdefault(row["id"], row["result"])} if row["result"] else {}


@blind.fails("H2-SOURCE-03")
class OwnsItsSubsessions(Mirror):
    """Serves any session whose id starts with its own."""

    def snapshot(self, session_id: str) -> list[Json]:
        return super().snapshot(self.session_id) if str(session_id).startswith(self.session_id) else []


@blind.fails("H2-SOURCE-06")
class NeverForgetsAJob(Mirror):
    """Goes on showing a job that is no longer configured."""

    seen: dict[str, Json] | None = None

    def snapshot(self, session_id: str) -> list[Json]:
        if session_id != self.session_id:
            return []
        self.seen = (self.seen or {}) | {row["id"]: row for row in super().snapshot(session_id)}
        return list(self.seen.values())
