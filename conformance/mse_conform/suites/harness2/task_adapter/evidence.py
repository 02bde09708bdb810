"""Evidence for `compare`, made from real receipts.

The kit does not know which way a metric improves. So it moves the metrics until the gate passes, then spoils that
evidence in one place. A gate that still passes has ignored what was spoilt.
"""

import copy
from collections.abc import Callable, Iterator

from mse_conform.suites.harness2.reading import is_number
from mse_ref.spec import Json

_MOVES: tuple[Callable[[float], float], ...] = (
    lambda value: 0,
    lambda value: 1,
    lambda value: value - 1,
    lambda value: value + 1,
    lambda value: value / 2,
    lambda value: value * 2 + 100,
)


def assemble(cases: list[Json], baseline: list[Json], candidate: list[Json]) -> Json:
    """The lists hold a summary for each case, the training case first."""
    train, *holdout = ({"baseline": old, "candidate": new} for old, new in zip(baseline, candidate, strict=True))
    return {
        "train": train,
        "holdout": [{"caseId": case["id"], **pair} for case, pair in zip(cases[1:], holdout, strict=True)],
    }


def pairs(evidence: Json) -> list[Json]:
    return [evidence["train"], *evidence["holdout"]]


def metric_names(evidence: Json) -> list[str]:
    return list(dict.fromkeys(name for pair in pairs(evidence) for name in pair["candidate"]["metrics"]))


def variations(evidence: Json) -> Iterator[Json]:
    """The evidence with every trial a success, and one side's metrics moved: one metric, then all."""
    names = metric_names(evidence)
    for side in ("candidate", "baseline"):
        for moved in (*([name] for name in names), names):
            for move in _MOVES:
                varied = copy.deepcopy(evidence)
                for pair in pairs(varied):
                    for trial in (pair["baseline"], pair["candidate"]):
                        known = {name: value if is_number(value) else 1 for name, value in trial["metrics"].items()}
                        trial.update(outcome="success", metrics=known)
                    metrics = pair[side]["metrics"]
                    metrics.update({name: move(metrics[name]) for name in moved if name in metrics})
                yield varied


def spoilt(evidence: Json, how: str, side: str, where: str, metric: str | None = None) -> Json:
    """`level` gives one side the other's metrics. With `metric`, it and `null` touch that one alone."""
    evidence = copy.deepcopy(evidence)
    if where == "extra-holdout":
        extra = copy.deepcopy(evidence["holdout"][-1])
        for part in (extra, extra["baseline"], extra["candidate"]):
            part["caseId"] = "mse-extra"
        evidence["holdout"].append(extra)
    places = {"all": pairs(evidence), "train": [evidence["train"]], "holdout": evidence["holdout"]}
    for pair in places.get(where, evidence["holdout"][-1:]):
        if how == "swapped":
            pair["baseline"]["metrics"], pair["candidate"]["metrics"] = (
                pair["candidate"]["metrics"],
                pair["baseline"]["metrics"],
            )
        elif how in ("null", "level"):
            other = {} if how == "null" else pair["baseline" if side == "candidate" else "candidate"]["metrics"]
            metrics = pair[side]["metrics"]
            metrics.update({name: other.get(name) for name in metrics if metric in (None, name)})
        else:
            pair[side]["outcome"] = how
    return evidence
