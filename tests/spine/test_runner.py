import json

import pytest

from mse_conform.attach.target import Target
from mse_conform.report import text
from mse_conform.runner.case import read_cases
from mse_conform.runner.generate import explore
from mse_ref.spec import InputError, load


def statuses(report):
    return [result.status for result in report.requirements]


def test_a_right_subject_conforms_and_every_requirement_has_its_own_status(judge):
    report = judge(Target("reference"))
    assert (report.verdict, report.left_out) == ("conforms", ())
    assert statuses(report) == ["pass", "pass", "pass", "not_applicable", "unobservable"]


def test_a_capability_brings_its_requirements_in(judge):
    assert judge("Shouts", profile="quick").status("TOY-ECHO-03") == "pass"


def test_sleeps_timers_and_joins_run_on_virtual_time(judge):
    assert judge("Patient", profile="quick").verdict == "conforms"


def test_a_broken_should_warns_and_conforms(judge):
    report = judge("Forgetful", profile="quick")
    assert (report.verdict, report.status("TOY-ECHO-02")) == ("conforms", "warn")


def test_a_failure_is_shrunk_saved_and_replays(judge, toy, tmp_path):
    report = judge("Trapped", save_to=tmp_path)
    (finding,) = report.findings
    assert finding.case.steps == ({"do": "say", "word": "trap"},)
    assert "\x1b" not in text.finding_body(finding)
    assert load("driver").schemas.problems("report", json.loads(json.dumps(report.to_json()))) == []
    cases = tuple(read_cases(tmp_path / "TOY-ECHO-01.yaml", toy.spec, "echo"))
    assert judge("Trapped", cases=cases).verdict == "fails"
    replayed = judge("Right", cases=cases)
    assert (replayed.verdict, replayed.left_out) == ("conforms", ("only the given cases were played",))


def test_a_crash_is_neither_a_pass_nor_a_failure(judge):
    report = judge("Crashes")
    assert (report.verdict, report.status("TOY-ECHO-01")) == ("undecided", "error")
    assert "while handling say: the subject exited with status 3" in report.errors[0]


def test_a_subject_that_cannot_load_fails_and_one_that_is_missing_cannot_be_judged(judge, tmp_path):
    (tmp_path / "broken.py").write_text("def (:\n")
    broken = judge(Target("python", (f"{tmp_path}/broken.py:Subject",)))
    assert broken.verdict == "fails" and "SyntaxError" in broken.findings[0].message
    assert judge("Absent").verdict == "undecided"


def test_a_selection_is_partial_and_an_empty_one_is_refused(judge):
    assert judge("Right", only=("plain/*",)).left_out == ("only plain/* was selected",)
    report = judge("Right", only=("TOY-ECHO-1",))
    assert report.verdict == "undecided" and "did you mean 'TOY-ECHO-01'?" in report.errors[0]


def test_generated_cases_depend_on_the_seed_alone(toy):
    first, again, other = ([case.steps for case in explore(toy, frozenset(), seed, 5, 6)] for seed in "aab")
    assert first == again != other


def test_a_misspelt_field_names_file_line_and_the_nearest_name(toy, tmp_path):
    file = tmp_path / "cases.yaml"
    file.write_text("version: 1\nrole: echo\ncases:\n  - name: a\n    steps:\n      - {do: say, wrod: x}\n")
    with pytest.raises(InputError, match=r"cases.yaml:6: .*did you mean 'word'"):
        read_cases(file, toy.spec, "echo")
