"""Origin, scope, environment and owner."""

import json
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.mse.core.model.call import Bar, Effect
from mse_conform.suites.mse.core.model.story import Story

checks = Checks()


@checks("CORE-OWNER-01")
def another_owner_is_shown_nothing(story: Story) -> Iterator[Observation]:
    has_its_own = False
    for call, lessons in story.derived("trespass"):
        reply = json.dumps(call.reply, ensure_ascii=False)
        shown = any(lesson.instruction and lesson.instruction in reply for lesson in lessons)
        counted = call.op == "status" and call.reply.get("lessons") and not has_its_own
        reached = call.served and (
            any(call.input.get("lessonId") == each.id for each in lessons) or "backup" in call.reply
        )
        yield expect(not (shown or counted or reached), at=call.exchange, otherwise="another owner reached the store")
        has_its_own |= call.served and call.op in ("record", "prepare", "importLesson")


@checks("CORE-ORIGIN-01")
def only_the_user_learns_and_recalls(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.ORIGIN)


@checks("CORE-ORIGIN-02")
def only_the_user_states_a_correction(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.NOT_THE_USER)


@checks("CORE-SCOPE-02")
def lessons_are_managed_in_their_own_scope(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.OTHER_SCOPE)
    yield from story.sightings(Effect.SCOPED)


@checks("CORE-ENV-01")
def environments_keep_their_own_methods(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.ENVIRONMENT)


@checks("CORE-ENV-02")
def another_environment_is_a_mismatch(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.OTHER_ENVIRONMENT, code_is_documented=True)


@checks("CORE-ENV-03")
def a_foreign_method_is_counted_as_foreign(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.ENVIRONMENT_COUNT)


@checks("CORE-OWNER-01")
def another_owner_changes_no_lesson(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.OWNER)
