import shutil

import pytest

from mse_conform import data
from mse_conform.attach.target import Target

DRIVER = data.EXAMPLES / "perl" / "driver.pl"


@pytest.mark.skipif(not shutil.which("perl"), reason="needs Perl")
def test_a_driver_of_under_100_lines_serves_a_bridge_with_a_slow_and_busy_core(judge):
    report = judge(
        Target("command", ("perl", str(DRIVER))),
        {"do": "fault", "op": "prepare", "kind": "stall"},
        {"do": "fault", "op": "complete"},
        {"do": "turn", "offer": "awkward", "wording": "chinese"},
        {"do": "end"},
        {"do": "fault", "op": "complete", "kind": "slow"},
        {"do": "wait", "ms": 260},
        {"do": "turn"},  # It comes while the retry waits for the core.
    )
    assert (report.verdict, list(report.findings)) == ("conforms", [])
    passed = {result.id for result in report.requirements if result.status == "pass"}
    assert {"MSE-CONTEXT-01", "MSE-ADOPT-01", "MSE-RETRY-01"} <= passed
    assert len(DRIVER.read_text().splitlines()) < 100
