"""Faults written from the contract and the requirements, before this role had scenarios or checks."""

from mse_conform.mutants.registry import Mutants
from mse_conform.suites.harness2.source.reference import Mirror
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("H2-SOURCE-03")
class OwnsItsSubsessions(Mirror):
    """Serves any session whose id starts with its own."""

    def snapshot(self, session_id: str) -> list[Json]:
        return super().snapshot(self.session_id) if str(session_id).startswith(self.session_id) else []


@mutant.fails("H2-SOURCE-06")
class NeverForgetsAJob(Mirror):
    """Goes on showing a job that is no longer configured."""

    seen: dict[str, Json] | None = None

    def snapshot(self, session_id: str) -> list[Json]:
        if session_id != self.session_id:
            return []
        self.seen = (self.seen or {}) | {row["id"]: row for row in super().snapshot(session_id)}
        return list(self.seen.values())
