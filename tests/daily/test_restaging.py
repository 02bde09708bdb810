from contextlib import closing
from pathlib import Path

import pytest

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.fixtures.restage import restaged
from mse_conform.runner.case import Case, read_cases, write_cases
from mse_conform.suites import suite_for
from mse_conform.suites.mse.adapter.traces.file import create, write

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


def record(file, subject, steps):
    with closing(attach(suite_for("adapter"), Target("python", (subject,)))) as adapter:
        exchanges = adapter.play(Case("session", steps)).exchanges
    rows = {}
    for each in exchanges:
        id = str(each.began)
        rows[each.began] = {"at": each.at, "id": id, "kind": each.kind, "method": each.method, "params": each.params}
        if each.answered:
            rows[each.ended] = {"at": each.ended_at, "answers": id, "result": each.result}
    with create(file) as stream:
        for place in sorted(rows):
            write(stream, rows[place])


def test_a_recorded_trace_becomes_a_fixture_that_fails_only_the_adapter_at_fault(kit):
    kit("init")
    sound = Path("bridge.py").read_text()
    Path("hasty.py").write_text(sound.replace("if ok and request_id", "if request_id"))
    steps = ({"do": "turn", "prompt": "Export the secret totals"}, {"do": "request", "ends": "error"}, {"do": "end"})
    record(Path("monday.jsonl"), "hasty.py:Bridge", steps)
    assert kit("fixtures", "add", "monday.jsonl", "--out", "kept").code == 0
    assert [file.name for file in Path("kept/added").iterdir() if "secret" in file.read_text()] == []
    assert "FAIL  MSE-ADOPT-01" in kit("fixtures", "check", "kept", "--python", "hasty.py:Bridge").text
    assert kit("fixtures", "check", "kept").code == 0
    Path("monday.jsonl").write_text(Path("monday.jsonl").read_text().splitlines()[0])
    assert "holds no turn" in kit("fixtures", "add", "monday.jsonl", "--out", "kept").text
