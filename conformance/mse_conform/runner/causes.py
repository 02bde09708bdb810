"""Grouping a run's breaches by what caused them.

The subject is a black box, so a cause is inferred. Breaches of one kind (see `Breach.kind`) have one cause. Two kinds
stay apart unless there is evidence that they share one, since a defect that is shown twice costs less than one that is
missed. Whatever is joined is still listed, beneath its finding. Only the set of breaches counts, and not their order.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from operator import attrgetter

from mse_conform.runner.breach import EXPECTED, Breach, Origin
from mse_conform.runner.report import Status

_MANY_METHODS = 3
_WAKE_RATIO = 10
_MOST_FINDINGS_OF_A_REQUIREMENT = 12
_by_rank = attrgetter("rank")


class Cause:
    def __init__(self, breaches: Iterable[Breach]) -> None:
        self.breaches = sorted(breaches, key=_by_rank)
        self.first = self.breaches[0]
        self.rank = self.first.rank

    @cached_property
    def examples(self) -> list[Breach]:
        """The best breach of each kind, the best of all first."""
        return [breaches[0] for breaches in _grouped(self.breaches, attrgetter("kind"))]

    @cached_property
    def cases(self) -> set[str]:
        return {breach.case for breach in self.breaches}

    @cached_property
    def moments(self) -> set[tuple[str, int]]:
        return {(breach.case, moment) for breach in self.breaches for moment in breach.moments}

    @cached_property
    def failed_at(self) -> dict[str, int]:
        """By case, the first step in which it broke a MUST. A subject that loaded wrongly may still work rightly."""
        failures = (breach for breach in self.breaches if breach.finding.status is Status.FAIL and breach.step)
        return {breach.case: breach.step for breach in sorted(failures, key=lambda breach: -breach.step)}

    def precedes(self, breach: Breach) -> bool:
        return self.failed_at.get(breach.case, math.inf) <= breach.step

    @cached_property
    def names(self) -> set[str]:
        return {breach.finding.cause for breach in self.breaches if breach.named}

    @cached_property
    def topics(self) -> set[str]:
        return {breach.finding.requirement.rpartition("-")[0] for breach in self.examples}


def causes_of(breaches: Iterable[Breach], cases: int, *, for_baseline: bool = False) -> list[Cause]:
    """Worst first. `cases` is how many were played. A baseline holds each symptom to its cases, so it may join more."""
    causes = sorted(map(Cause, _grouped(breaches, attrgetter("kind"))), key=_by_rank)
    causes = _joined(causes, _marks(causes))
    causes = _folded(causes, lambda follower, cause: _always_with(follower, cause, cases))
    return _capped(_folded(_folded(causes, _expected_beside), partial(_in_the_wake_of, any_requirement=for_baseline)))


def _grouped(breaches: Iterable[Breach], key: Callable[[Breach], Hashable]) -> list[list[Breach]]:
    groups = defaultdict(list)
    for breach in breaches:
        groups[key(breach)].append(breach)
    return list(groups.values())


def _marks(kinds: Sequence[Cause]) -> Callable[[Breach], Iterator[Hashable]]:
    """What two breaches can have in common that makes them one defect."""
    methods = defaultdict(set)
    for kind in kinds:
        method, _, wording = kind.first.finding.cause.partition(": ")
        methods[kind.first.finding.requirement, wording].add(method)

    def marks(breach: Breach) -> Iterator[Hashable]:
        requirement, cause = breach.symptom
        # The same lines break one requirement in two ways, or two requirements in one way.
        yield from ((stack, shared) for stack in breach.stacks for shared in (requirement, cause) if shared != EXPECTED)
        if breach.named:
            yield cause
        elif len(methods[everywhere := (requirement, cause.partition(": ")[2])]) >= _MANY_METHODS:
            yield everywhere

    return marks


def _joined(kinds: Sequence[Cause], marks: Callable[[Breach], Iterable[Hashable]]) -> list[Cause]:
    groups: list[tuple[set[Hashable], list[Breach]]] = []
    for kind in kinds:
        own, breaches = {mark for breach in kind.breaches for mark in marks(breach)}, list(kind.breaches)
        for group in [group for group in groups if group[0] & own]:
            groups.remove(group)
            own, breaches = own | group[0], breaches + group[1]
        groups.append((own, breaches))
    return sorted((Cause(breaches) for _, breaches in groups), key=_by_rank)


def _folded(causes: Sequence[Cause], follows: Callable[[Cause, Cause], bool]) -> list[Cause]:
    """From the rarest on, each goes beneath the best one that it follows."""
    waiting = sorted(causes, key=lambda cause: (-len(cause.cases), cause.rank))
    kept: list[Cause] = []
    while waiting:
        follower = waiting.pop()
        leaders = [cause for cause in (*waiting, *kept) if follows(follower, cause)]
        if not leaders:
            kept.append(follower)
            continue
        leader = min(leaders, key=_by_rank)
        place = waiting if leader in waiting else kept
        place[place.index(leader)] = Cause([*leader.breaches, *follower.breaches])
    return sorted(kept, key=_by_rank)


def _always_with(follower: Cause, cause: Cause, cases: int) -> bool:
    """It never shows but at a moment when the cause does, and that is no accident of the cause being everywhere."""
    if not follower.moments or not follower.moments <= cause.moments or (follower.names and cause.names):
        return False
    is_rare = 2 * len(cause.cases) <= cases
    is_akin = bool(follower.topics & cause.topics) and 2 * len(follower.cases) >= len(cause.cases)
    return is_rare or is_akin


def _expected_beside(follower: Cause, cause: Cause) -> bool:
    """A written step says what a check says too."""
    unmet = follower.first
    return unmet.is_expectation and any(
        breach.case == unmet.case and breach.step <= unmet.step and not breach.is_expectation
        for breach in cause.breaches
        if breach.step == unmet.step or breach.finding.requirement == unmet.finding.requirement
    )


def _in_the_wake_of(follower: Cause, cause: Cause, any_requirement: bool) -> bool:
    """It is rare, no case that was written for it shows it, and a failure of another requirement always comes first."""
    is_rare = len(follower.cases) * _WAKE_RATIO <= len(cause.cases)
    is_another = follower.first.finding.requirement != cause.first.finding.requirement
    follows = (breach.origin is not Origin.WRITTEN and cause.precedes(breach) for breach in follower.breaches)
    return is_rare and (is_another or any_requirement) and all(follows)


def _capped(causes: Sequence[Cause]) -> list[Cause]:
    """A message with a subject's own words in it can differ in every case."""
    leading = defaultdict(list)
    for cause in causes:
        leading[cause.first.finding.requirement].append(cause)
    kept = []
    for own in leading.values():
        kept += own[: _MOST_FINDINGS_OF_A_REQUIREMENT - 1]
        if rest := own[_MOST_FINDINGS_OF_A_REQUIREMENT - 1 :]:
            kept.append(Cause(breach for cause in rest for breach in cause.breaches))
    return sorted(kept, key=_by_rank)
