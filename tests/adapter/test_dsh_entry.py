"""`--dsh` loads a plugin's entry as DSH does. With MSE_TEST_DSH set, the real one is held to the same table."""

import json
import os
import shutil

import pytest

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("node"), reason="needs Node")]

ENTRY, BRIDGE = "adapters/dsh/index.mjs", "adapters/harness.mjs"
TURN, REQUEST, CHECK, TOOL, END = ({"do": name} for name in ("turn", "request", "check", "tool", "end"))
NAME, INJECT, APPLY = (
    "export const name =",
    "export const inject = ['llm'];",
    "export function apply(ctx, config = {}) {",
)
PROVIDE = "ctx.provide('mseLearning', { engine, bridge, environmentId });"
SOURCE = "source: { kind: `plugin:${name}` }"
ENGINE = "processEngine(core, { adapterId: 'dsh', stateRoot: join(process.env.DSH_HOME, name) })"
LLM = "@deepseek-ai/dsh-llm"
BUNDLE = {"name": "mine", "type": "module", "exports": {"./dsh": f"./{ENTRY}"}, "dsh": {"bundle": {"patch": "p.yml"}}}


def first(source):
    return {ENTRY: (NAME, f"{source}\n{NAME}")}


def applying(source):
    return {ENTRY: (PROVIDE, PROVIDE + source)}


def bundle(row, **package):
    return {"package.json": json.dumps(BUNDLE | package), "p.yml": f"- insert:\n  - {row}\n"}


# The changes to the example, and words of the scripted host's refusal.
LOADING = {
    "no JavaScript": ({ENTRY: "this is ( not javascript"}, "SyntaxError"),
    "no apply": ({ENTRY: (APPLY, APPLY.replace("apply", "setup"))}, "named apply"),
    "a default export that hides apply": (first("export default { title: 'MSE' };"), "named apply"),
    "an export that DSH's package lacks": (first("import { makeMessage } from '@deepseek-ai/dsh-llm';"), "makeMessage"),
    "an unknown service": ({ENTRY: (INJECT, INJECT.replace("llm", "llms"))}, "the service llms"),
    "a service that is not injected": (applying("ctx.commands;"), '"commands" without inject'),
    "a property set on ctx": (applying("ctx.bridge = bridge;"), "without provide"),
    "a service provided twice": (applying(PROVIDE), "registered already"),
    "an effect that returns an object": (applying("ctx.effect(() => bridge);"), "Invalid effect"),
    "a schema that refuses the config": (
        first("export const Config = { '~standard': { validate: () => ({ issues: [{ message: 'no key' }] }) } };"),
        "invalid config: no key",
    ),
    "the source kind plugin": ({ENTRY: (SOURCE, "source: { kind: 'plugin', plugin: name }")}, "kind 'plugin'"),
    "no source": ({ENTRY: (SOURCE, "from: name")}, "no source kind"),
    "an undefined field": ({ENTRY: (SOURCE, f"{SOURCE}, note: undefined")}, "that JSON lacks"),
    "text as the content": ({ENTRY: ("content: [{ type: 'text', text }]", "content: text")}, "no list of blocks"),
    "a promise of a stream": (
        {ENTRY: ("(options, next) => bridge", "async (options, next) => bridge")},
        "stream threw",
    ),
    "a peer of another DSH": (
        {"package.json": json.dumps({"name": "mine", "version": "1.0.0", "peerDependencies": {LLM: "^0.1.5"}})},
        "dsh-llm ^0.1.5",
    ),
    "a value returned by a plain function": (applying("ctx.plugin(function part() { return 1; });"), None),
    "the home's path without inject": (applying("ctx.dshHomePath('mse');"), None),
    "a timer of the host's": (
        {
            ENTRY: (
                f"{INJECT}",
                "export const inject = ['llm', 'timer', 'fs'];",
                PROVIDE,
                f"{PROVIDE} ctx.timeout(() => {{}}, 9);",
            )
        },
        None,
    ),
    "a bundle with a schema": (
        bundle("{id: mse, name: mine/dsh, config: {bytes: 768}}")
        | {
            ENTRY: (
                APPLY,
                "import z from '@deepseek-ai/schemastery';\n"
                "export const Config = z.object({ bytes: z.number().required(), tag: z.string().default('a') });\n"
                f"{APPLY} config.bytes.toFixed(); config.tag.trim();",
            )
        },
        None,
    ),
}
MANIFESTS = {
    "no JSON": ({"package.json": "{"}, "package.json cannot be read"),
    "no such patch": ({"package.json": json.dumps(BUNDLE)}, "p.yml cannot be read"),
    "a module that is not exported": (bundle("{id: mse, name: mine}"), "does not have or export"),
    "an entry that does nothing": ({ENTRY: "export function apply() {}"}, "neither makes the bridge"),
}


