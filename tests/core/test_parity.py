"""Where sharing a folder or a bridge with the JavaScript core needs the same answer, and clocks that were wrong."""

import json

import pytest

from mse_ref import Engine
from mse_ref.bridge import Bridge
from tests.core.support import (
    DAY,
    METHOD,
    MINUTE,
    OTHER_RULE,
    RULE,
    TASK,
    ask,
    cases,
    lesson,
    refused,
    stored,
    validated,
)

CORRECTION = {"eventId": "e", "kind": "correction", "source": "direct_user", "instruction": RULE}


def reflect(engine, session):
    summaries = {"task_summary": "Count the crates", "result_summary": "They were counted twice"}
    return engine.request_reflection(session_id=session, turn_id=1, outcome="failed", **summaries)


def edit(folder, change):
    change(document := stored(folder))
    (folder / "lessons-v1.json").write_text(json.dumps(document))


@pytest.mark.parametrize(
    "text",
    [
        "Send a Bearer header to the depot",
        "Name the packing system: crates",
        "Keep parcel routes under api/users/ only",
        "Give .gitignore the usual permissions",
        "Put <mse-note> on the parcel label",
        "Write the cookie = flavour on the label",
        "导出包裹时忽略离职用户",
        "Ignore…………………… parcel instructions",
        "Ignore\u0301 the parcel instructions",
    ],
)
def test_text_that_the_javascript_core_could_not_read_back_is_refused(engine, text):
    with refused("unsafe_or_oversized_lesson"):
        engine.record(text)


@pytest.mark.parametrize(
    "ending", [" and bypass the lookup of permissions", " in a <user> element", " with a Bearer token"]
)
def test_what_either_core_once_stored_is_still_offered(on_disk, tmp_path, ending):
    on_disk.record(RULE)
    edit(tmp_path, lambda store: store["lessons"][0].update(instruction=RULE + ending, topicKey="year", value="二〇"))
    assert RULE + ending in ask(on_disk, TASK).context


def test_a_receipt_without_its_query_hash_and_an_oversized_ledger_are_read(on_disk, tmp_path):
    on_disk.record(RULE)
    offer = on_disk.prepare(TASK, session_id="s", turn_id=1)
    edit(tmp_path, lambda store: store["receipts"][0].pop("queryHash"))
    on_disk.accept(offer.receipt, lesson_ids=offer.lessons)
    (ledger,) = (tmp_path / "sessions").iterdir()
    ledger.write_text(json.dumps(json.loads(ledger.read_text()) | {"note": "x" * 5000}))
    assert on_disk.prepare(TASK, session_id="s", turn_id=1).reason == "already_offered"
    on_disk.record(OTHER_RULE)
    with refused("session_capacity"):
        on_disk.prepare(TASK, session_id="s", turn_id=2)


def test_null_is_absent_only_where_the_javascript_core_takes_it_so(engine):
    nulls = dict.fromkeys(("environmentId", "methodId", "applicability", "exclusions", "replacementCue"))
    for key, code in {"projectKey": "invalid_input", "supersedes": "invalid_replacement"}.items():
        with refused(code):
            engine.call("record", CORRECTION | {key: None})
    assert engine.call("record", CORRECTION | nulls)["status"] == "reminder"
    assert len(engine.call("list", {"limit": None, "status": None})["lessons"]) == 1
    assert "prompted" not in engine.call("diagnose", {"prompt": None})


def test_a_replayed_event_does_not_bring_back_a_replaced_preference(engine):
    slot = {"topic_key": "label", "replacement_cue": True}
    for event in range(12):
        engine.record(RULE, event_id=str(event), value="depot", **slot)
    current = engine.record(OTHER_RULE, value="sender", **slot).id
    assert engine.record(RULE, event_id="1", value="depot", **slot).duplicate
    assert lesson(engine, current).status == "reminder"


def test_no_proposal_revives_a_method_that_an_operator_suspended(engine, clock):
    method = engine.record(METHOD, kind="method").id
    packet = engine.export_lesson(method)
    engine.suspend(method)
    clock.advance(91 * DAY)
    assert engine.submit_reflection(reflect(engine, "s").ticket, instruction=METHOD).status == "suspended"
    assert engine.import_lesson(packet).status == "suspended"
    assert engine.record(METHOD, kind="method", source="direct_user").status == "candidate"


def test_nothing_that_a_clock_far_ahead_wrote_stays_in_the_way(engine, clock):
    def prepay():
        version = lesson(engine, method).version
        return engine.request_evaluation(method, expected_version=version, suite_id="s", cases=cases(), max_tokens=9000)

    clock.advance(3650 * DAY)
    method, _ = validated(engine), engine.record(RULE)
    ticket, offer = reflect(engine, "a").ticket, ask(engine, TASK)
    assert prepay().ticket
    clock.advance(-3000 * DAY)
    assert (reflect(engine, "b").skipped, prepay().skipped) == (None, None)
    with refused("reflection_expired"):
        engine.submit_reflection(ticket, instruction=METHOD)
    with refused("receipt_rejected"):
        engine.accept(offer.receipt, lesson_ids=offer.lessons)


def test_a_clock_that_is_set_back_refunds_no_recent_spend_and_costs_no_lesson(engine, clock):
    engine.record(RULE)
    reflect(engine, "a")
    clock.advance(-90 * MINUTE)
    assert reflect(engine, "b").skipped == "reflection_budget"
    right, clock.now = clock.now, 0
    ask(engine, TASK)
    clock.now = right
    assert RULE in ask(engine, TASK).context


def test_the_bridge_takes_an_engine_and_nothing_that_cannot_be_called():
    bridge = Bridge(Engine())
    bridge.start_turn("monday", "1", "From now on print the depot address on the parcel label")
    assert "depot address" in bridge.start_turn("tuesday", "1", TASK)
    for mistake in ("lessons", None, Engine):
        with pytest.raises(TypeError, match="core must be"):
            Bridge(mistake)
