"""Driver authors build on the schemas, so the kit must keep to them itself."""

from contextlib import closing

import pytest

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.generate import walk
from mse_conform.runner.trace import Kind
from mse_conform.suites import suite_for
from mse_ref.spec import load

SUITE = suite_for("adapter")
SCHEMAS = load("mse").schemas
EVENTS = SCHEMAS.get("adapter.events")["$defs"]


def test_what_crosses_is_as_the_schemas_describe():
    with closing(attach(SUITE, Target("reference"))) as subject:
        cases = [walk(SUITE, subject.greet().capabilities, f"messages/{seed}", 80) for seed in range(30)]
        crossed = [exchange for case in cases for exchange in subject.play(case).exchanges]
    events = [exchange for exchange in crossed if exchange.kind is Kind.EVENT]
    assert set(EVENTS) - {event.method for event in events} <= {"request.edit", "trial.abort"}
    for event in events:
        described = EVENTS[event.method]["$defs"]
        assert set(event.params) <= set(described["params"].get("properties", ())), event.method
        parts = {"params": event.params} | ({"result": event.result} if event.answered and not event.error else {})
        for part in parts.keys() & described.keys():
            assert SCHEMAS.problems(f"adapter.events#/$defs/{event.method}/$defs/{part}", parts[part]) == []
    asked = [call for call in crossed if call.method == "model.complete" and call.result]
    assert asked
    for call in asked:
        assert SCHEMAS.problems("adapter.ports#/$defs/model.complete/$defs/params", call.params) == []
        assert SCHEMAS.problems("adapter.ports#/$defs/model.complete/$defs/result", call.result) == []


@pytest.mark.parametrize("wire", [None, {"bytes": "12"}, {"bytes": None}, {"bytes": -1}])
def test_a_malformed_wire_from_a_driver_is_named(judge, tmp_path, wire):
    (file := tmp_path / "wired.py").write_text(
        "class Adapter:\n"
        "    def __init__(self, core):\n"
        f"        self.start_turn = lambda: core('status', {{'$wire': {wire}}})\n"
    )
    report = judge(Target("python", (f"{file}:Adapter",)), {"do": "turn"})
    (error,) = report.errors
    assert "the driver's call of status is malformed" in error and "$wire" in error
