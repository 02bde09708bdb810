"""Which breaches make one finding, and what a finding tells."""

import random
import shutil
from pathlib import Path

import pytest

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.report import text
from mse_conform.report.html import as_html
from mse_conform.runner.baseline import Baseline, Entry
from mse_conform.runner.breach import EXPECTED, Breach, Origin, wording_of
from mse_conform.runner.case import Case
from mse_conform.runner.causes import causes_of
from mse_conform.runner.known import Knowledge
from mse_conform.runner.plan import Options
from mse_conform.runner.report import Finding, Status
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for

CASES = 100


def breaches(requirement, cause, cases, moment=1, status=Status.FAIL, **facts):
    found = Finding(requirement, status, "title", "message", "fix", case=Case("case", ()), cause=cause)
    return [Breach(found, moments=[moment], case=str(case), batch=case, **facts) for case in cases]


def grouped(*kinds):
    everything = [breach for kind in kinds for breach in kind]
    random.Random(0).shuffle(everything)
    return [[breach.finding.requirement for breach in cause.examples] for cause in causes_of(everything, CASES)]


def test_a_wording_keeps_codes_and_drops_values():
    message = 'turn "a \\"b" of /tmp/x had 12 bytes, {"n": [1]}, and the reason "not_learned" (f.py:3)'
    assert wording_of(message) == 'turn _ of _ had _ bytes, _, and the reason "not_learned" (_)'


def test_two_defects_under_one_requirement_are_two_findings():
    assert grouped(breaches("A-X-01", "m: early", [1]), breaches("A-X-01", "m: late", [2])) == [["A-X-01"]] * 2


def test_one_named_defect_under_four_requirements_is_one_finding_that_leads_with_a_failure():
    kinds = [breaches(f"A-{topic}-01", "no hook", [case], named=True) for case, topic in enumerate("XYZ", 1)]
    warning = breaches("A-W-01", "no hook", [0], status=Status.WARN, named=True)
    assert grouped(warning, *kinds) == [["A-X-01", "A-Y-01", "A-Z-01", "A-W-01"]]


def test_what_never_shows_without_another_breach_at_that_moment_goes_beneath_it():
    cause = breaches("A-X-01", "m: a", [1, 2, 3])
    assert grouped(cause, breaches("A-Y-01", "m: b", [2, 3])) == [["A-X-01", "A-Y-01"]]
    assert len(grouped(cause, breaches("A-Y-01", "m: b", [2, 3], moment=2))) == 2
    assert len(grouped(cause, breaches("A-Y-01", "m: b", [3, 4]))) == 2


def test_a_defect_that_is_everywhere_swallows_no_other():
    everywhere = breaches("A-X-01", "m: a", range(CASES))
    assert len(grouped(everywhere, breaches("A-Y-01", "m: b", range(CASES)), breaches("A-X-02", "m: c", [5]))) == 3


def test_a_rare_breach_that_always_comes_after_a_failure_goes_beneath_it():
    early = breaches("A-X-01", "m: a", range(90), step=1)
    assert len(grouped(early, breaches("A-Y-01", "m: b", [5], moment=9, step=4))) == 1
    assert len(grouped(early, breaches("A-Y-01", "m: b", [5, 95], moment=9, step=4))) == 2
    assert len(grouped(early, breaches("A-Y-01", "m: b", [5], moment=9, step=4, origin=Origin.WRITTEN))) == 2
    again = [*early, *breaches("A-X-01", "m: b", [5], moment=9, step=4)]
    assert (len(causes_of(again, CASES)), len(causes_of(again, CASES, for_baseline=True))) == (2, 1)
    assert len(grouped(breaches("A-X-01", "m: a", range(90)), breaches("A-Y-01", "m: b", [5], moment=9, step=4))) == 2


def test_the_same_lines_breaking_a_requirement_in_two_ways_are_one_finding():
    first = breaches("A-X-01", "m: a", [1], stacks=["here"])
    assert len(grouped(first, breaches("A-X-01", "m: b", [2], stacks=["here"]))) == 1
    assert len(grouped(first, breaches("A-Y-01", "m: b", [2], stacks=["here"]))) == 2


def test_an_unmet_expectation_stands_alone_only_where_no_check_says_the_same():
    unmet = breaches("A-X-01", EXPECTED, [1, 2], moment=7)
    assert grouped(breaches("A-X-01", "m: a", [1]), unmet) == [["A-X-01", "A-X-01"], ["A-X-01"]]


