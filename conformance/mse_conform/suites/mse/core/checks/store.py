"""Persistence, migration, and calls that only read."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC, Call
from mse_conform.suites.mse.core.model.naming import holds_state
from mse_conform.suites.mse.core.model.story import Story

checks = Checks()


def _untouched(story: Story, calls: Iterable[Call]) -> Iterator[Observation]:
    """Another kind of store, such as a database, may touch its files when it is only read."""
    for call in calls if "store_format" in story.trace.capabilities else ():
        if "changed" in call.facts:
            changed = [name for name in call.facts["changed"] if holds_state(name)]
            yield call.expect(not changed, f"it changed {', '.join(changed)}")


@checks("CORE-MIGRATE-01")
def only_migrate_changes_an_old_store(story: Story) -> Iterator[Observation]:
    return _untouched(story, (call for call in story.calls if call.schema == 1 and call.op != "migrate"))


@checks("CORE-MIGRATE-02")
def the_old_bytes_are_saved(story: Story) -> Iterator[Observation]:
    for call in story.named("migrate"):
        if "backup" in call.derived and "changed" in call.facts:
            name, wanted = call.derived["backup"]
            saved = call.facts["changed"].get(name, wanted if call.derived["backed_up"] else None)
            yield call.expect(saved == wanted, f"{name} does not hold the old bytes")


@checks("CORE-MIGRATE-05")
def migration_rewrites_no_session_file(story: Story) -> Iterator[Observation]:
    for call in story.named("migrate"):
        changed = [
            name for name in call.facts.get("changed", ()) if name in story.state.files and name.startswith("sessions/")
        ]
        if "backup" in call.derived:
            yield call.expect(not changed, "it changed a session's file")


@checks("CORE-STORE-03")
def an_unusable_store_is_left_alone(story: Story) -> Iterator[Observation]:
    return _untouched(
        story, (call for call in story.calls if any(each.requirement == "CORE-STORE-03" for each in call.obstacles))
    )


@checks("CORE-STORE-04")
def an_abandoned_lock_is_taken_over(story: Story) -> Iterator[Observation]:
    for call in story.derived("abandoned_lock"):
        yield call.expect(call.code != "lock_busy", "no live process holds the lock")


@checks("CORE-VIEW-01")
def diagnose_writes_nothing(story: Story) -> Iterator[Observation]:
    yield from _untouched(story, story.named("diagnose"))
    for look, turn in pairwise(call for call in story.calls if call.op != "list"):
        asked = [
            (call.config, *(call.input.get(key) for key in ("sessionId", "prompt", "projectKey")))
            for call in (look, turn)
        ]
        if (look.op, turn.op) == ("diagnose", "prepare") and asked[0] == asked[1] and "recall" in turn.derived:
            recall = turn.derived["recall"]
            spent = recall.reason == "already_offered" and not any(
                e.had or e.had_in_this_turn for e in recall.prospects
            )
            yield turn.expect(
                not (spent and recall.sure and any(e.due for e in recall.prospects)), "diagnose used the offer up"
            )


@checks("CORE-VIEW-02")
def reading_writes_nothing(story: Story) -> Iterator[Observation]:
    return _untouched(story, story.named(*{*SPEC.operations(via="request", changes="nothing")} - {"diagnose"}))


@checks("CORE-STORE-06")
def a_full_store_does_not_grow(story: Story) -> Iterator[Observation]:
    most = LIMITS["lessons_max"]
    # Also where the model has stopped following, as it does when a full store takes a lesson.
    for status in story.trace.named("status"):
        count = status.result.get("lessons") if isinstance(status.result, dict) else None
        if len(story.state.lessons) >= most:
            yield expect(not isinstance(count, int) or count <= most, at=status, otherwise=f"it holds {count} lessons")
