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
    ledgers = {name for name in story.state.files if name.startswith("sessions/")}
    for call in story.named("migrate"):
        if "backup" in call.derived:
            yield call.expect(ledgers.isdisjoint(call.facts.get("changed", ())), "it changed a session's file")


@checks("CORE-STORE-03")
def an_unusable_store_is_left_alone(story: Story) -> Iterator[Observation]:
    barred = (call for call in story.calls if any(each.requirement == "CORE-STORE-03" for each in call.obstacles))
    return _untouched(story, barred)


@checks("CORE-STORE-04")
def an_abandoned_lock_is_taken_over(story: Story) -> Iterator[Observation]:
    for call in story.derived("abandoned_lock"):
        yield call.expect(call.code != "lock_busy", "no live process holds the lock")


@checks("CORE-VIEW-01")
def diagnose_writes_nothing(story: Story) -> Iterator[Observation]:
    yield from _untouched(story, story.named("diagnose"))
    for look, turn in pairwise(call for call in story.calls if call.op != "list"):
        asked = [(call.config, *map(call.input.get, ("sessionId", "prompt", "projectKey"))) for call in (look, turn)]
        is_rehearsed = (look.op, turn.op) == ("diagnose", "prepare") and asked[0] == asked[1]
        if is_rehearsed and (recall := turn.derived.get("recall")):
            is_owed = recall.sure and any(each.due for each in recall.prospects)
            is_spent = recall.reason == "already_offered" and not any(each.seen for each in recall.prospects)
            yield turn.expect(not (is_owed and is_spent), "diagnose used the offer up")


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
