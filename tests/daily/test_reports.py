import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from junitparser import JUnitXml
from markdown_it import MarkdownIt

from mse_conform.report.html import as_html
from mse_conform.report.junit import as_junit
from mse_conform.report.markdown import as_markdown
from mse_conform.report.terminal import plain_console, show_report
from mse_conform.report.text import finding_body
from mse_conform.runner.narration import Line
from mse_conform.runner.report import Finding, Result, Status, Verdict

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\u202e\ud800]")


def counts(xml):
    (suite,) = JUnitXml.fromstring(xml)
    stated = suite.tests, suite.failures, suite.errors, suite.skipped
    suite.update_statistics()
    assert stated == (suite.tests, suite.failures, suite.errors, suite.skipped)
    return stated


def test_junitparser_reads_the_right_counts(kit, echo):
    assert kit("run", "echo", *echo("one", name="Messy"), "--junit", "a/b.xml", "--html", "c.html").code == 1
    assert counts(Path("a/b.xml").read_bytes()) == (5, 1, 0, 2)
    cases = {case.name.split()[0]: case for suite in JUnitXml.fromfile("a/b.xml") for case in suite}
    assert "Fix: Return it." in cases["TOY-ECHO-01"].result[0].text
    assert cases["TOY-ECHO-02"].is_passed and "looked up again" in cases["TOY-ECHO-02"].system_out
    assert "<h1>FAILS</h1>" in Path("c.html").read_text(encoding="utf-8")


def test_a_run_that_could_not_judge_is_never_green_in_junit(kit, echo, hostile_report):
    assert kit("run", "echo", *echo(name="Absent"), "--junit", "out.xml").code == 2
    assert counts(Path("out.xml").read_bytes()) == (6, 0, 5, 1)
    idle = (Result("A-B-01", "MUST", Status.OUT_OF_SCOPE, "a"),)
    empty = replace(hostile_report, verdict=Verdict.UNDECIDED, requirements=idle, findings=(), errors=(), stale=())
    assert counts(as_junit(empty).encode()) == (2, 0, 1, 1)


@pytest.mark.parametrize(
    "options",
    [
        ("--html", "."),
        ("--junit", "wrong.txt/x"),
        ("--json", "x", "--html", "./x"),
        ("--write-baseline", "wrong.txt/x"),
        ("--write-baseline", "x", "--json", "x"),
    ],
)
def test_a_file_that_cannot_be_written_is_refused_before_the_run(kit, echo, options):
    ran = kit("run", "echo", *echo(), *options)
    assert ran.code == 2 and ran.text.startswith("mse-conform: ")


def test_a_read_only_folder_is_refused_before_the_run(kit, echo, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: path != Path.cwd())  # Root may write anywhere.
    ran = kit("run", "echo", *echo(), "--html", "new/page.html")
    assert (ran.code, ran.text) == (2, f"mse-conform: cannot write new/page.html: {Path.cwd()} is read-only\n")


def test_a_line_does_not_repeat_what_its_pointer_says():
    line = Line("host", "adapter", "turn", "raised KeyError", marked=True)
    finding = Finding("A-B-01", Status.WARN, "title", "turn.start raised KeyError", "fix", (line,))
    assert finding_body(finding).splitlines()[0] == "  1  host -> adapter  turn  <-- turn.start raised KeyError"


def test_what_a_subject_says_stays_text_in_junit(hostile_report):
    xml = as_junit(hostile_report)
    (suite,) = JUnitXml.fromstring(xml.encode())
    assert not CONTROLS.search(xml) and "<script>alert(1)</script>" in next(iter(suite)).result[0].message


def test_what_a_subject_says_stays_text_in_markdown(hostile_report):
    markdown = as_markdown(hostile_report)
    page = MarkdownIt("commonmark").enable("table").render(markdown)
    tags = {"h2", "h3", "p", "ul", "li", "pre", "code", "details", "summary", "strong"}
    assert set(re.findall(r"<(\w+)", page)) == tags | {"table", "thead", "tbody", "tr", "th", "td"}
    assert not CONTROLS.search(markdown) and "&lt;script&gt;alert(1)" in page


def test_what_a_subject_says_stays_text_in_html_and_on_a_terminal(hostile_report, capsys):
    page = as_html(hostile_report)
    assert page.count("<script>") == 1 and "&lt;script&gt;alert(1)" in page and not CONTROLS.search(page)
    show_report(plain_console(), hostile_report, verbose=True)
    printed = capsys.readouterr().out
    assert "\\x1b[2J" in printed and not CONTROLS.search(printed)


def test_a_closed_pipe_costs_neither_the_reports_nor_the_exit_code(tmp_path):
    command = [Path(sys.executable).with_name("mse-conform"), "run", "source", "--reference", "--only", "reads/*"]
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        ran = subprocess.run([*command, "--json", "out.json"], cwd=tmp_path, stdout=closed, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (0, b"") and (tmp_path / "out.json").exists()
