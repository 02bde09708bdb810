"""Cases made up by a role's walker. No subject is involved, so they are the same however a run is split."""

import math
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from mse_conform.runner.case import Case
from mse_conform.runner.suite import Suite
from mse_ref.spec import Json

# Hypothesis mixes numbers from whatever modules are loaded into wider ranges, and a seed would stop repeating.
_CHOICES = 100
# A Hypothesis step costs several times as much as a move, so each starts a few moves that the walk draws itself.
_STRIDE = 5


class _Walk:
    def __init__(self, suite: Suite, capabilities: frozenset[str], seed: str) -> None:
        self.random = Random(seed)
        self.walker = suite.walker(self.random, capabilities)
        self.steps: list[Json] = []
        self.made = 0

    def wander(self, moves: int) -> None:
        for _ in range(moves):
            self.move(self.random.randrange(_CHOICES))

    def move(self, choice: int) -> None:
        """Take the legal move that lies `choice` hundredths along their weights."""
        self.made += 1
        moves = {move: weight for move, weight in self.walker.moves().items() if weight > 0}
        point = (choice + self.random.random()) / _CHOICES * sum(moves.values())
        for move, weight in moves.items():
            if (point := point - weight) <= 0:
                self.steps.extend(self.walker.steps(move, self.random))
                return

    def case(self, name: str) -> Case:
        return Case(name, tuple(self.steps), self.walker.setup)


def explore(suite: Suite, capabilities: frozenset[str], name: str, cases: int, moves: int) -> list[Case]:
    """Let a Hypothesis state machine steer the walks. `name` is the seed, and starts each case's name."""
    import hypothesis
    from hypothesis import stateful, strategies

    walks: list[_Walk] = []

    class Machine(stateful.RuleBasedStateMachine):
        def __init__(self) -> None:
            super().__init__()
            self.walk = _Walk(suite, capabilities, f"{name}/{len(walks)}")
            walks.append(self.walk)

        @stateful.rule(choice=strategies.integers(0, _CHOICES - 1))
        def stride(self, choice: int) -> None:
            self.walk.move(choice)
            self.walk.wander(min(_STRIDE - 1, moves - self.walk.made))

    settings = hypothesis.settings(
        max_examples=cases,
        stateful_step_count=math.ceil(moves / _STRIDE),
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    with _without_hypothesis_files():
        stateful.run_state_machine_as_test(hypothesis.seed(name)(Machine), settings=settings)
    return [walk.case(f"{name}/{index}") for index, walk in enumerate(walks[:cases]) if walk.steps]


def walk(suite: Suite, capabilities: frozenset[str], name: str, moves: int) -> Case:
    """A case that depends on `name` alone, for files that must come out the same everywhere."""
    steady = _Walk(suite, capabilities, name)
    steady.wander(moves)
    return steady.case(name)


@contextmanager
def _without_hypothesis_files() -> Iterator[None]:
    """Hypothesis keeps caches in the working folder, which is the user's."""
    from hypothesis import configuration

    before = getattr(configuration, "__hypothesis_home_directory")
    with tempfile.TemporaryDirectory(prefix="mse-conform-") as scratch:
        configuration.set_hypothesis_home_dir(scratch)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(before)
