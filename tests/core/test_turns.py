"""A turn through the typed API: budgets, credit, replacement, reflection and threads."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from mse_ref import Check, Engine, MseError
from tests.core.support import (
    METHOD,
    METHOD_TASK,
    MINUTE,
    OTHER_METHOD,
    OTHER_RULE,
    RULE,
    TASK,
    adopt,
    ask,
    lesson,
    refused,
    validated,
)


def test_only_the_adopted_version_gets_credit_and_only_once(engine):
    rule = engine.record(RULE).id
    for version, passed in [(1, True), (1, False), (2, True)]:
        _, turn = adopt(engine, TASK)
        settle = {**turn, "outcome": "verified", "checks": [Check(rule, version, "review", passed)]}
        assert [engine.complete(**settle).duplicate for _ in range(2)] == [False, True]
    row = lesson(engine, rule)
    assert (row.adopted, row.verified, row.failed, row.inconclusive) == (3, 1, 1, 1)


def test_a_cancelled_or_expired_receipt_cannot_be_accepted(engine, clock):
    engine.record(RULE)
    cancelled, late = ask(engine, TASK), ask(engine, TASK)
    engine.cancel(cancelled.receipt)
    for offer in (cancelled, late):
        with refused("receipt_rejected"):
            engine.accept(offer.receipt, lesson_ids=offer.lessons)
        clock.advance(30 * MINUTE)


def test_a_session_is_never_offered_more_than_its_budget(engine):
    for number in range(30):
        engine.record(f"{RULE} for route {number}")
    offers = [ask(engine, TASK, session_id="s", turn_id=turn) for turn in range(15)]
    assert all(offer.bytes == len(offer.context.encode()) for offer in offers)
    assert 1536 - 128 < sum(offer.bytes for offer in offers) <= 1536
    assert offers[-1].reason == "budget_exhausted"


def test_projects_and_environments_are_kept_apart(engine):
    engine.record(RULE, project_key="p")
    assert [ask(engine, TASK, project_key=key).reason for key in "pq"] == ["recalled", "scope_mismatch"]
    validated(engine, environment_id="a")
    assert [ask(engine, METHOD_TASK, environment_id=key).reason for key in "ab"] == ["recalled", "not_learned"]


def test_a_failed_replacement_gives_way_to_its_predecessor(engine):
    first = validated(engine)
    second = validated(engine, OTHER_METHOD, supersedes=first)
    offer, turn = adopt(engine, METHOD_TASK)
    assert offer.lessons == (second,)
    engine.complete(**turn, outcome="failed", checks=[Check(second, 2, "review", False)])
    assert ask(engine, METHOD_TASK).lessons == (first,)
    assert engine.history(second)[-1]["restored"] == first
    assert engine.resume(second).status == "candidate"
    assert engine.rollback(first).status == "suspended"


def test_a_packet_carries_no_trust(engine):
    packet, elsewhere = engine.export_lesson(validated(engine)), Engine()
    assert elsewhere.import_lesson(packet).status == "candidate"
    with refused("invalid_packet"):
        elsewhere.import_lesson({**packet, "instruction": OTHER_METHOD})


def test_reflection_is_budgeted_and_its_ticket_is_used_once(engine, clock):
    def request_ticket(turn):
        summaries = {"task_summary": "Balance the ledger", "result_summary": "Two rows were missed"}
        return engine.request_reflection(session_id="s", turn_id=turn, outcome="failed", **summaries)

    first = request_ticket(1)
    assert json.loads(first.request["text"])["task"] == "Balance the ledger"
    assert request_ticket(2).skipped == "reflection_budget"
    assert engine.submit_reflection(first.ticket, instruction=METHOD).status == "candidate"
    clock.advance(30 * MINUTE)
    engine.cancel_reflection(cancelled := request_ticket(3).ticket)
    for ticket in (first.ticket, cancelled):
        with refused("reflection_expired"):
            engine.submit_reflection(ticket, instruction=None)


def test_a_full_store_evicts_only_what_is_idle(engine):
    ids = [engine.record(f"{RULE} for route {number}").id for number in range(300)]
    with refused("capacity"):
        engine.record(OTHER_RULE)
    engine.suspend(ids[7])
    newest = engine.record(OTHER_RULE).id
    assert [row.id for row in engine.lessons()] == [*ids[:7], *ids[8:], newest]


def test_a_reply_does_not_share_data_with_the_store(engine):
    engine.record(RULE)
    engine.call("list")["lessons"][0]["eventIds"].clear()
    assert len(engine.call("list")["lessons"][0]["eventIds"]) == 1


def test_an_error_says_what_was_allowed_and_whether_to_retry():
    with pytest.raises(MseError, match="invalid_input: maxLessons must be at most 2") as caught:
        Engine(max_lessons=3)
    assert not caught.value.transient
    assert MseError("lock_busy").transient


def test_threads_can_share_an_engine(engine, on_disk):
    def whole_turn(shared):
        offer, turn = adopt(shared, TASK)
        shared.complete(**turn, outcome="verified", checks=[Check(offer.lessons[0], 1, "review", True)])

    for shared in (engine, on_disk):
        shared.record(RULE)
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(whole_turn, itertools.repeat(shared, 40)))
        assert (shared.status().adopted, shared.status().verified) == (40, 40)
