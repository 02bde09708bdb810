"""A sound frame may hold a value of any type. That is the subject's fault, and never a crash of the kit."""

import json
from contextlib import closing

import pytest

from mse_conform.attach import channel
from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.plan import scenarios
from mse_conform.runner.play import play
from mse_conform.suites import suite_for


@pytest.mark.parametrize(
    ("role", "case", "port", "changes", "broken"),
    [
        ("experiment-runner", "clean/without-memory", "adapter.execute", {"trialId": {}}, "H2-RUN-02"),
        ("experiment-runner", "lab/rows", "source.snapshot", {"id": {}}, "H2-LAB-03"),
        (
            "evolution",
            "cards/two-cards-for-one-situation",
            "policy.recoverOrCreateProposal",
            {"idempotencyKey": ""},
            "EV-CARD-07",
        ),
    ],
)
def test_an_odd_parameter_is_judged(role, case, port, changes, broken, monkeypatch):
    def changed(line):
        frame = json.loads(line)
        return frame | {"params": frame["params"] | changes} if frame.get("method") == port else frame

    suite = suite_for(role)
    (case,) = (each for each in scenarios(suite) if each.name == case)
    with closing(attach(suite, Target("reference"))) as subject:
        subject.greet()
        monkeypatch.setattr(channel, "read_frame", changed)
        assert broken in play(suite, subject, case, suite.requirements).broken
