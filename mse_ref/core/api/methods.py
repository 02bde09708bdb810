"""The calls that evaluate methods and put registered ones to work."""

from collections.abc import Callable, Mapping, Sequence
from threading import Event
from typing import Any, TypeVar

from mse_ref.core import library
from mse_ref.core.api.conversion import Calls, from_wire, to_wire
from mse_ref.core.api.results import (
    ArtifactReport,
    Case,
    Evaluation,
    Guarded,
    Repair,
    Row,
    Run,
    RunResult,
    Ticket,
    Trial,
)
from mse_ref.core.errors import MseError
from mse_ref.spec import Json

T = TypeVar("T")


class MethodCalls(Calls):
    def evaluate(
        self,
        lesson_id: str,
        *,
        expected_version: int,
        suite_id: str,
        trials: Sequence[Trial],
        event_id: str | None = None,
        policy: Mapping[str, float] | None = None,
        ticket: str | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Evaluation:
        """Judge a method by paired trials that you ran. `policy` can only tighten the gate: `{"minPairs": 30}`."""
        event_id = self._core.ids() if event_id is None else event_id
        return self._ask(Evaluation, "evaluate", locals())

    def evaluate_registered(
        self,
        lesson_id: str,
        *,
        event_id: str | None = None,
        expected_version: int | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Evaluation:
        """Judge a registered method by its built-in suite."""
        return self._ask(Evaluation, "evaluateRegistered", locals())

    def request_evaluation(
        self,
        lesson_id: str,
        *,
        expected_version: int,
        suite_id: str,
        cases: Sequence[Case],
        max_tokens: int,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Ticket:
        """Prepay the tokens of a job that you will run yourself, and settle with `evaluate`."""
        return self._ask(Ticket, "evaluationRequest", locals())

    def cancel_evaluation(self, ticket: str) -> None:
        """Give up a job. Its tokens are not refunded."""
        self.call("evaluationCancel", to_wire(locals()))

    def run_evaluation(
        self,
        lesson_id: str,
        runner: Callable[[Run], RunResult],
        *,
        expected_version: int,
        suite_id: str,
        cases: Sequence[Case],
        max_tokens: int,
        policy: Mapping[str, float] | None = None,
        signal: Event | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Evaluation | None:
        """Prepay a job, run both arms of each case in turn, and judge them. None if the budget allows no job.

        `runner` is called on another thread, so that the deadline and `signal` hold even when it hangs.
        """
        request = to_wire(locals(), "runner", "signal")

        def run_arm(run: Json) -> Json:
            sample = cases[request["cases"].index(run["sample"])]
            facts = {"arm": run["arm"], "instruction": run["instruction"], "signal": run["signal"]}
            result = runner(Run(sample=sample, max_tokens=run["maxTokens"], **facts))
            if not isinstance(result, RunResult):
                raise MseError("invalid_runner_result", "the runner must return a RunResult")
            return to_wire(vars(result))

        reply = library.run_evaluation(self.call, request, run_arm, signal, clock=self._core.clock)
        return None if "skipped" in reply else from_wire(Evaluation, reply)

    def check_artifact(
        self,
        lesson_id: str,
        *,
        source: Sequence[Row],
        artifact: Sequence[Row],
        expected_version: int | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> ArtifactReport:
        """Check rows against their source with a validated registered method. No value is stored or reported."""
        return self._ask(ArtifactReport, "checkArtifact", locals())

    def apply_method(self, method_id: str, *, source: Sequence[Row], artifact: Sequence[Row]) -> Repair:
        """The artifact as a registered method would have it. Nothing is read or written."""
        return self._ask(Repair, "applyMethod", locals())

    def guarded_action(
        self,
        lesson_id: str,
        action: Callable[[list[Row]], T],
        *,
        source: Sequence[Row],
        artifact: Sequence[Row],
        repair: bool = False,
        signal: Event | None = None,
        expected_version: int | None = None,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Guarded[T]:
        """Run `action(rows)` only after they pass the method's check. With `repair`, failing rows are mended first."""
        request = to_wire(locals(), "action", "signal")
        reply = library.guarded_action(self.call, request, lambda rows, _: action(rows), signal)
        guarded: Guarded[Any] = from_wire(Guarded, reply)
        return guarded