@pytest.fixture
def plugin(tmp_path):
    """A copy of the example. A file gets a new text, or has old and new words replaced in turn, or goes."""

    def make(changes, live=False):
        folder = shutil.copytree(data.EXAMPLES / "dsh_plugin", tmp_path / "plugin")
        for name, change in changes.items():
            file, text = folder / name, change
            if isinstance(change, tuple):
                text = file.read_text(encoding="utf-8")
                for old, new in zip(change[::2], change[1::2], strict=True):
                    assert text.count(old) == 1
                    text = text.replace(old, new)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.unlink() if text is None else file.write_text(text, encoding="utf-8")
        if live and not os.environ.get("MSE_TEST_DSH"):
            pytest.skip("left out: the tests in real dsh; set MSE_TEST_DSH to its executable (docs/live.md)")
        return Target("dsh", (str(folder),), live=live, host=os.environ["MSE_TEST_DSH"] if live else None)

    return make


def failed(report):
    return {row.id.removeprefix("MSE-") for row in report.requirements if row.status == "fail"}


def passed(report):
    return {row.id.removeprefix("MSE-") for row in report.requirements if row.status == "pass"}


@pytest.mark.parametrize("name", [*LOADING, *MANIFESTS])
def test_what_dsh_refuses_fails_and_the_rest_is_judged(plugin, judge, name):
    changes, words = (LOADING | MANIFESTS)[name]
    report = judge(plugin(changes), TURN, END, shrink=False)
    assert ("HOST-01" in failed(report), "PREP-01" in passed(report)) == (bool(words), True)
    assert any(words in finding.message for finding in report.findings) if words else not report.findings


@pytest.mark.parametrize("name", LOADING)
def test_real_dsh_agrees(plugin, judge, name):
    changes, words = LOADING[name]
    report = judge(plugin(changes, live=True), TURN, END, shrink=False)
    assert (report.errors, "HOST-01" in failed(report)) == ((), bool(words))


@pytest.mark.parametrize(
    ("old", "new", "steps", "requirement"),
    [
        ("'tools/result'", "'tool/result'", [TURN, REQUEST, CHECK, TOOL, END], "EVID-03"),
        ("() => () => bridge.dispose()", "() => bridge.dispose()", [TURN], "PREP-01"),
        ("bridge.setEnabled(false);", "", [{"do": "legacy"}, TURN], "PAUSE-02"),
        ("createMessage, environmentId, review", "createMessage, review", [TURN], "IDENT-04"),
        ("system, maxTokens, signal", "system, signal", [TURN, TOOL, TOOL, END], "REFLECT-01"),
        (
            "ask(engine, 'reflectionRequest', input)",
            "{ ticket: 1, request: {} }",
            [TURN, TOOL, TOOL, END],
            "REFLECT-01",
        ),
    ],
)
def test_wrong_wiring_fails(plugin, old, new, steps, requirement):
    options = Options(cases=(Case("case", tuple(steps), {"environment": "gpu"}),), shrink=False)
    report = report_of(suite_for("adapter"), plugin({ENTRY: (old, new)}), options)
    assert requirement in failed(report)


