"""A turn settles itself rightly, however it ends and whatever the store does."""

import asyncio
import json
import os
import subprocess
import sys
import threading

import pytest

from mse_ref import Memory
from tests.core.support import MINUTE, RULE, TASK, stored
from tests.memory.support import say


@pytest.fixture(autouse=True)
def rule(memory):
    return memory.add(RULE)


def counts(memory):
    (lesson,) = memory.engine.lessons()
    return lesson.adopted, lesson.verified, lesson.failed


@pytest.mark.parametrize(
    ("error", "outcome"), [(ValueError, "unknown"), (KeyboardInterrupt, "cancelled"), (SystemExit, "cancelled")]
)
def test_an_error_or_interruption_earns_nothing(memory, error, outcome):
    with pytest.raises(error), memory.turn(TASK) as turn:
        turn.sent()
        turn.check(True)
        raise error
    assert (turn.status.outcome, counts(memory)) == (outcome, (1, 0, 0))


@pytest.mark.parametrize(
    ("steps", "outcome", "expected"),
    [
        ([], "unknown", (0, 0, 0)),
        (["sent", "sent"], "unknown", (1, 0, 0)),
        ([True, "sent"], "unknown", (1, 0, 0)),
        (["sent", True], "verified", (1, 1, 0)),
        (["sent", True, False], "failed", (1, 0, 1)),
    ],
)
def test_credit_comes_only_from_a_check_of_what_was_sent(memory, steps, outcome, expected):
    with memory.turn(TASK) as turn:
        for step in steps:
            turn.sent() if step == "sent" else turn.check(step)
    assert (turn.status.outcome, counts(memory)) == (outcome, expected)


def test_mistakes_of_the_caller_are_raised(memory):
    with pytest.raises(RuntimeError, match="not started"):
        _ = memory.turn(TASK).context
    with pytest.raises(TypeError, match="prompt"):
        memory.turn([TASK])
    with pytest.raises(TypeError, match="passed"):
        say(memory, TASK).check("no")
    with pytest.raises(TypeError, match="always_in"):
        Memory(always_in=True)


@pytest.mark.parametrize(
    ("prompt", "origin"), [(f"From now on {RULE}", "tool"), (" ", "user"), (TASK * 9999, "user")], ids=len
)
def test_what_the_user_did_not_type_or_the_core_cannot_take_is_skipped(memory, prompt, origin):
    turn = say(memory, prompt, origin=origin)
    assert (turn.context, turn.status.outcome, len(memory.rules())) == ("", None, 1)


def test_a_damaged_store_is_logged_and_shown_but_not_raised(memory, tmp_path, caplog):
    with memory.turn(TASK) as first:
        (tmp_path / "rules/lessons-v1.json").write_text("{")
        first.sent()
    second = say(memory, TASK)
    assert (second.context, second.status.reason) == ("", "store_failure")
    for trouble in (first.status.trouble, second.status.trouble, memory.status().trouble, caplog.text):
        assert "invalid_store" in trouble
    assert memory.resume("any", 1) is None


def test_an_outcome_that_meets_a_busy_store_is_written_later(memory, tmp_path):
    lock = tmp_path / "rules/lessons-v1.lock"
    with memory.turn(TASK) as turn:
        lock.write_text(json.dumps({"pid": os.getpid(), "token": "t"}))
    assert (turn.status.outcome, memory.status().unsettled) == ("pending", 1)
    lock.unlink()
    memory.flush()
    assert (turn.status.outcome, memory.status().unsettled) == ("unknown", 0)


def test_another_process_finishes_a_turn_by_its_ids(memory, tmp_path):
    script = (
        "import sys; from mse_ref import Memory\n"
        "memory = Memory(sys.argv[1], clock=lambda: 1_800_000_000_000)\n"
        "print(memory.turn(sys.argv[2], session_id='s', turn_id=7, project_key='/repo').start().context, end='')\n"
        "assert not {'asyncio', 'dataclasses', 'logging', 'subprocess'} & {*sys.modules} - started"
    )
    command = [sys.executable, "-c", f"import sys; started = {{*sys.modules}}\n{script}", tmp_path / "rules", TASK]
    subprocess.run([*command[:-1], "Warm the caches of the specs"], capture_output=True)
    context = subprocess.check_output(command, text=True)
    with memory.resume("s", 7) as turn:
        assert (turn.context, turn.project_key) == (context, "/repo")
        turn.sent()
        turn.check(True)
    assert (counts(memory), memory.resume("s", 7), stored(tmp_path / "rules")["receipts"]) == ((1, 1, 0), None, [])


def test_open_turns_end_with_their_session_or_lapse(memory, tmp_path, clock):
    for session, turn_id, prompt in (("s", 1, TASK), ("s", 2, "Tell me a joke"), ("t", 1, TASK)):
        memory.turn(prompt, session_id=session, turn_id=turn_id).start().sent()
    other = Memory(tmp_path / "rules", clock=clock)
    turns = other.open_turns("s")
    other.end_session("s")
    assert [(turn.status.adopted, turn.status.outcome) for turn in turns] == [(True, "cancelled"), (False, "cancelled")]
    clock.advance(30 * MINUTE)
    assert other.open_turns("s") == other.open_turns("t") == []


def test_the_async_form_keeps_the_store_off_the_loop(memory):
    threads, call = {}, memory._core.call

    def watched(op, input):
        threads[op] = threading.current_thread()
        return call(op, input)

    async def main():
        async with memory.turn(TASK) as turn:
            turn.sent()
            turn.check(True)

    memory._core.call = watched
    asyncio.run(main())
    assert [op for op, thread in threads.items() if thread is not threading.main_thread()] == [
        "prepare",
        "accept",
        "complete",
    ]
    assert counts(memory) == (1, 1, 0)


@pytest.mark.parametrize("while_starting", [False, True])
def test_a_cancelled_task_cancels_its_turn(while_starting):
    reached, go_on = threading.Event(), threading.Event()

    def extractor(prompt):
        if while_starting:
            reached.set()
            go_on.wait(5)

    turn = Memory(extractor=extractor).turn(TASK)

    async def work():
        async with turn:
            reached.set()
            await asyncio.Event().wait()

    async def main():
        task = asyncio.create_task(work())
        await asyncio.to_thread(reached.wait)
        task.cancel()
        await asyncio.wait([task])
        go_on.set()

    before = set(threading.enumerate())
    asyncio.run(main())
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
    assert turn.status.outcome == "cancelled"
