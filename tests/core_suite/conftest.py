import json
from typing import NamedTuple
from unittest.mock import patch

import pytest

from mse_conform.attach.target import Target
from mse_conform.runner.plan import scenarios
from mse_conform.suites import suite_for
from mse_conform.suites.mse.core.attach.subjects import Core
from mse_conform.suites.mse.core.binding import Binding
from tests.faults import every_mutant

SUITE = suite_for("core")


class InProcess:
    """Serves a Python core without a child process, which is five times as fast. It has no library calls."""

    def __init__(self, name):
        self.name, self.binding = name, Binding(None, name)

    def stop(self):
        pass

    def exchange(self, frame):
        answers = [{"id": frame["id"], **self.outcome(frame)}] if "method" in frame else []
        return [*answers, {"idle": True}]

    def outcome(self, frame):
        if frame["method"] == "hello":
            return {"result": {"version": 1, "capabilities": sorted({*self.binding.capabilities()} - {"library"})}}
        if frame["method"] in ("start", "stop"):
            self.binding = Binding(None, self.name)
            return {"result": {}}
        with patch("time.time_ns", lambda: frame["now"] * 10**6), patch("time.time", lambda: frame["now"] / 1000):
            try:
                reply = self.binding.handle(frame["method"], json.loads(json.dumps(frame["params"])))
            except Exception as error:
                return {"error": {"code": "exception", "message": repr(error)}}
        return {"result": json.loads(json.dumps(reply))}


class QuickCore(Core):
    def launch(self):
        return InProcess(*self.target.value)


@pytest.fixture(scope="session")
def quick_core():
    """Gives the mutant of that name, or else the reference."""
    targets, made = {mutant.name: mutant.target for mutant in every_mutant("core")}, {}

    def make(name=None):
        if name not in made:
            made[name] = QuickCore(SUITE, targets[name] if name else Target("python", (SUITE.reference,)), [])
        return made[name]

    yield make
    for subject in made.values():
        subject.close()


@pytest.fixture(scope="session")
def cases():
    return {case.name: case for case in (*scenarios(SUITE), *SUITE.enumerate("default", frozenset()))}


class Ruling(NamedTuple):
    status: str
    requirement: str | None = None
    case: str | None = None
    mutant: str = "undocumented-defects"


@pytest.fixture(scope="session")
def rulings():
    """What each known defect of the JavaScript core must draw, by the number of its recording."""
    return {
        **dict.fromkeys((1, 5, 13, 14, 33), Ruling("pass")),
        2: Ruling("fail", "CORE-GEN-06", "generations/user-restates", "user-cannot-reopen"),
        3: Ruling("fail", "CORE-GEN-06", "generations/user-restates-a-migrated-rule", "user-cannot-reopen"),
        4: Ruling("fail", "CORE-STORE-02", "generations/refusal-retires-nothing", "retires-before-refusing"),
        6: Ruling("fail", "CORE-GATE-03", "gate/regression-on-an-overspent-ticket", "overspending-hides-a-regression"),
        7: Ruling("fail", "CORE-CREDIT-06", "credit/unknown-and-cancelled", "unknown-is-failed"),
        8: Ruling("fail", "CORE-RECALL-03", "recall/weak-keys", "weak-keys-recall"),
        9: Ruling("fail", "CORE-RECALL-07", "recall/prompt-without-topics", "no-topic-means-not-learned"),
        10: Ruling("fail", "CORE-ENV-03", "isolation/environments", "foreign-candidate-counts-as-local"),
        11: Ruling("fail", "CORE-CAPTURE-01", "capture/one-off-then-lasting", "lasting-words-lift-nothing"),
        12: Ruling("fail", "CORE-CAPTURE-01", "capture/remember", "remember-needs-a-colon"),
        15: Ruling("warn", "CORE-CAPTURE-04", "capture/rule-then-sentence"),
        16: Ruling("fail", "CORE-CAPTURE-03", "capture/literal", "rewrites-later-commas"),
        17: Ruling("warn", "CORE-CAPTURE-04", "capture/leading-conjunction"),
        18: Ruling("fail", "CORE-CAPTURE-02", "capture/task", "stores-a-work-request"),
        19: Ruling("warn", "CORE-CAPTURE-05", "governance/not-a-currency"),
        20: Ruling("warn", "CORE-CAPTURE-05", "governance/currency"),
        21: Ruling("warn", "CORE-GOVERN-06", "governance/suspended-rule-restated"),
        22: Ruling("warn", "CORE-GOVERN-06", "governance/corrections-supersede"),
        23: Ruling("warn", "CORE-GOVERN-07", "governance/slot-resumed"),
        24: Ruling("warn", "CORE-RECALL-11", "recall/repeated-prepare"),
        25: Ruling("warn", "CORE-GOVERN-06", "governance/linked-late"),
        26: Ruling("warn", "CORE-REPLAY-04", "credit/registered-evaluation-replayed"),
        27: Ruling("fail", "CORE-REPLAY-01", "credit/replays", "fingerprints-key-order"),
        28: Ruling("warn", "CORE-WIRE-05", "twins/prepare"),
        29: Ruling("warn", "CORE-CREDIT-10", "credit/other-project"),
        30: Ruling("warn", "CORE-GATE-11", "gate/refuted"),
        31: Ruling("warn", "CORE-GATE-10", "gate/cost-equal-to-gain"),
        32: Ruling("warn", "CORE-STORE-04", "store/empty-lock"),
    }
