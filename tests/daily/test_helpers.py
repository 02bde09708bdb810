import pytest

from mse_conform.testing import trace_of
from mse_conform.testing.snapshots import TraceSnapshot
from mse_ref import Engine

TURN = {"sessionId": "chat", "turnId": "2"}
PREPARE = {**TURN, "origin": "user", "prompt": "Export the invoice totals"}
COMPLETE = {**TURN, "outcome": "unknown"}
RULE = {"eventId": "e", "kind": "correction", "source": "direct_user", "instruction": "Round invoice totals to cents"}


def test_a_refusal_writes_nothing_and_a_lost_reply_does(mse_faulty_core):
    mse_faulty_core.fail("complete", times=2)
    mse_faulty_core.lose_reply("complete")
    replies = [mse_faulty_core("complete", COMPLETE) for _ in range(4)]
    assert [reply.get("code") for reply in replies] == ["lock_busy", "lock_busy", "timeout", None]
    assert replies[-1]["duplicate"] and [call.reply for call in mse_faulty_core.calls] == replies
    mse_faulty_core.fail("record", "state_unavailable", times=None)
    assert [mse_faulty_core("record", RULE)["ok"] for _ in range(2)] == [False, False]
    mse_faulty_core.heal()
    assert mse_faulty_core("status")["lessons"] == 0


def test_a_delay_moves_the_clock_of_the_engine(mse_faulty_core, mse_clock):
    mse_faulty_core("record", RULE)
    offer = mse_faulty_core("prepare", PREPARE)
    mse_faulty_core.delay("accept", offer["receiptExpiresAt"] - mse_clock())
    late = mse_faulty_core("accept", {"receipt": offer["receipt"], "lessonIds": offer["lessons"]})
    assert late == {"ok": False, "code": "receipt_rejected"}


def test_a_misspelt_fault_is_refused(mse_faulty_core):
    with pytest.raises(ValueError, match="did you mean 'complete'"):
        mse_faulty_core.fail("compleet")
    with pytest.raises(ValueError, match="did you mean 'lock_busy'"):
        mse_faulty_core.fail("complete", "lock_bussy")


def test_snapshots_hide_ids_and_times_but_not_which_ids_are_equal():
    def snapshot(engine):
        engine.call("record", RULE)
        offers = [engine.call("prepare", {**PREPARE, "sessionId": session}) for session in "aab"]
        return TraceSnapshot().serialize(offers)

    text = snapshot(Engine())
    assert text == snapshot(Engine(clock=lambda: 1_700_000_000_000))
    assert (text.count("<id-1>"), text.count("<id-2>")) == (2, 1) and '"receiptExpiresAt": "<time>"' in text


def test_a_trace_matches_its_snapshot(echo, mse_snapshot):
    assert trace_of([{"do": "say", "word": "发票"}], role="echo", reference=True) == mse_snapshot
    with pytest.raises(pytest.fail.Exception, match=r"test_helpers\.py:\d+: .*did you mean 'word'"):
        trace_of([{"do": "say", "wrod": "a"}], role="echo", reference=True)
