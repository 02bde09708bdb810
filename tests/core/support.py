"""Texts, data and shorthands that the core's tests share."""

import itertools
import json
from contextlib import contextmanager

import pytest

from mse_ref import Arm, Case, MseError, Trial

MINUTE = 60_000
DAY = 24 * 60 * MINUTE
RULE, OTHER_RULE = "Print the depot address on the parcel label", "Print the sender phone on the parcel label"
TASK = "Make a parcel label"
METHOD, OTHER_METHOD = (
    "Match the ledger balance to the bank statement",
    "Tick the ledger balance off the bank statement",
)
METHOD_TASK = "ledger balance bank statement"
_sessions = map("session-{}".format, itertools.count())


def ask(engine, prompt, **more):
    """A first turn in a session of its own."""
    return engine.prepare(prompt, **{"session_id": next(_sessions), "turn_id": 1, **more})


def adopt(engine, prompt, **more):
    """Prepare and accept. Returns the offer, and the turn's identity."""
    turn = {"session_id": next(_sessions), "turn_id": 1, **more}
    offer = engine.prepare(prompt, **turn)
    engine.accept(offer.receipt, lesson_ids=offer.lessons)
    return offer, turn


def cases(count=12):
    return [Case(f"c{i}", f"f{i % 2}", "development" if i % 3 else "holdout") for i in range(count)]


def trials(count=12, improved=6, regressed=0, tokens=(10, 10)):
    """The first cases improve, the last ones regress, and the rest pass in both arms."""
    return [
        Trial(*vars(case).values(), Arm(i >= improved, tokens[0]), Arm(i < count - regressed, tokens[1]), True)
        for i, case in enumerate(cases(count))
    ]


def lesson(engine, lesson_id):
    return next(row for row in engine.lessons() if row.id == lesson_id)


def judge(engine, lesson_id, evidence=None, **more):
    version = lesson(engine, lesson_id).version
    return engine.evaluate(lesson_id, expected_version=version, suite_id="s", trials=evidence or trials(), **more)


def validated(engine, instruction=METHOD, **more):
    lesson_id = engine.record(instruction, kind="method", **more).id
    assert judge(engine, lesson_id).status == "validated"
    return lesson_id


def rows(*values):
    return [{"id": f"r{i}", "value": value} for i, value in enumerate(values)]


def stored(folder):
    return json.loads((folder / "lessons-v1.json").read_bytes())


def request(folder, op, **input):
    return json.dumps(
        {"config": {"adapterId": "prototype", "stateRoot": str(folder)}, "op": op, "input": input}
    ).encode()


@contextmanager
def refused(code):
    with pytest.raises(MseError) as caught:
        yield
    assert caught.value.code == code
