"""A trace as the trials and gates that a task adapter gave."""

from dataclasses import dataclass

from mse_conform.runner.trace import Exchange, Trace
from mse_conform.suites.harness2.reading import fields, returned
from mse_conform.suites.harness2.task_adapter.evidence import metric_names
from mse_ref.spec import Json

UNLISTED = "mse-unlisted-field "
"""Fills a field of a fixture that no adapter knows, and so none can have allowed as evidence."""


@dataclass(frozen=True)
class View:
    trace: Trace
    start: Exchange
    job: Json
    validations: list[Exchange]
    trials: list[Exchange]
    gates: list[Exchange]

    @property
    def hints(self) -> Json:
        return fields(self.job, "conformance")

    @property
    def receipts(self) -> list[tuple[Exchange, Json]]:
        return [(trial, receipt) for trial in self.trials if (receipt := fields(trial.result))]

    @property
    def reads_metrics(self) -> bool:
        """Whether the gate was seen to refuse evidence in which every trial succeeded."""
        sound = [gate for gate in self.gates if gate.facts.get("how") in (None, "swapped", "level")]
        return any(returned(gate) and not is_eligible(gate) and _all_succeeded(gate.params) for gate in sound)

    @property
    def reads_the_baseline(self) -> bool:
        """Whether the gate was seen to refuse a candidate only because the baseline did as well."""
        levelled = (gate for gate in self.gates if gate.facts.get("how") == "level")
        return any(gate.facts["side"] == "baseline" and returned(gate) and not is_eligible(gate) for gate in levelled)

    def could_give(self, gate: Exchange) -> bool:
        """Whether `execute` was seen to leave null, in a successful trial, each metric that the kit made null."""
        successes = [fields(receipt, "metrics") for _, receipt in self.receipts if receipt.get("outcome") == "success"]
        seen = {name for metrics in successes for name, value in metrics.items() if value is None}
        return seen.issuperset([gate.facts["metric"]] if "metric" in gate.facts else metric_names(gate.params))

    def wholes_before(self, cancelled: Exchange) -> list[Exchange]:
        """The same trial, as it went when it was left to finish."""
        return [trial for trial in self.trials if trial.step == cancelled.step and trial is not cancelled]

    def measured(self, trial: Exchange) -> Json:
        """What two trials of one input are compared by."""
        receipt, volatile = fields(trial.result), self.hints.get("volatile", ())
        metrics = {name: value for name, value in fields(receipt, "metrics").items() if name not in volatile}
        return {"outcome": receipt.get("outcome"), **metrics}


def view(trace: Trace) -> View:
    start = trace.named("start")[0]
    events = (trace.named(method) for method in ("validate", "execute", "compare"))
    return View(trace, start, start.facts["job"], *events)


def is_eligible(gate: Exchange) -> bool:
    return fields(gate.result).get("eligible") is True


def duration(trial: Exchange) -> int:
    return (trial.ended_at or trial.at) - trial.at


def is_ordinary(trial: Exchange) -> bool:
    """A trial of files and a case that the author vouched for, left to run to its end."""
    facts = trial.facts
    vouched = facts.get("edit", "none") in ("none", "reordered", "accepted", "improved")
    return vouched and facts.get("fixture", "given") == "given" and "cancel" not in facts


def _all_succeeded(evidence: Json) -> bool:
    pairs = (evidence["train"], *evidence["holdout"])
    return all(pair[side]["outcome"] == "success" for pair in pairs for side in ("baseline", "candidate"))
