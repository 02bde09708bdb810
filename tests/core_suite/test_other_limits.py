"""A core may choose any limit that no document states."""

import pytest

from mse_conform.attach.target import Target
from mse_conform.mutants.spec_facts import Change, changed_copy
from mse_conform.runner.plan import Options
from mse_conform.runner.report import Verdict
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for

SUITE = suite_for("core")
DOCUMENTED = ("context_bytes", "session_bytes", "lessons_per_turn", "lesson_ttl", "gate_", "evaluation_deadline")
DOCUMENTED += ("evaluation_jobs", "evaluation_tokens_per_day_default", "stored_terms")


@pytest.mark.slow
@pytest.mark.parametrize("factor", [0.8, 2])
def test_a_core_with_other_limits_is_only_warned(factor, tmp_path):
    limits = {
        name: row if name.startswith(DOCUMENTED) else {**row, "value": int(row["value"] * factor)}
        for name, row in SUITE.spec.data("limits")["limits"].items()
    }
    limits["evaluation_cases_min"] = SUITE.spec.data("limits")["limits"]["evaluation_cases_min"]
    root = changed_copy(SUITE.spec, Change("", "limits", {"version": 1, "limits": limits}), tmp_path)
    target = Target("reference", environment=(("MSE_SPEC_DIR", str(root)),))
    report = report_of(SUITE, target, Options("quick", shrink=False))
    assert [(each.requirement, each.case.name, each.message) for each in report.findings if each.status == "fail"] == []
    assert [row.id for row in report.requirements if (row.level, row.status) == ("MUST", "not_exercised")] == []
    assert report.verdict is Verdict.CONFORMS and report.findings
