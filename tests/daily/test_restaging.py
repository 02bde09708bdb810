from contextlib import closing

import pytest

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.fixtures.restage import restaged
from mse_conform.runner.case import Case, read_cases, write_cases
from mse_conform.suites import suite_for

STEPS = (
    {"do": "fault", "op": "prepare", "times": 2},
    {"do": "turn", "prompt": "Export the secret invoice totals", "recall": "two"},
    {"do": "turn", "session": "b", "recall": "none"},
    {"do": "request", "ends": "error"},
    {"do": "request", "carries": "none"},
    {"do": "tool"},
    {"do": "request"},
    {"do": "end", "session": "b", "status": "failed"},
    {"do": "fault", "op": "complete", "code": "state_unavailable"},
    {"do": "end", "status": "interrupted"},
    {"do": "wait", "ms": 60_000},
    {"do": "turn", "origin": "notice"},
    {"do": "session-end"},
)


def outline(trace):
    def gist(exchange):
        reply = exchange.result if isinstance(exchange.result, dict) else {}
        said = [exchange.params.get(key) for key in ("origin", "ok", "status", "outcome")]
        return exchange.method, *said, reply.get("code"), len(reply.get("lessons") or ())

    return [gist(exchange) for exchange in trace.exchanges]


@pytest.mark.parametrize("prompts", [False, True])
def test_a_restaged_trace_plays_out_as_the_session_did(prompts, tmp_path):
    suite, file = suite_for("adapter"), tmp_path / "case.yaml"
    with closing(attach(suite, Target("reference"))) as reference:
        recorded = reference.play(Case("session", STEPS))
        write_cases(file, "adapter", [restaged("again", recorded.exchanges, prompts=prompts)])
        (case,) = read_cases(file, suite.spec, "adapter")
        assert outline(reference.play(case)) == outline(recorded)
    assert ("secret" in file.read_text()) is prompts
