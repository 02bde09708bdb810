"""`--dsh`: checkouts that conform, and checkouts that misbehave."""

import shutil
from pathlib import Path

import pytest

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.hosts.dsh.versions import allows
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

CLOSURE_BRIDGE = Path(__file__).parent / "closure_bridge"
BRIDGE, COMMANDS, DETAILS = "adapters/harness.mjs", "src/status.mjs", "adapters/dsh/details.mjs"
TURN, REQUEST, END = ({"do": name} for name in ("turn", "request", "end"))
FACTORY = "export function createHarnessBridge("
PRE_STEP = "const decision = await next();"


@pytest.fixture
def checkout(tmp_path):
    """Copies the closure bridge, with one file edited: `old` is replaced, or else `new` is put first."""

    def make(new, old=None, file=BRIDGE, timeout=20):
        folder = tmp_path / "my bridge #1"
        if not folder.exists():
            shutil.copytree(CLOSURE_BRIDGE, folder)
        text = (folder / file).read_text(encoding="utf-8")
        assert old is None or text.count(old) == 1
        (folder / file).write_text(f"{new}\n{text}" if old is None else text.replace(old, new), encoding="utf-8")
        return Target("dsh", (str(folder),), timeout=timeout)

    return make


def blamed(report):
    findings = [each for top in report.findings for each in (top, *top.also)]
    return {finding.requirement.removeprefix("MSE-"): finding.status for finding in findings}


def status_of(report, requirement):
    return next(result.status for result in report.requirements if result.id == f"MSE-{requirement}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folder", "warnings"),
    [
        (data.EXAMPLES / "dsh_plugin", ()),
        (CLOSURE_BRIDGE, ("PREP-05", "ADOPT-05", "SETTLE-09", "OUTCOME-04", "STATUS-06", "VIEW-10")),
    ],
)
def test_two_unlike_bridges_conform_with_their_views(folder, warnings):
    report = report_of(suite_for("adapter"), Target("dsh", (str(folder),)), Options("quick", shrink=False))
    assert (report.verdict, report.left_out, blamed(report)) == ("conforms", (), dict.fromkeys(warnings, "warn"))
    assert {status_of(report, name) for name in ("EVID-05", "REFLECT-02", "STATUS-03", "VIEW-02", "VIEW-07")} == {
        "pass"
    }


def test_the_context_of_a_huge_reply_is_no_leaked_listing(judge):
    steps = [{"do": "fault", "op": "prepare", "kind": "huge"}, TURN, {"do": "details", "method": "lessons"}]
    assert blamed(judge(Target("dsh", (str(CLOSURE_BRIDGE),)), *steps)) == {}


def test_the_expiry_in_a_huge_reply_may_end_the_retries(judge):
    huge, busy = {"do": "fault", "op": "prepare", "kind": "huge"}, {"do": "fault", "op": "complete"}
    steps = [huge, TURN, {"do": "wait", "until": "receipt-end"}, busy]
    assert blamed(judge(Target("dsh", (str(CLOSURE_BRIDGE),)), *steps)) == {}


def test_a_folder_that_is_no_checkout_cannot_be_judged(judge, tmp_path):
    assert "no such checkout folder" in judge(Target("dsh", (str(tmp_path / "missing"),))).errors[0]
    assert "it has no adapters/harness.mjs" in judge(Target("dsh", (str(tmp_path),))).errors[0]


@pytest.mark.parametrize(
    ("allowing", "refusing"),
    [
        ("*", "0.1.x"),
        ("^0.2.0", "^0.1.5-rc.2"),
        ("~0.2", "~0.2.2"),
        ("0.2.1-rc.2", "0.2.0"),
        (">0.2.1-rc.1", ">0.2.1"),
        (">= 0.1.5 <0.3.0-0", ">=0.1.5 <0.2.0"),
        ("^0.1.5 || ^0.2.0-rc.1", "^0.1.5 || ^1"),
        ("0.1.0 - 0.2", "0.1.0 - 0.2.0"),
        ("workspace:^", "^0.0.2"),
    ],
)
def test_version_ranges_are_read_as_npm_does(allowing, refusing):
    assert (allows(allowing, "0.2.1"), allows(refusing, "0.2.1")) == (True, False)


