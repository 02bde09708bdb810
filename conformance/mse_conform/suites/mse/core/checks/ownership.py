"""What a store shows to someone who is not its owner."""

import json
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation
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
        yield call.expect(not (shown or counted or reached), "another owner reached the store")
        has_its_own |= call.served and call.op in ("record", "prepare", "importLesson")