def test_the_legacy_controller_may_come_and_go_during_a_pause(plugin, judge):
    comes, goes = ({"do": "legacy", "present": present} for present in (True, False))
    report = judge(plugin({}), comes, {"do": "pause"}, goes, TURN, comes, {"do": "resume"}, TURN, goes, TURN)
    assert (report.findings, {"PAUSE-01", "PAUSE-02"} <= passed(report)) == ((), True)


def test_an_engine_that_cannot_be_changed_is_replaced(plugin, judge):
    report = judge(plugin({ENTRY: (ENGINE, f"Object.freeze({ENGINE})")}), TURN, TOOL, TOOL, END)
    assert (report.findings, {"ADOPT-02", "REFLECT-04"} <= passed(report)) == ((), True)


def test_a_bridge_that_needs_the_refused_kind_fails_without_an_entry_too(plugin, judge):
    needs_it = ("message.id === ours.id", "message.source.kind === 'plugin' && message.id === ours.id")
    report = judge(plugin({ENTRY: None, "src/recall.mjs": needs_it}), TURN, END, shrink=False)
    assert (failed(report), "ADOPT-02" in passed(report)) == ({"HOST-01"}, True)


@pytest.mark.parametrize("live", [False, True])
def test_a_plugin_finds_the_packages_and_files_of_its_repository(plugin, judge, tmp_path, live):
    source = "import 'hoisted'; import 'own'; import { readFileSync } from 'node:fs';"
    source += "readFileSync(new URL('../../../VERSION', import.meta.url));"
    target = plugin(
        first(source)
        | {"node_modules/own/index.js": "", "../node_modules/hoisted/index.js": "", "../VERSION": "1", "../.git": ""},
        live,
    )
    report = judge(target, TURN, END)
    assert (report.findings, "ADOPT-02" in passed(report)) == ((), True)


REWRITE = {
    "package.json": '{"type": "module", "main": "rebuild/root.mjs"}',
    "rebuild/root.mjs": "export const apply = async (ctx) => (await import('./dsh.mjs')).apply(ctx);",
    "rebuild/dsh.mjs": "export function apply(ctx) { ctx.on('agent/pre-step', (_, next) => next()); }",
    ENTRY: None,
}
NO_VERDICT = {
    "a missing package": (first("import 'left-out';"), "left-out is not installed"),
    "the rewrite": (REWRITE | {BRIDGE: None}, "no core of MSE's protocol 2"),
    "the rewrite beside an old bridge": (REWRITE, "no core of MSE's protocol 2"),
    "not built": (bundle("{name: ./dist/index.js}", scripts={"build": "tsc"}), "build the plugin first"),
    "a later operation": (
        {
            ENTRY: ("'prepare', ", "'prepare', 'settlementEnqueue', "),
            "src/settlement.mjs": ("'complete'", "'settlementEnqueue'"),
        },
        "settlementEnqueue",
    ),
}
NOT_SCRIPTED = {
    "an unheard-of operation": (
        {ENTRY: ("'prepare', ", "'prepare', 'settle', "), "src/settlement.mjs": ("'complete'", "'settle'")},
        "called settle,",
    ),
    "more of DSH's package": (first("import { LlmError } from '@deepseek-ai/dsh-llm';"), "lacks LlmError"),
    "more of a service": (applying("try { ctx.llm.listModels(); } catch {}"), "ctx.llm.listModels"),
    "another service": (applying("ctx.get('storage').open();"), "the service storage"),
}


@pytest.mark.parametrize(
    ("name", "live"), [(name, False) for name in NO_VERDICT | NOT_SCRIPTED] + [(name, True) for name in NO_VERDICT]
)
def test_what_is_not_the_plugins_fault_gives_no_verdict(plugin, judge, name, live):
    changes, words = (NO_VERDICT | NOT_SCRIPTED)[name]
    report = judge(plugin(changes, live), TURN, END)
    assert (report.verdict, words in report.errors[0]) == ("undecided", True)
