"""Generations, replacement, rollback and packets."""

import json
import re
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.mse.core.model.call import Bar, Effect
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
            yield expect(whole, at=call.exchange, otherwise="the packet lacks its schema, checksum or instruction")
            told = _PROVENANCE.search(text) or (project and json.dumps(project, ensure_ascii=False) in text)
            yield expect(not told, at=call.exchange, otherwise="the packet tells of its project, counters or status")


@checks("CORE-PACKET-04")
def a_packet_has_the_usual_checksum(story: Story) -> Iterator[Observation]:
    for call in story.named("exportLesson"):
        if "lesson" in call.derived:
            yield expect(
                sound(call.reply["packet"]), at=call.exchange, otherwise="the fields or the checksum are unusual"
            )


@checks("CORE-GEN-02")
def a_matching_condition_reopens(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.REOPENED_BY_CONDITION)


@checks("CORE-GEN-03")
def an_outdated_condition_is_stale(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.STALE_GENERATION, code_is_documented=True)


@checks("CORE-GEN-04")
def nothing_unverifiable_reopens(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.NO_OBSERVATION, code_is_documented=True)


@checks("CORE-GEN-05")
def a_new_observation_reopens(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.REOPENED_BY_OBSERVATION)


@checks("CORE-GEN-06")
def the_users_turn_reopens(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.REOPENED_BY_USER)


@checks("CORE-GEN-07")
def completeness_is_never_regained(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.MARKER)


@checks("CORE-GOVERN-01")
def a_method_retires_when_its_replacement_is_promoted(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.REPLACED)


@checks("CORE-GOVERN-02")
def only_the_actual_predecessor_is_restored(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.RESTORED)


@checks("CORE-GOVERN-03")
def suspending_withdraws(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.SUSPENDED)


@checks("CORE-GOVERN-04")
def a_resumed_method_is_a_candidate(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.RESUMED)


@checks("CORE-GOVERN-05")
def a_new_status_has_a_new_version(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.NEW_VERSION)


@checks("CORE-GOVERN-06")
def lessons_move_as_usual(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.BAD_MOVE)
    yield from story.sightings(Effect.USUAL_MOVE)


@checks("CORE-GOVERN-07")
def a_slot_holds_one_value(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.SLOT_TAKEN)
    yield from story.sightings(Effect.USUAL_SLOT)


@checks("CORE-PACKET-02")
def an_altered_packet_is_refused(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.ALTERED_PACKET)


@checks("CORE-PACKET-03")
def an_import_is_a_fresh_candidate(story: Story) -> Iterator[Observation]:
    yield from story.sightings(Effect.IMPORTED)


@checks("CORE-PACKET-04")
def an_unsound_packet_is_refused(story: Story) -> Iterator[Observation]:
    yield from story.refusals(Bar.BAD_PACKET)