def test_a_case_with_no_injected_fault_is_preferred():
    (cause,) = causes_of([*breaches("A-X-01", "m: a", [1], provoked=True), *breaches("A-X-01", "m: a", [9])], CASES)
    assert cause.first.case == "9"


@pytest.fixture
def bridge(tmp_path, monkeypatch):
    """Judges a starter with some lines changed. The line that makes the wrong call is marked HERE."""
    monkeypatch.chdir(tmp_path)

    def judge(changes, *steps):
        for file in (data.EXAMPLES / "starter" / "python").glob("*.*"):
            source = file.read_text()
            for old, new in changes.items():
                source = source.replace(old, new)
            Path(file.name).write_text(source)
        target = Target("python", ("bridge.py:Bridge",))
        return report_of(
            suite_for("adapter"), target, Options(cases=tuple(Case(str(n), s) for n, s in enumerate(steps)))
        )

    return judge


def test_a_finding_names_the_line_the_wait_and_what_the_kit_did(bridge):
    retry = {
        "self._complete(key, turn, waits)": 'self._ask("complete", {**turn.identity, "outcome": "cancelled"})  # HERE'
    }
    report = bridge(retry, ({"do": "fault", "op": "complete"}, {"do": "turn"}, {"do": "end"}))
    line = next(at for at, row in enumerate(Path("bridge.py").read_text().split("\n"), 1) if "HERE" in row)
    assert report.findings[0].where[0] == f"bridge.py:{line} in _retry"
    for shown in (text.finding_body(report.findings[0]), as_html(report)):
        assert "the kit refused it" in shown and "250 ms later" in shown and "mse-adapter-protocol.md" in shown
    assert as_html(report).index('href="#finding-1"') < as_html(report).index('id="finding-1"')


def test_a_wrong_answer_names_the_line_that_gave_it(judge):
    (finding,) = judge("Trapped", profile="quick").findings
    file, _, line = finding.where[0].removesuffix(" in say").rpartition(":")
    assert "gotcha" in Path(file).read_text().split("\n")[int(line) - 1]


def test_a_wrong_answer_that_a_library_made_names_the_subjects_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("careless.py").write_text(
        "from mse_ref import Engine\n"
        "class Core:\n"
        "    def __init__(self, config): self.engine = Engine.from_config(config)\n"
        "    def call(self, op, input): return {'ok': True} if op == 'cancel' else self.engine.call(op, input)\n"
    )
    only = Options(only=("receipts/offered-then-cancelled",))
    (finding,) = report_of(suite_for("core"), Target("python", ("careless.py:Core",)), only).findings
    assert finding.where == ("careless.py:4 in call",)


@pytest.mark.parametrize(("known_step", "is_excused"), [(1, True), (5, False), (0, False)])
def test_a_baseline_excuses_what_follows_a_known_failure_in_a_generated_case(known_step, is_excused):
    knowledge = Knowledge(Baseline("f", (Entry("A-X-01", breaks={"A-X-01": ["m: a"]}),)))
    (other,) = breaches("A-Y-01", "m: b", [1], step=3)
    knowledge.learn([*breaches("A-X-01", "m: a", [1], step=known_step), other])
    assert (other in knowledge.entry_of) is is_excused


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_a_wrong_call_in_javascript_names_the_authors_own_file(tmp_path):
    shutil.copytree(data.EXAMPLES / "dsh_plugin", tmp_path / "plugin")
    (file,) = (file for file in tmp_path.rglob("*.mjs") if "lessonIds: turn." in file.read_text())
    (library := tmp_path / "plugin/node_modules/relay/index.mjs").parent.mkdir(parents=True)
    library.write_text("export const relay = (bridge, ...call) => bridge.ask(...call);")
    source = file.read_text().replace("this.ask('accept'", "relay(this, 'accept'")
    source = source.replace("lessonIds: turn.", "lessonIds: [], HERE: turn.")
    file.write_text(f"import {{ relay }} from '../node_modules/relay/index.mjs';\n{source}")
    target = Target("dsh", (str(tmp_path / "plugin"),))
    report = report_of(suite_for("adapter"), target, Options(only=("adoption/awkward-text", "MSE-ADOPT-03")))
    name, _, line = report.findings[0].where[0].partition(" in ")[0].rpartition(":")
    assert "HERE" in Path(name).read_text().split("\n")[int(line) - 1]
