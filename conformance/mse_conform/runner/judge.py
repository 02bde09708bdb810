"""Putting one trace through a role's checks."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from mse_conform.runner.case import Case
from mse_conform.runner.checks import Observation
from mse_conform.runner.expectations import expectations
from mse_conform.runner.suite import Suite
from mse_conform.runner.trace import Trace


@dataclass
class Judgement:
    exercised: Counter[str] = field(default_factory=Counter)
    broken: dict[str, list[Observation]] = field(default_factory=dict)
    marks: set[str] = field(default_factory=set)
    waived: Counter[str] = field(default_factory=Counter)


def judge(suite: Suite, trace: Trace, scope: Collection[str], case: Case | None = None) -> Judgement:
    view = suite.view(trace)
    judgement = Judgement(marks=set(suite.coverage(view) if suite.coverage else ()))

    def observations() -> Iterator[tuple[str, Observation]]:
        for requirement, check in suite.checks:
            if requirement in scope:
                yield from ((requirement, observation) for observation in check(view))
        if case is not None:
            yield from (cited for cited in expectations(case, trace) if cited[0] in scope)

    for requirement, observation in observations():
        if observation.waiver:
            judgement.waived[observation.waiver] += 1
            continue
        judgement.exercised[requirement] += 1
        if not observation.held:
            judgement.broken.setdefault(requirement, []).append(observation)
    return judgement
