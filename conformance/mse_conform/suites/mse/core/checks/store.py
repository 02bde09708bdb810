"""Persistence, migration, and calls that only read."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.mse.core.model.call import LIMITS, Bar, Call, Effect
from mse_conform.suites.mse.core.model.naming import holds_state
from mse_conform.suites.mse.core.model.story import Story

checks = Checks()


def _untouched(story: Story, calls: Iterable[Call]) -> Iterator[Observation]:
    """Another kind of store, such as a database, may touch its files when it is only read."""
    for call in calls if "store_format" in story.trace.capabilities else ():
        if "changed" in call.facts:
            changed = [name for name in call.facts["changed"] if holds_state(name)]
            yield expect(not changed, at=call.exchange, otherwise=f"it changed {', '.join(changed)}")


@checks("CORE-MIGRATE-01")
def only_migrate_changes_an_old_store(story: Story) -> Iterator[Observation]:
    return _untouched(story, (call for call in story.calls if call.schema == 1 and call.op != "migrate"))


@checks("CORE-MIGRATE-02")
def the_old_bytes_are_saved(story: Story) -> Iterator[Observation]:
    for call in story.named("migrate"):
        if "backup" in call.derived and "changed" in call.facts:
            name, wanted = call.derived["backup"]
            saved = call.facts["changed"].get(name, wanted if call.derived["backed_up"] else None)
            yield expect(saved == wanted, at=call.exchange, otherwise=f"{name} does not hold the old bytes")


@checks("CORE-MIGRATE-05")
def migration_rewrites_no_session_file(story: Story) -> Iterator[Observation]:
    for call in story.named("migrate"):
        changed = [
            name for name in call.facts.get("changed", ()) if name in story.state.files and name.startswith("sessions/")
        ]
        if "backup" in call.derived:
            yield expect(not changed, at=call.exchange, otherwise="it changed a session's file")


@checks("CORE-STORE-03")
def an_unusable_store_is_left_alone(story: Story) -> Iterator[Observation]:
    return _untouched(
        story, (call for call in story.calls if any(each.bar is Bar.BAD_STORE for each in call.obstacles))
    )


@checks("CORE-STORE-04")
def an_abandoned_lock_is_taken_over(story: Story) -> Iterator[Observation]:
    for call in story.derived("abandoned_lock"):
        yield expect(call.code != "lock_busy", at=call.exchange, otherwise="no live process holds the lock")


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
            yield expect(
                not (spent and recall.sure and any(e.due for e in recall.prospects)),
                at=turn.exchange,
                otherwise="diagnose used the offer up",
            )


@checks("CORE-VIEW-02")
def reading_writes_nothing(story: Story) -> Iterator[Observation]:
    return _untouched(story, story.named("status", "list", "history", "checkArtifact", "exportLesson"))


@checks("CORE-MIGRATE-01")
def an_old_store_asks_for_migration(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.UNMIGRATED, code_is_documented=True)


@checks("CORE-MIGRATE-03")
def migration_keeps_counters_and_demotes_tested_methods(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.MIGRATED)


@checks("CORE-MIGRATE-04")
def migration_voids_receipts_and_tickets(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.VOIDED_BY_MIGRATION)


@checks("CORE-STORE-01")
def lessons_stay_as_the_calls_left_them(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.KEPT)


@checks("CORE-STORE-02")
def a_refusal_changes_no_lesson(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.REFUSED)


@checks("CORE-STORE-03")
def an_unusable_store_is_refused(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.BAD_STORE)


@checks("CORE-STORE-05")
def the_usual_capacity_holds(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.CAPACITY)
    yield from story.sightings(Effect.USUAL_CAPACITY)


@checks("CORE-STORE-06")
def a_full_store_does_not_grow(story: Story) -> Iterator[Observation]:
    most = LIMITS["lessons_max"]
    # Also where the model has stopped following, as it does when a full store takes a lesson.
    for status in story.trace.named("status"):
        count = status.result.get("lessons") if isinstance(status.result, dict) else None
        if len(story.state.lessons) >= most:
            yield expect(not isinstance(count, int) or count <= most, at=status, otherwise=f"it holds {count} lessons")


@checks("CORE-VIEW-03")
def views_show_the_usual_figures(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.USUAL_FIGURES)
