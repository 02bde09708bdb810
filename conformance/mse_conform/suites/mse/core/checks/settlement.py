"""Receipts, credit and replays."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation
from mse_conform.suites.mse.core.model.call import Bar, Effect
from mse_conform.suites.mse.core.model.story import Story

checks = Checks()


@checks("CORE-RECEIPT-01")
def a_closed_receipt_is_refused(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.RECEIPT_CLOSED)


@checks("CORE-RECEIPT-02")
def only_offered_lessons_are_accepted(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.NOT_OFFERED)


@checks("CORE-RECEIPT-03")
def an_adoption_counts_once(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.ADOPTION)


@checks("CORE-RECEIPT-04")
def an_outdated_receipt_is_refused(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.RECEIPT_OUTDATED)


@checks("CORE-CREDIT-01")
def a_bound_check_is_booked_on_its_lesson(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.CHECKED)


@checks("CORE-CREDIT-02")
def an_unchecked_lesson_is_inconclusive(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.UNCHECKED)


@checks("CORE-CREDIT-03")
def a_stale_version_gets_no_credit(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.STALE_CHECK)


@checks("CORE-CREDIT-04")
def an_unadopted_lesson_gets_no_credit(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.UNADOPTED)


@checks("CORE-CREDIT-05")
def untrusted_evidence_gives_no_credit(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.UNTRUSTED)


@checks("CORE-CREDIT-06")
def an_unknown_or_cancelled_turn_is_no_failure(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.NO_VERDICT)


@checks("CORE-CREDIT-07")
def unversioned_evidence_credits_no_method_and_no_pair(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.UNVERSIONED)


@checks("CORE-CREDIT-08")
def a_settled_turn_is_closed(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.CLOSED_TURN)


@checks("CORE-CREDIT-09")
def the_usual_books_are_kept(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.BAD_EVIDENCE)
    yield from story.sightings(Effect.USUAL_BOOKS)


@checks("CORE-CREDIT-10")
def another_project_cannot_close_a_turn(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.OTHER_PROJECT)


@checks("CORE-REPLAY-01")
def a_replay_is_a_duplicate(story: Story) -> Iterator[Observation]:
    for seen in story.sightings(Effect.REPLAYED):
        reordered = seen.at and seen.at.facts.get("reordered")
        yield seen._replace(cause="a replay with its keys in another order is no duplicate") if reordered else seen


@checks("CORE-REPLAY-02")
def a_turn_is_settled_once(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.SETTLED_ONCE)


@checks("CORE-REPLAY-03")
def a_reused_event_is_a_conflict(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.EVENT_REUSED)


@checks("CORE-REPLAY-04")
def a_repeated_registered_evaluation_is_a_duplicate(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.USUAL_REGISTERED_REPLAY)
