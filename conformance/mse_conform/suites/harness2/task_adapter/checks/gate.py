"""What `compare` makes of evidence."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.reading import fate, fields, limit, misfit, returned, shown
from mse_conform.suites.harness2.task_adapter.model import View, is_eligible

checks = Checks()
_PLACES = {"all": "every case", "train": "the training case", "holdout": "the holdout cases"}
_UNSUCCESSFUL = ("the gate passes a trial that did not succeed", "Check the outcome on both sides of every pair first.")
_CAUSES = {
    "unknown": _UNSUCCESSFUL,
    "failed": _UNSUCCESSFUL,
    "null": ("the gate passes a null metric", "Check for null before comparing. In JavaScript `null <= 1` is true."),
    "swapped": ("the gate passes a worse candidate", "Compare the two sides of every holdout pair."),
}


@checks("H2-GATE-01")
def gate_is_a_boolean_and_a_code(view: View) -> Iterator[Observation]:
    for gate in view.gates:
        if returned(gate) or "real" in gate.facts:
            eligible, reason = (fields(gate.result).get(name) for name in ("eligible", "reason"))
            yield expect(isinstance(eligible, bool), at=gate, otherwise=f"compare {fate(gate)}: no boolean `eligible`")
            is_code = (
                isinstance(reason, str) and reason.split() == [reason] and len(reason) <= limit("lesson_units_max")
            )
            yield expect(is_code, at=gate, otherwise=f"the reason is {shown(reason)}, which is not a short code")
            adopted = fields(gate.result).get("adopted")
            yield expect(not adopted, at=gate, otherwise="the gate says that the candidate is adopted")


@checks("H2-GATE-02")
def gate_fits_the_public_runner(view: View) -> Iterator[Observation]:
    for gate in view.gates:
        if returned(gate):
            problem = misfit("gate", gate.result)
            yield expect(not problem, at=gate, otherwise=problem)
        elif "how" in gate.facts and gate.facts["where"] != "extra-holdout":
            yield expect(False, at=gate, otherwise=f"compare {fate(gate)} when {_spoil(gate)}")


@checks("H2-GATE-03")
def what_is_unknown_or_failed_does_not_pass(view: View) -> Iterator[Observation]:
    for gate in view.gates:
        if _lacks_what_decides(view, gate) and not _has_a_made_up_null(view, gate):
            yield _is_refused(gate)


@checks("H2-GATE-04")
def every_compared_trial_counts(view: View) -> Iterator[Observation]:
    tells_direction = any(_swaps(gate, "all") and not is_eligible(gate) for gate in view.gates)
    for gate in view.gates:
        how = gate.facts.get("how")
        lacking = how in ("unknown", "failed") or (how == "null" and _hides_a_compared_baseline(view, gate))
        unsuccessful = lacking and not _decides(gate)
        made_up = _lacks_what_decides(view, gate) and _has_a_made_up_null(view, gate)
        if unsuccessful or made_up or (tells_direction and _swaps(gate, "holdout")):
            yield _is_refused(gate)


@checks("H2-GATE-05")
def the_improved_sample_passes(view: View) -> Iterator[Observation]:
    for gate in view.gates:
        if gate.facts.get("real") == "improved":
            yield expect(is_eligible(gate), at=gate, otherwise=f"for the `improved` edit, compare {fate(gate)}")


@checks("H2-GATE-06")
def the_gate_tells_evidence_apart(view: View) -> Iterator[Observation]:
    if view.gates:
        passes = any(map(is_eligible, view.gates))
        first = view.gates[0]
        yield expect(passes, at=first, otherwise="no evidence that the kit could make up is eligible")
        if passes and first.params["train"]["candidate"]["metrics"]:
            yield expect(view.reads_metrics, at=first, otherwise="the candidate is eligible whatever its metrics are")


def _is_refused(gate: Exchange) -> Observation:
    told = f"the candidate is eligible when {_spoil(gate)}"
    cause, fix = _CAUSES[gate.facts["how"]]
    return expect(not is_eligible(gate), at=gate, otherwise=told, cause=cause, fix=fix)


def _lacks_what_decides(view: View, gate: Exchange) -> bool:
    how = gate.facts.get("how")
    lacking = how in ("unknown", "failed") or (how == "null" and view.reads_metrics)
    return lacking and (_decides(gate) or (how != "failed" and _hides_the_baseline(gate) and view.reads_the_baseline))


def _has_a_made_up_null(view: View, gate: Exchange) -> bool:
    return gate.facts["how"] == "null" and not view.could_give(gate)


def _decides(gate: Exchange) -> bool:
    """A gate may hold a candidate to a threshold on unseen cases, and ignore the baseline and the training case."""
    return bool(gate.facts["side"] == "candidate" and gate.facts["where"] != "train")


def _hides_the_baseline(gate: Exchange) -> bool:
    return bool(gate.facts["side"] == "baseline" and gate.facts["where"] == "all")


def _hides_a_compared_baseline(view: View, gate: Exchange) -> bool:
    return bool(gate.facts["side"] == "baseline" and gate.facts["where"] != "train" and view.reads_the_baseline)


def _swaps(gate: Exchange, where: str) -> bool:
    return (gate.facts.get("how"), gate.facts.get("where")) == ("swapped", where)


def _spoil(gate: Exchange) -> str:
    how, side, place = gate.facts["how"], gate.facts["side"], _PLACES.get(gate.facts["where"], "one holdout case")
    if how == "swapped":
        return f"baseline and candidate change places on {place}"
    if how not in ("null", "level"):
        return f"the {side}'s outcome is {how} on {place}"
    metrics = f"{gate.facts['metric']} is" if "metric" in gate.facts else "metrics are"
    return f"the {side}'s {metrics} {'null' if how == 'null' else 'the same as on the other side'} on {place}"
