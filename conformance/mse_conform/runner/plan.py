"""What a run will judge and play. It is fixed before the first case, so nothing can drop out unseen."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from mse_conform import data
from mse_conform.runner.baseline import Baseline
from mse_conform.runner.case import Case, read_cases
from mse_conform.runner.generate import explore
from mse_conform.runner.report import Status
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trouble import Trouble
from mse_ref.spec import Requirement
from mse_ref.spec.schemas import nearest

GENERATED = "generated/"
LACKS = "the subject lacks the capability "
STOPPED_EARLY = "the run stopped at its first failure"
MAX_SHARDS = 1000
_WHERE_COSTLY = {
    **dict.fromkeys(
        ("quick", "default"),
        ("quick", "this profile plays each story and each disturbance at least once; thorough plays every pair"),
    ),
    "thorough": ("default", "this profile plays every pair of a story and a disturbance, and no triple"),
}
"""For each profile: the one whose cases are made, and what the verdict says."""
_BATCH_CASES = 25
_BATCH_ENUMERATED = 5


class Batch(NamedTuple):
    """The unit by which a run is split."""

    size: int
    cases: Callable[[], Sequence[Case]]
    written: bool = False
    number: int = 0


class Shard(NamedTuple):
    number: int
    """From 1."""
    total: int

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"

    def take(self, batches: tuple[Batch, ...]) -> tuple[Batch, ...]:
        return batches[self.number - 1 :: self.total]


@dataclass(frozen=True)
class Options:
    profile: str = "default"
    seed: int = 0
    only: tuple[str, ...] = ()
    """Globs over requirement ids and the names of written cases."""
    fail_fast: bool = False
    shrink: bool = True
    """And replay each finding in a fresh process."""
    cases: tuple[Case, ...] | None = None
    """Play just these, as `replay` does."""
    save_to: Path | None = None
    """The folder for counterexamples."""
    baseline: Baseline = field(default_factory=Baseline)
    write_baseline: Path | None = None
    shard: Shard | None = None
    jobs: int | None = 1
    """None takes every processor, once the run has proved long enough to gain by that."""
    capabilities: frozenset[str] = frozenset()
    """Those that the subject is known to have."""


@dataclass(frozen=True)
class Plan:
    batches: tuple[Batch, ...]
    scope: frozenset[str]
    """The requirements that are judged."""
    owed: frozenset[str]
    """The part of the scope that must be exercised for a verdict."""
    excused: dict[str, tuple[Status, str]]
    """Every other requirement, with its status and the reason."""
    left_out: tuple[str, ...]
    """Why the verdict is partial; empty when it is whole."""
    written: frozenset[str] = frozenset()
    """The names that a baseline may give, played or not."""
    generates: bool = False
    probed: bool = False
    """Whether the subject's capabilities are all known."""
    pinned: frozenset[str] = frozenset()
    """Those that the settings say it has."""

    @property
    def digest(self) -> str:
        """Tells plans apart by their written cases and by the size of the rest."""
        content = [batch.cases()[0].to_json() if batch.written else batch.size for batch in self.batches]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]


def scenarios(suite: Suite) -> list[Case]:
    files = sorted((data.SCENARIOS / suite.role).glob("*.yaml"))
    return [case for file in files for case in read_cases(file, suite.spec, suite.role, f"{file.stem}/")]


def by_rule(suite: Suite, greeting: Greeting, profile: str) -> Iterator[Case]:
    """The cases that are enumerated or crossed, and so the same on every seed."""
    yield from suite.enumerate(profile, greeting.capabilities) if suite.enumerate else ()
    crossing = suite.crossing(greeting.capabilities, greeting.range)
    yield from crossing.cases(profile)
    yield from crossing.restaged(scenarios(suite)) if profile != "quick" else ()


