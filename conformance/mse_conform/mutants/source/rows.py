"""Faults of a source. Each is the reference but for one thing."""

import time
from pathlib import Path
from typing import Any

from mse_conform.mutants.registry import Mutants
from mse_conform.suites.harness2.source.reference import Mirror
from mse_ref.spec import Json

mutant = Mutants()


class Amending(Mirror):
    def amend(self, row: Json) -> Json:
        raise NotImplementedError

    def snapshot(self, session_id: str) -> list[Json]:
        return [row | self.amend(row) for row in super().snapshot(session_id)]


class Standalone:
    """A source with jobs of its own, and a sample that names them."""

    id = "standalone"

    def __init__(self) -> None:
        self.rows = [{"id": "nightly", "status": "not-started", "phase": "preparing", "updatedAt": None}]

    def sample(self) -> Json:
        return {"sessionId": "owner", "jobs": ["nightly"]}

    def snapshot(self, session_id: str) -> list[Json]:
        return [dict(row) for row in self.rows] if session_id == "owner" else []


@mutant.passes()
class FillsItsCacheLate(Standalone):
    """Has jobs of its own, and knows nothing of them at the first read."""

    warm = False

    def snapshot(self, session_id: str) -> list[Json]:
        warm, self.warm = self.warm, True
        return super().snapshot(session_id) if warm else []


@mutant.passes()
class PrefixesAndAges(Amending):
    """Puts its name before each id, and shows a job that has gone quiet as unknown."""

    def amend(self, row: Json) -> Json:
        quiet = row["status"] == "running" and time.time() * 1000 - row["updatedAt"] > 10_000
        return {"id": f"mirror:{row['id']}", "status": "unknown" if quiet else row["status"], "adopted": False}


@mutant.fails("H2-SOURCE-01")
class Nameless(Standalone):
    """Has an empty id."""

    id = ""


@mutant.fails("H2-SOURCE-02")
class DoesNothing(Standalone):
    """Has no rows for anyone."""

    def snapshot(self, session_id: str) -> list[Json]:
        return []


@mutant.fails("H2-SOURCE-03")
class ServesEveryone(Mirror):
    """Ignores the session."""

    def snapshot(self, session_id: str) -> list[Json]:
        return super().snapshot(self.session_id)


@mutant.fails("H2-SOURCE-04")
class StartsWhatIsWaiting(Amending):
    """Runs a job that has not started."""

    def amend(self, row: Json) -> Json:
        engine: Any = self.monitor
        if row["status"] == "not-started":
            engine.run(row["id"])
        return {}


@mutant.warns("H2-SOURCE-05")
class KeepsALog(Mirror):
    """Writes a file at each read."""

    def snapshot(self, session_id: str) -> list[Json]:
        with (Path.home() / "reads.log").open("a") as log:
            print("read", file=log)
        return super().snapshot(session_id)


@mutant.fails("H2-SOURCE-06")
class SuggestsAJob(Standalone):
    """Adds a job that nobody configured."""

    def snapshot(self, session_id: str) -> list[Json]:
        return [row | {"id": name} for row in super().snapshot(session_id) for name in (row["id"], "suggested")]


@mutant.fails("H2-SOURCE-07")
class StampsTheRead(Amending):
    """Gives every row the time of the read."""

    def amend(self, row: Json) -> Json:
        return {"updatedAt": round(time.time() * 1000)}


@mutant.fails("H2-SOURCE-08")
class CompletedIsEligible(Amending):
    """Calls every completed job eligible."""

    def amend(self, row: Json) -> Json:
        return {"result": row["result"] and row["result"] | {"eligible": True}}


@mutant.fails("H2-SOURCE-09")
class AdoptedMirrorsEligible(Amending):
    """Reports an eligible job as adopted."""

    def amend(self, row: Json) -> Json:
        return {"result": row["result"] and row["result"] | {"adopted": row["result"]["eligible"]}}


@mutant.warns("H2-SOURCE-10")
class OwnWords(Amending):
    """Says done for completed."""

    def amend(self, row: Json) -> Json:
        return {"status": row["status"].replace("completed", "done")}


@mutant.warns("H2-SOURCE-12")
class SpreadsTheJob(Mirror):
    """Returns the engine's jobs whole."""

    def snapshot(self, session_id: str) -> list[Json]:
        return list(self.monitor.snapshot(session_id)["jobs"]) if session_id == self.session_id else []