def test_without_node_nothing_is_judged(judge, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    report = judge(Target("dsh", (str(CLOSURE_BRIDGE),)))
    assert (report.verdict, "`node` is not on PATH" in report.errors[0]) == ("undecided", True)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("\n\nconst = 1;",), "SyntaxError: Unexpected token '=' (FOLDER/adapters/harness.mjs:3"),
        (("\nlet a b;", None, "src/settlement.mjs"), "(FOLDER/src/settlement.mjs:2"),
        (("const = 1;", None, DETAILS), "(FOLDER/adapters/dsh/details.mjs:1"),
        (("import './gone.mjs';",), "Cannot find module 'FOLDER/adapters/gone.mjs'"),
        (("export function makeBridge(", FACTORY), "exports no function named createHarnessBridge"),
        (("throw new Error('no token');", "let enabled = true;"), "Error: no token (FOLDER/adapters/harness.mjs:"),
        (("throw null;", "let enabled = true;"), "threw null"),
        (("return {};", "return bridge;"), "the bridge has no method preStep, stream, sessionEvent"),
        (("await new Promise(() => {});",), "still loading"),
    ],
)
def test_a_bridge_that_does_not_load_fails(checkout, judge, edit, cause):
    target = checkout(*edit)
    report = judge(target)
    assert (report.verdict, blamed(report)) == ("fails", {"HOST-01": "fail"})
    assert cause.replace("FOLDER", target.value[0]) in report.findings[0].message


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("import 'left-out';",), "install the checkout's dependencies"),
        (("import '@deepseek-ai/dsh-tools';",), "use --live"),
        (("process.exit(7);", PRE_STEP), "while handling turn.start: the subject exited with status 7"),
        (("for (;;);", PRE_STEP), "hung"),
        (("for (;;) await null;", PRE_STEP), "hung"),
        (("for (;;) console.log('x'.repeat(999));", PRE_STEP), "hung"),
        (("n: 0, get verifyArtifact() { if (this.n++) throw 'gone'; }, old(", "verifyArtifact("), "could not be read"),
        (("engine.settlementEnqueue(payload)", "engine.complete(payload)"), "settlementEnqueue"),
    ],
)
def test_trouble_is_no_verdict(checkout, judge, edit, cause):
    report = judge(checkout(*edit, timeout=3 if cause == "hung" else 20))
    assert report.verdict == "undecided"
    assert cause in report.errors[0]


@pytest.mark.parametrize(
    ("source", "requirement"),
    [
        ("await new Promise(() => {});", "HOST-03"),
        ("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);", "HOST-03"),
        ("for (;;) engine.status();", "HOST-03"),
        ("Promise.reject(new Error('unheard'));", "HOST-01"),
    ],
)
def test_a_hook_that_would_stop_the_host_fails(checkout, judge, source, requirement):
    report = judge(checkout(PRE_STEP + source, PRE_STEP), TURN, shrink=False)
    assert (report.verdict, blamed(report)[requirement]) == ("fails", "fail")


def test_dropping_the_hosts_own_message_warns(checkout, judge):
    report = judge(checkout("[...payload.messages, message]", "[...decision.messages, message]"), TURN)
    assert blamed(report) == {"HOST-04": "warn"}


@pytest.mark.parametrize(
    "edit",
    [
        ("\ufeff// Saved on Windows.\r",),
        ("console.log('{\"idle\":true}'); process.stdout.write('no frame');",),
        ("setInterval(() => {}, 100);",),
        (PRE_STEP + "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30000);", PRE_STEP),
        (PRE_STEP + "await (await import('node:fs/promises')).writeFile('log', 'x');", PRE_STEP),
        ("if (globalThis.loaded) throw new Error('twice'); globalThis.loaded = true;",),
        ("if (typeof turnId !== 'string') return false; const lessons =", "const lessons ="),
        ("if (typeof turnId !== 'number') return false; const lessons =", "const lessons ="),
    ],
)
def test_habits_are_harmless(checkout, judge, edit):
    report = judge(checkout(*edit), TURN, REQUEST, {"do": "check"}, END)
    assert (report.verdict, blamed(report), status_of(report, "EVID-04")) == ("conforms", {}, "pass")


def test_views_are_optional(checkout, judge):
    target = checkout("last: null,", "last: bridge.lastRecall(sessionId),")
    for file in (COMMANDS, DETAILS):
        Path(target.value[0], file).unlink()
    report = judge(target, TURN, {"do": "status"})
    assert (report.verdict, blamed(report)) == ("conforms", {"STATUS-06": "warn"})
    assert {status_of(report, name) for name in ("STATUS-02", "VIEW-01", "VIEW-04")} == {"not_applicable"}


def test_a_view_that_needs_more_of_the_host_is_left_out_by_name(checkout, judge):
    report = judge(checkout("import '@deepseek-ai/dsh-tools';", file=DETAILS), TURN)
    assert (report.verdict, status_of(report, "ADOPT-02")) == ("conforms", "pass")
    assert "the details were not judged" in report.left_out[0]
    assert "@deepseek-ai/dsh-tools" in report.left_out[0]


def test_the_checkouts_own_packages_are_found_and_nothing_is_written_there(checkout, judge):
    source = "import { save } from 'saver'; save(new URL('written', import.meta.url)); save(`${process.env.HOME}/x`);"
    target = checkout(source)
    package = Path(target.value[0], "node_modules/saver")
    package.mkdir(parents=True)
    (package / "index.js").write_text("exports.save = (file) => require('fs').writeFileSync(file, '');")
    before = sorted(Path(target.value[0]).rglob("*"))
    assert judge(target, TURN).verdict == "conforms"
    assert sorted(Path(target.value[0]).rglob("*")) == before


@pytest.mark.slow
def test_an_unloaded_plugin_is_not_asked_for_its_details(judge):
    target = Target("dsh", (str(data.EXAMPLES / "dsh_plugin"),))
    assert not judge(target, {"do": "dispose"}, {"do": "details", "method": "lessons"}).findings


@pytest.mark.slow
def test_a_prompt_may_be_skipped_if_joining_its_parts_takes_it_over_the_limit(judge):
    target = Target("dsh", (str(data.EXAMPLES / "dsh_plugin"),))
    assert not judge(target, {"do": "turn", "size": 32768, "host": {"messages": [["image"], ["text"]]}}).findings
