"""A trace as the reads of a source, beside the engine's jobs at each time."""

from dataclasses import dataclass
from typing import Any

from mse_conform.runner.trace import Exchange, Trace
from mse_conform.suites.harness2.reading import fields, items, limit
from mse_ref.spec import Json

PRIVATE = "mse-private-task"
OUTDATED = "the rows show the jobs as they once were"
"""The one cause of a wrong status, verdict or job that was right earlier."""


@dataclass(frozen=True)
class View:
    trace: Trace
    start: Exchange
    reads: list[Exchange]

    @property
    def sample(self) -> Json:
        return fields(self.start.facts, "sample")

    @property
    def own_reads(self) -> list[Exchange]:
        return [read for read in self.reads if read.facts["session"] == "own"]

    @property
    def rows(self) -> list[tuple[Exchange, Json]]:
        return [(read, row) for read in self.reads for row in map(fields, items(read.result)) if row]

    def recent_jobs(self, read: Exchange) -> list[Json]:
        """Every state that the engine's jobs were in during the stale_after_ms before a read."""
        states = [state for state in self.trace.named("start", "engine") if state.began < read.began]
        oldest = sum(state.at < read.at - limit("stale_after_ms") for state in states[1:])
        return [job for state in states[oldest:] for job in state.params["jobs"]]

    def history(self, read: Exchange, row_id: Any) -> list[Json]:
        """Every state that the job of this row was in before a read."""
        states = (state for state in self.trace.named("start", "engine") if state.began < read.began)
        return [job for state in states for job in state.params["jobs"] if names(row_id, job["id"])]

    def behind(self, read: Exchange, row: Json) -> list[Json]:
        """The recent states of the job that a row stands for."""
        return [job for job in self.recent_jobs(read) if names(row.get("id"), job["id"])]


def names(row_id: Any, job_id: str) -> bool:
    """A source may add its own name to a job's id."""
    return isinstance(row_id, str) and job_id in row_id


def view(trace: Trace) -> View:
    return View(trace, trace.named("start")[0], trace.named("snapshot"))
