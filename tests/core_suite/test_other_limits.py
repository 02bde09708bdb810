"""A core may choose any limit or wording that no document states."""

import pytest

from mse_conform.attach.target import Target
from mse_conform.mutants.spec_facts import Change, changed_copy
from mse_conform.runner.plan import Options
from mse_conform.runner.report import Verdict
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for

SUITE = suite_for("core")
DOCUMENTED = ("context_bytes", "session_bytes", "lessons_per_turn", "lesson_ttl", "gate_", "evaluation_deadline")
DOCUMENTED += ("evaluation_jobs", "evaluation_tokens_per_day_default", "lessons_max")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("factor", "header"), [(0.8, "Rules:"), (2, "Lessons from earlier turns. " * 3)], ids=["tight", "roomy"]
)
def test_a_core_with_other_limits_is_only_warned(factor, header, tmp_path):
    limits = {
        name: row
        if name.startswith(DOCUMENTED) or name.endswith("_min")
        else {**row, "value": int(row["value"] * factor)}
        for name, row in SUITE.spec.data("limits")["limits"].items()
    }
    root = changed_copy(SUITE.spec, Change("", "limits", {"version": 1, "limits": limits}), tmp_path)
    texts = root / "mse" / "texts.yaml"
    texts.write_text(
        texts.read_text("utf-8").replace(SUITE.spec.data("texts")["context"]["header"], f"'{header}'"), "utf-8"
    )
    target = Target("reference", environment=(("MSE_SPEC_DIR", str(root)),))
    report = report_of(SUITE, target, Options("quick", shrink=False))
    assert [(each.requirement, each.case.name, each.message) for each in report.findings if each.status == "fail"] == []
    assert [row.id for row in report.requirements if (row.level, row.status) == ("MUST", "not_exercised")] == []
    assert report.verdict is Verdict.CONFORMS and report.findings


@pytest.mark.slow
@pytest.mark.parametrize("gate", ["query_coverage_min", "lesson_coverage_min"])
@pytest.mark.parametrize(("factor", "broken"), [(0.9, "CORE-RECALL-02"), (1.1, "CORE-RECALL-01")])
def test_a_core_with_another_coverage_gate_fails(gate, factor, broken, tmp_path):
    recall = SUITE.spec.data("language/recall")
    gates = {**recall["gates"], gate: recall["gates"][gate] * factor}
    root = changed_copy(SUITE.spec, Change("", "language/recall", {**recall, "gates": gates}), tmp_path)
    target = Target("reference", environment=(("MSE_SPEC_DIR", str(root)),))
    report = report_of(SUITE, target, Options(only=(f"bounds/{gate}/*",), shrink=False))
    assert broken in [each.requirement for each in report.findings]
