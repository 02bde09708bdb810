"""What leaves a store: in a packet, or for someone who is not its owner."""

import json
import re
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation
from mse_conform.suites.mse.core.model.proposals import sound
from mse_conform.suites.mse.core.model.story import Story

checks = Checks()

_PROVENANCE = re.compile(r'"(project\w*|scope|adopted|verified\w*|failed|inconclusive|status|validat\w*|trust\w*)":')


@checks("CORE-PACKET-01")
def a_packet_carries_the_text_and_no_provenance(story: Story) -> Iterator[Observation]:
    for call in story.named("exportLesson"):
        if lesson := call.derived.get("lesson"):
            packet, project = call.reply["packet"], call.input.get("projectKey")
            text = json.dumps(packet, ensure_ascii=False)
            whole = "mse-method-v1" in text and "checksum" in packet and lesson.instruction in text
            yield call.expect(whole, "the packet lacks its schema, checksum or instruction")
            told = _PROVENANCE.search(text) or (project and json.dumps(project, ensure_ascii=False) in text)
            yield call.expect(not told, "the packet tells of its project, counters or status")


@checks("CORE-PACKET-04")
def a_packet_has_the_usual_checksum(story: Story) -> Iterator[Observation]:
    for call in story.named("exportLesson"):
        if "lesson" in call.derived:
            yield call.expect(sound(call.reply["packet"]), "the fields or the checksum are unusual")


@checks("CORE-OWNER-01")
def another_owner_is_shown_nothing(story: Story) -> Iterator[Observation]:
    has_its_own = False
    for call, lessons in story.derived("trespass"):
        reply = json.dumps(call.reply, ensure_ascii=False)
        is_shown = any(lesson.instruction in reply for lesson in lessons if lesson.instruction)
        is_counted = call.op == "status" and call.reply.get("lessons") and not has_its_own
        is_touched = "backup" in call.reply or call.input.get("lessonId") in [each.id for each in lessons]
        is_reached = is_shown or is_counted or (call.served and is_touched)
        yield call.expect(not is_reached, "another owner reached the store")
        has_its_own |= call.served and call.op in ("record", "prepare", "importLesson")
