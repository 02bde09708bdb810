"""Strategies whose values depend on the seed alone.

Into any range wider than a hundred, Hypothesis mixes constants from whatever modules are loaded, and a run's cases
would then depend on the process that made them. So every value here is built from narrower choices.
"""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import hypothesis
from hypothesis import configuration, strategies
from hypothesis.strategies import SearchStrategy

_T = TypeVar("_T")
WIDEST = 100


def samples(strategy: SearchStrategy[_T], count: int, seed: str) -> list[_T]:
    """So many different values, or all that there are."""
    drawn: list[_T] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count + 1,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def keep(value: _T) -> None:
        drawn.append(value)

    with _without_hypothesis_files():
        keep()
    return drawn[-count:]  # The first is the simplest, on every seed.


def one_of(*pools: Sequence[_T]) -> SearchStrategy[_T]:
    """Each pool that is not empty is as likely as another."""
    return strategies.one_of([_from(pool) for pool in pools if pool])


def some_of(*pools: Sequence[_T], least: int = 0, most: int) -> SearchStrategy[list[_T]]:
    return strategies.lists(one_of(*pools), min_size=least, max_size=most)


def whole_number(most: int, favoured: Sequence[int] = ()) -> SearchStrategy[int]:
    """From 0 to `most`, with every order of magnitude as likely as another."""
    spread = sorted({0, *(round(most ** (step / (WIDEST - 2))) for step in range(WIDEST - 1))})
    return one_of(spread, [number for number in favoured if number <= most])


def _from(pool: Sequence[_T]) -> SearchStrategy[_T]:
    if len(pool) <= WIDEST:
        return strategies.sampled_from(pool)
    return strategies.one_of([_from(pool[start::WIDEST]) for start in range(WIDEST)])


@contextmanager
def _without_hypothesis_files() -> Iterator[None]:
    """Hypothesis keeps caches in the working folder, which is the user's."""
    before = getattr(configuration, "__hypothesis_home_directory")
    with tempfile.TemporaryDirectory(prefix="mse-conform-") as scratch:
        configuration.set_hypothesis_home_dir(scratch)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(before)
