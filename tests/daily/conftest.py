import importlib
import json
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

HERE = Path(__file__).parent
SCENARIOS = """\
version: 1
role: echo
cases:
  - {name: first, shows: [TOY-ECHO-01], steps: [{do: say, word: one}]}
  - {name: second, shows: [TOY-ECHO-01], steps: [{do: say, word: a}, {do: say, word: two}]}
  - {name: third, shows: [TOY-ECHO-01], steps: [{do: say, word: three}]}
"""


@pytest.fixture
def kit(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder."""
    from mse_conform import cli

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.signal, "signal", lambda *_: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["mse-conform", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        printed = capsys.readouterr()
        assert "Traceback" not in printed.err, printed.err
        return SimpleNamespace(code=ended.value.code, text=printed.out + printed.err)

    return run


@pytest.fixture
def echo(tmp_path, monkeypatch):
    """The toy role, with three written cases. `echo("one")` names a subject that gets that word wrong."""
    monkeypatch.syspath_prepend(HERE)
    monkeypatch.syspath_prepend(HERE.parent / "spine" / "toy")
    (tmp_path / "scenarios" / "echo").mkdir(parents=True)
    (tmp_path / "scenarios" / "echo" / "words.yaml").write_text(SCENARIOS)
    importlib.import_module("echo_role").install(monkeypatch, tmp_path / "scenarios")

    def subject(*wrong, name="Picky"):
        (tmp_path / "wrong.txt").write_text(" ".join(wrong))
        return "--python", f"{HERE}/echo_role.py:{name}"

    return subject


@pytest.fixture
def findings():
    """A JSON report, less what depends on the machine."""
    return lambda file: {**json.loads(Path(file).read_text()), "seconds": None}


@pytest.fixture
def hostile_report():
    """A report with markup, escapes and Chinese wherever a subject or a user can put text."""
    from mse_conform.runner import coverage
    from mse_conform.runner.case import Case
    from mse_conform.runner.lines import SourceFile
    from mse_conform.runner.narration import Line
    from mse_conform.runner.report import Finding, Report, Result, Status, Verdict
    from mse_ref.spec import load

    said = "</pre><script>alert(1)</script> ```\n# h | [x](y) ]]> \x1b[2J\x07\x00\u202e\ud800 发票金额保留两位小数"
    lines = (Line("host", "adapter", said, said), Line("core", "core", said), Line("core", "host", "x" * 300, "", True))
    finding = Finding("A-B-01", Status.FAIL, "one", said, "Mend it.", lines, Case(said, ()), said)
    results = [Result("A-B-01", "MUST", Status.FAIL, "one", 1, said), Result("A-B-03", "MUST", Status.PASS, "a | b", 9)]
    marks = {coverage.transition_mark("receipt", "offered", "accept", "accepted")}
    return Report(
        role="adapter",
        subject=said,
        verdict=Verdict.FAILS,
        left_out=(said,),
        requirements=(*results, Result("A-B-02", "MUST", Status.FAIL, "two", 1, said, known=True)),
        findings=(finding, replace(finding, requirement="A-B-02", known=True, reason=said)),
        errors=(said,),
        capabilities=(),
        about={"subject": said},
        coverage=coverage.summarise(load("mse"), ["receipt", "lesson"], ["reason"], marks),
        cases=1,
        steps=1,
        seconds=0.1,
        stale=(said,),
        lines=(SourceFile(said, 3, {2: said}),),
    )
