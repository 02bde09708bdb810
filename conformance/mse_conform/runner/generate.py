"""Cases that are made up. No subject is played, so they are the same however a run is split."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import cycle
from random import Random
from typing import Any

from mse_conform.runner.case import Case
from mse_conform.runner.crossing import SETUP, Crossing, patched
from mse_conform.runner.suite import Range, Suite
from mse_ref.spec import Json

_CHOICES = 100
_MOST_DISTURBANCES = 3
_SHARE_OF_WALKS = 0.5
_SHARE_VARIED, _SHARE_DRAWN = 0.3, 0.6
_NO_RANGE = Range()


def explore(
    suite: Suite, capabilities: frozenset[str], name: str, cases: int, moves: int, range: Range = _NO_RANGE
) -> list[Case]:
    """Walks that Hypothesis steers and, where the role has stories, deep crossings. Hypothesis draws their values.

    `name` is the seed, and starts each case's name.
    """
    from hypothesis import strategies

    from mse_conform.runner.drawing import samples

    crossing, random = suite.crossing(capabilities, range), Random(name)
    routes = samples(
        strategies.lists(strategies.integers(0, _CHOICES - 1), min_size=moves, max_size=moves), cases, name
    )
    made: list[list[Json]] = []
    for number, route in enumerate(routes):
        if crossing.stories and random.random() > _SHARE_OF_WALKS:
            steps = _crossed(crossing, random, moves)
        else:
            steps = _walked(suite, capabilities, Random(f"{name}/{number}"), route)
        made.append([crossing.varied(step, random, _SHARE_VARIED) for step in steps])
    if suite.values:
        _draw_values(made, suite.values(range.literals), name)
    return [Case.of(f"{name}/{number}", steps) for number, steps in enumerate(made) if steps[1:]]


def walk(suite: Suite, capabilities: frozenset[str], name: str, moves: int) -> Case:
    """A case that depends on `name` alone, for files that must come out the same everywhere."""
    random = Random(name)
    return Case.of(name, _walked(suite, capabilities, random, (random.randrange(_CHOICES) for _ in range(moves))))


def _walked(suite: Suite, capabilities: frozenset[str], random: Random, route: Iterable[int]) -> list[Json]:
    """Each choice takes the legal move that lies so many hundredths along their weights."""
    walker, steps = suite.walker(random, capabilities), list[Json]()
    for choice in route:
        moves = {move: weight for move, weight in walker.moves().items() if weight > 0}
        point = (choice + random.random()) / _CHOICES * sum(moves.values())
        for move, weight in moves.items():
            if (point := point - weight) <= 0:
                steps += walker.steps(move, random)
                break
    return [{"do": SETUP, **walker.setup}, *steps]


def _crossed(crossing: Crossing, random: Random, least_steps: int) -> list[Json]:
    steps: list[Json] = [{"do": SETUP}]
    while len(steps) <= least_steps:
        play = crossing.any_play(random, _MOST_DISTURBANCES)
        steps = [patched(steps[0], play.steps[0]), *steps[1:], *play.steps[1:]]
    return steps


def _draw_values(cases: list[list[Json]], strategy_for: Callable[[Json], Any], seed: str) -> None:
    from mse_conform.runner.drawing import samples

    random, places = Random(seed), defaultdict(list)
    for steps in cases:
        for index, step in enumerate(steps):
            if (strategy := strategy_for(step)) is not None and random.random() < _SHARE_DRAWN:
                places[strategy].append((steps, index))
    for strategy, wanting in places.items():
        for (steps, index), patch in zip(wanting, cycle(samples(strategy, len(wanting), seed))):
            steps[index] = patched(steps[index], patch)