def make_plan(suite: Suite, greeting: Greeting, options: Options) -> Plan:
    has = greeting.capabilities
    given = options.cases if options.cases is not None else greeting.cases
    written = list(given) if given is not None else scenarios(suite)
    names = frozenset(case.name for case in written if not case.name.startswith(GENERATED))
    if given is not None and any(entry.case and entry.case not in names for entry in options.baseline.known):
        names |= {case.name for case in scenarios(suite)}
    options.baseline.require_cases(names)
    is_thinned = given is None and greeting.costly is not None
    made_for, extent = _WHERE_COSTLY[options.profile] if is_thinned else (options.profile, "")
    if given is None:
        written += by_rule(suite, greeting, made_for)
    chosen_ids, chosen_cases = _select(options.only, list(suite.requirements), written)
    left_out = [*greeting.left_out, *(why for name, why in suite.narrowing.items() if name not in has)]
    left_out += [extent] * is_thinned
    if is_thinned and options.profile != "thorough":
        written = [case for case in written if not any(fnmatchcase(case.name, glob) for glob in greeting.costly or ())]
    if options.only:
        left_out.append(f"only {', '.join(options.only)} was selected")
    if options.cases is not None:
        left_out.append("only the given cases were played")

    playable = [case for case in (written if chosen_cases is None else chosen_cases) if has.issuperset(case.needs)]
    if chosen_ids is not None:  # The cases written for a requirement are the likeliest to break it.
        playable.sort(key=lambda case: chosen_ids.isdisjoint(case.shows))
    whole = given is None and chosen_cases is None
    if not playable and not whole:
        raise Trouble("none of the selected cases can be played: they need capabilities that the subject lacks")
    batches = list(_fixed(playable, names))
    excused = {
        name: excuse
        for name, row in suite.requirements.items()
        if (excuse := _excuse(suite, row, greeting, chosen_ids))
    }
    excused = {**(greeting.excused or {}), **excused}
    scope = frozenset(suite.requirements) - set(excused)
    if not scope:
        raise Trouble("nothing to judge: " + "; ".join(f"{name}: {excused[name][1]}" for name in chosen_ids or ()))
    owed = scope if whole else scope & {name for case in playable for name in case.shows}
    generates = whole and (not is_thinned or options.profile == "thorough")
    if generates:
        batches += _generated(suite, greeting, replace(options, profile=made_for))
    numbered = tuple(batch._replace(number=number) for number, batch in enumerate(batches))
    owed |= scope & (chosen_ids or set())
    probed = not greeting.unprobed
    return Plan(numbered, scope, owed, excused, tuple(left_out), names, generates, probed, options.capabilities)


def _select(globs: Sequence[str], ids: list[str], cases: list[Case]) -> tuple[frozenset[str] | None, list[Case] | None]:
    names = [case.name for case in cases]
    for glob in globs:
        if not any(fnmatchcase(name, glob) for name in (*ids, *names)):
            raise Trouble(f"--only {glob} matches no requirement and no case; {nearest(glob, [*ids, *names])}")
    chosen_ids = frozenset(name for name in ids if any(fnmatchcase(name, glob) for glob in globs))
    case_globs = [glob for glob in globs if not any(fnmatchcase(name, glob) for name in ids)]
    chosen_cases = [case for case in cases if any(fnmatchcase(case.name, glob) for glob in case_globs)]
    return chosen_ids or None, chosen_cases or None


def _excuse(
    suite: Suite, requirement: Requirement, greeting: Greeting, chosen: frozenset[str] | None
) -> tuple[Status, str] | None:
    lacking = [name for name in requirement.needs if name not in greeting.capabilities]
    if chosen is not None and requirement.id not in chosen:
        return Status.OUT_OF_SCOPE, "not selected"
    if requirement.unobservable:
        return Status.UNOBSERVABLE, requirement.unobservable
    if optional := [name for name in lacking if name not in suite.narrowing]:
        if greeting.unprobed:
            return Status.OUT_OF_SCOPE, greeting.unprobed
        return Status.NOT_APPLICABLE, LACKS + ", ".join(optional)
    return (Status.OUT_OF_SCOPE, suite.narrowing[lacking[0]]) if lacking else None


def _fixed(cases: list[Case], written: frozenset[str]) -> Iterator[Batch]:
    for is_written, group in groupby(cases, lambda case: case.name in written):
        while chunk := tuple(islice(group, 1 if is_written else _BATCH_ENUMERATED)):
            yield Batch(len(chunk), partial(tuple, chunk), is_written)


def _generated(suite: Suite, greeting: Greeting, options: Options) -> list[Batch]:
    effort = suite.efforts[options.profile]
    sizes = [min(_BATCH_CASES, effort.cases - start) for start in range(0, effort.cases, _BATCH_CASES)]
    exploring = partial(explore, suite, greeting.capabilities, range=greeting.range)
    return [
        Batch(size, partial(exploring, f"{GENERATED}{options.seed}/{index}", size, effort.moves))
        for index, size in enumerate(sizes)
    ]
