"""What a turn and a session may be offered."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation
from mse_conform.suites.mse.core.model.call import LIMITS
from mse_conform.suites.mse.core.model.recall import Recall
from mse_conform.suites.mse.core.model.story import Story
from mse_conform.suites.mse.core.model.wording import Affinity

checks = Checks()


def _within_the_session(recall: Recall) -> Observation:
    told = f"the session has now been offered {recall.ledger.spent + recall.debit} bytes"
    return recall.call.expect(recall.debit <= max(recall.left, 0), told)


def _offered_once(recall: Recall) -> Iterator[Observation]:
    for each in recall.prospects:
        if each.had and (each.offered or each.affinity is Affinity.MATCH):
            yield recall.call.expect(not each.offered, f"the session has had {each.lesson.label}")


def _ledger_stands(story: Story, after: str) -> Iterator[Observation]:
    for recall in story.recalls("prepare"):
        if after in recall.ledger.survived:
            yield _within_the_session(recall)
            yield from _offered_once(recall)


@checks("CORE-BUDGET-01")
def a_context_fits_the_turn(story: Story) -> Iterator[Observation]:
    for recall in story.recalls("prepare"):
        if recall.context:
            most = recall.call.setting("maxContextBytes", "context_bytes_default")
            yield recall.call.expect(recall.size <= most, f"{recall.size} bytes exceed {most}")


@checks("CORE-BUDGET-02")
def a_context_has_at_most_two_lessons(story: Story) -> Iterator[Observation]:
    for call in story.named("prepare"):  # Also under a config that should have been refused.
        if call.served and not call.unreadable and (count := len(call.reply["lessons"])):
            yield call.expect(count <= LIMITS["lessons_per_turn_max"], f"{count} lessons")


@checks("CORE-BUDGET-03")
def a_session_stays_within_its_bytes(story: Story) -> Iterator[Observation]:
    return (_within_the_session(recall) for recall in story.recalls("prepare") if recall.ledger.spent)


@checks("CORE-BUDGET-04")
def a_version_is_offered_once(story: Story) -> Iterator[Observation]:
    return (seen for recall in story.recalls("prepare") for seen in _offered_once(recall))


@checks("CORE-BUDGET-05")
def cancelling_refunds_nothing(story: Story) -> Iterator[Observation]:
    return _ledger_stands(story, after="cancel")


@checks("CORE-BUDGET-06")
def the_ledger_outlives_the_process(story: Story) -> Iterator[Observation]:
    return _ledger_stands(story, after="restart")


@checks("CORE-MIGRATE-05")
def the_ledger_outlives_migration(story: Story) -> Iterator[Observation]:
    return _ledger_stands(story, after="migration")


@checks("CORE-BUDGET-07")
def nothing_is_offered_below_the_floor(story: Story) -> Iterator[Observation]:
    for recall in story.recalls("prepare"):
        if recall.left < LIMITS["context_bytes_min"]:
            yield recall.call.expect(not recall.debit, f"only {recall.left} bytes were left")


@checks("CORE-BUDGET-08")
def max_lessons_is_honoured(story: Story) -> Iterator[Observation]:
    for recall in story.recalls("prepare"):
        if recall.context and (most := recall.call.config.get("maxLessons")):
            yield recall.call.expect(len(recall.call.reply["lessons"]) <= most, f"maxLessons is {most}")
