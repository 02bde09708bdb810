"""The attempts of a case, and what history allows each of them."""

from dataclasses import dataclass
from functools import cached_property

from mse_conform.runner.trace import Exchange, Kind, Trace
from mse_conform.suites.harness2.experiment_runner.model.admission import Refusal
from mse_conform.suites.harness2.experiment_runner.model.attempt import Attempt
from mse_conform.suites.harness2.experiment_runner.model.lab import LabState, lab_states
from mse_conform.suites.harness2.experiment_runner.model.obstacles import Obstacle, obstacle_in

_UNRESOLVED = ("needs-reconciliation", "locked", "busy")


@dataclass(frozen=True)
class View:
    trace: Trace
    attempts: list[Attempt]
    labs: dict[Exchange, LabState]

    @property
    def looks(self) -> list[Exchange]:
        return self.trace.named("snapshot", "lab.snapshot")

    @cached_property
    def fresh(self) -> dict[Attempt, Obstacle | None]:
        """The attempts that had to start, each with what had to end it early."""
        clear = (attempt for attempt in self.attempts if not self.objection(attempt) and not attempt.original)
        return {
            attempt: obstacle_in(attempt)
            for attempt in clear
            if not attempt.beside and not any(map(self._left_traces, attempt.earlier))
        }

    @property
    def completed(self) -> list[Attempt]:
        """The attempts that did the work for their result."""
        return [attempt for attempt in self.attempts if attempt.result and not attempt.original]

    def objection(self, attempt: Attempt) -> Refusal | None:
        """Why the attempt is refused, whatever has run before."""
        if attempt.run in self.labs and (code := self.labs[attempt.run].refusal(attempt.run)):
            return Refusal(f"the lab's answer is {code}", (code,))
        return attempt.objection

    def conflict(self, attempt: Attempt) -> Refusal | None:
        """Why the attempt is refused in view of what has run before."""
        first = attempt.original
        if attempt.beside and not any("twin" in other.run.params for other in (attempt, *attempt.beside)):
            return Refusal("the runner is busy", ("busy",))
        if first is None:
            return None
        if first in attempt.beside:
            return Refusal("another runner holds the job", ("locked",))
        if self.between("damage", first, attempt.run):
            return Refusal("the job's files are damaged", _UNRESOLVED)
        if first.death:
            return Refusal("the job's runner was killed", _UNRESOLVED)
        if not first.result:
            return Refusal("the job did not complete", ("needs-reconciliation",))
        if (first.job, *identity(first.start)) != (attempt.job, *identity(attempt.start)):
            return Refusal("the id was run with another job, model or adapter version", ("needs-reconciliation",))
        return None

    def between(self, method: str, attempt: Attempt, later: Exchange) -> list[Exchange]:
        return [found for found in self.trace.named(method) if attempt.run.began < found.began < later.began]

    def _left_traces(self, attempt: Attempt) -> bool:
        """An attempt that did no work may still have written something, if it got as far as starting."""
        obstacle = None if self.objection(attempt) or attempt.beside else obstacle_in(attempt)
        return bool(attempt.death or (obstacle and obstacle.codes != ("recall-failed",)))


def identity(start: Exchange) -> tuple[str, str]:
    return start.params["model"]["id"], start.params["adapter"]["version"]


def view(trace: Trace) -> View:
    attempts: list[Attempt] = []
    start = trace.exchanges[0]
    for exchange in trace.exchanges:
        live = [attempt for attempt in attempts if attempt.is_live(exchange)]
        if exchange.method == "start":
            start = exchange
            for attempt in live:
                attempt.death = exchange
        elif exchange.method in ("run", "lab.run"):
            attempt = Attempt(exchange, start, [], live)
            attempt.earlier = [other for other in attempts if other.key == attempt.key]
            attempts.append(attempt)
        elif exchange.method in ("cancel", "lab.close"):
            for attempt in live:
                attempt.cancel = attempt.cancel or exchange
        elif exchange.kind is Kind.CALL and exchange.method != "source.snapshot" and attempts:
            # What comes after a run has ended is still its doing.
            (live or attempts)[-1].calls.append(exchange)
    return View(trace, attempts, lab_states(trace))
