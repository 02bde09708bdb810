"""The obstacles and expectations that the model has cited each requirement for."""

from collections.abc import Iterator

from mse_conform.runner.checks import Check, Checks, Observation
from mse_conform.suites.mse.core.model.call import REQUIREMENTS
from mse_conform.suites.mse.core.model.story import Story

checks = Checks()


def _check_of(requirement: str) -> Check:
    def the_core_does_as_the_model(story: Story) -> Iterator[Observation]:
        yield from story.refusals(requirement)
        yield from (_explained(cited, seen) for cited, seen in story.state.sightings if cited == requirement)

    return the_core_does_as_the_model


def _explained(requirement: str, seen: Observation) -> Observation:
    if requirement == "CORE-CAPTURE-05":
        fix = "Match a currency as a whole word, and a sign only beside an amount."
        return seen._replace(cause="a rule that names no currency is read as choosing one", fix=fix)
    if requirement == "CORE-REPLAY-01" and seen.at and seen.at.facts.get("reordered"):
        return seen._replace(cause="a replay with its keys in another order is no duplicate")
    return seen


for _row in REQUIREMENTS.values():
    if _row.role == "core" and not _row.unobservable:
        checks(_row.id)(_check_of(_row.id))
