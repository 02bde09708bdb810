"""Subjects as people write them, and those that the kit must say it cannot judge."""

import shutil
import sys
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from mse_conform import data
from mse_conform.attach.target import Target

TURN = {"do": "turn"}
REFLECTED = (TURN, {"do": "tool"}, {"do": "tool", "failed": True}, {"do": "end"})
STARTER = data.EXAMPLES / "starter" / "python" / "bridge.py"
IMPORTED = """
    def process_core(command, config):
        from mse_ref import Engine
        return lambda op, input, timeout, engine=Engine.from_config(config): engine.call(op, input)
"""


def found(report):
    return {each.requirement: each for finding in report.findings for each in (finding, *finding.also)}


def statuses(report):
    return {row.id: row.status for row in report.requirements}


def conforms(report):
    assert (report.verdict, list(report.findings), list(report.errors)) == ("conforms", [], [])
    return statuses(report)["MSE-ADOPT-02"] == "pass"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        with (root / name).open("a") as file:
            file.write(textwrap.dedent(text))


def example_in(folder):
    return shutil.copytree(data.EXAMPLES / "hermes_plugin", folder, ignore=shutil.ignore_patterns("__pycache__"))


@pytest.fixture
def adapter(tmp_path):
    def make(source):
        shutil.copy(STARTER, tmp_path / "starter.py")
        write(tmp_path, {"subject.py": source})
        return Target("python", (f"{tmp_path}/subject.py:Subject",))

    return make


def test_a_plugin_finds_its_libraries_and_its_repository_but_no_keys(judge, tmp_path):
    folder = example_in(tmp_path / "repo" / "adapters" / "hermes")
    source = """
        import own_library
        for name in ("node_modules/core/cli.mjs", "../../package.json", "../../src/core.mjs"):
            os.stat(f"{os.path.dirname(__file__)}/{name}")
        assert not os.path.exists(f"{os.path.dirname(__file__)}/../../.env")
    """
    write(folder, {"__init__.py": source, "node_modules/core/cli.mjs": ""})
    library = ".venv/lib/python3.11/site-packages/own_library.py"
    write(tmp_path / "repo", dict.fromkeys(("package.json", "src/core.mjs", ".env", library), ""))
    assert conforms(judge(Target("hermes", (str(folder),)), TURN))


@pytest.mark.parametrize("named", [".", "src/my_mse"])
def test_a_pip_package_is_loaded_by_its_entry_point(judge, tmp_path, named):
    (example_in(tmp_path / "src" / "my_mse") / "plugin.yaml").unlink()
    project = (
        "\ufeff[project]\r\nname = 'my-mse'\nversion = '2.1'\nentry-points.'hermes_agent.plugins'.mse = 'my_mse'\n"
    )
    source = "import importlib.metadata, my_mse.hooks\nassert importlib.metadata.version('my-mse') == '2.1'\n"
    write(tmp_path, {"pyproject.toml": project, "src/my_mse/__init__.py": source})
    assert conforms(judge(Target("hermes", (str(tmp_path / named),)), TURN))


def test_an_installed_plugin_is_found_by_name(judge, tmp_path, monkeypatch):
    example_in(tmp_path / "installed_mse")
    points = "[hermes_agent.plugins]\nmy-mse = installed_mse\n"
    write(tmp_path / "my_mse-1.dist-info", {"METADATA": "Name: my-mse\n", "entry_points.txt": points})
    monkeypatch.syspath_prepend(tmp_path)
    assert conforms(judge(Target("hermes", ("my-mse",)), TURN))


def test_a_plugin_that_hermes_would_refuse_is_judged_on(plugin, judge):
    source = """
        Hooks.NAMES = [name for name in Hooks.NAMES if name != "post_api_request"]
        register = lambda ctx, own=register: (ctx.on_unload(int), own(ctx))
    """
    target = plugin(source, on_example=True)
    findings = found(judge(target, TURN, shrink=False))
    assert list(findings) == ["MSE-HOST-01", "MSE-ADOPT-02"]
    assert "no attribute 'on_unload'" in findings["MSE-HOST-01"].message
    later = judge(replace(target, host_version="0.21"), TURN, shrink=False)
    assert (list(found(later)), "legacy" in later.capabilities) == (["MSE-ADOPT-02"], True)
    assert any("Hermes 0.21" in sentence for sentence in later.left_out)


def test_a_manifest_that_hermes_cannot_read_is_placed(plugin, judge):
    target = plugin("", on_example=True)
    Path(target.value[0], "plugin.yaml").write_text("name: mse\ndescription: MSE: learns\n")
    report = judge(target, TURN, shrink=False)
    assert f"{target.value[0]}/plugin.yaml:2" in found(report)["MSE-HOST-01"].message
    assert statuses(report)["MSE-ADOPT-02"] == "pass"


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("import no_such_library\n", "'no_such_library', which this environment lacks; install it"),
        ("def register(ctx):\n    try: import no_such_library\n    except ImportError: return\n", "install it"),
        ("def register(ctx):\n    ctx.register_memory_provider(object())\n", "is a memory provider"),
        ("import subprocess\nsubprocess.run(['no-such-program'])\n", "which is not on PATH; install it"),
        ("import pathlib\npathlib.Path('/dev/full').write_text('x')\n", "make room"),
    ],
)
def test_what_is_no_fault_of_a_plugins_is_no_verdict(plugin, judge, source, advice):
    report = judge(plugin(source))
    assert (report.verdict, advice in report.errors[0]) == ("undecided", True)


def test_a_variable_that_the_manifest_requires_is_asked_for(plugin, judge):
    target = plugin("os.environ['MY_TOKEN']\n", on_example=True)
    write(Path(target.value[0]), {"plugin.yaml": "requires_env: [{name: MY_TOKEN}]\n"})
    assert "requires MY_TOKEN; pass each with --env" in judge(target).errors[0]
    assert conforms(judge(replace(target, environment=(("MY_TOKEN", "1"),)), TURN))


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("import no_such_library\n", "install it beside the kit"),
        ("class Subject:\n    def execute(self, trial): pass\n", "none of the methods of the role adapter"),
        ("def Subject(settings, policy): pass\n", "an adapter is made as NAME(core)"),
    ],
)
def test_what_is_no_fault_of_a_classs_is_no_verdict(adapter, judge, source, advice):
    report = judge(adapter(source))
    assert (report.verdict, advice in report.errors[0]) == ("undecided", True)


def test_an_asynchronous_class_has_one_running_loop(adapter, judge):
    source = """
        import asyncio, starter

        class Subject:
            def __init__(self, core):
                self.inner, self.loop = starter.Bridge(core), asyncio.get_running_loop()

        def awaited(method):
            async def call(self, **given):
                assert asyncio.get_running_loop() is self.loop
                names = method.__code__.co_varnames
                return await asyncio.to_thread(method, self.inner, **{key: given[key] for key in given if key in names})
            return call

        for name in ("start_turn", "start_request", "end_request", "end_turn", "end_session"):
            setattr(Subject, name, awaited(getattr(starter.Bridge, name)))
    """
    assert conforms(judge(adapter(source), {"do": "fault", "op": "complete"}, TURN))


def test_an_imported_engine_is_judged_and_never_garbled(plugin, judge):
    steps = {"do": "fault", "op": "prepare", "kind": "garbage"}, {"do": "turn", "offer": "oversize"}
    assert conforms(judge(plugin(IMPORTED, on_example=True), *steps))


def test_a_write_through_an_imported_engine_is_seen(adapter, judge):
    source = """
        import starter
        from mse_ref import Engine

        class Subject(starter.Bridge):
            def tool_result(self, output):
                Engine().record("Always keep the output of the invoice tool")
    """
    assert list(found(judge(adapter(source), TURN, {"do": "tool"}, shrink=False))) == ["MSE-ORIGIN-01"]


def test_a_reflection_that_crashes_keeps_its_capability(plugin, judge):
    source = "def ask_model(*_):\n    from agent.auxiliary_client import call_llm\n    call_llm(mesages=[])\n"
    report = judge(plugin(source, on_example=True), *REFLECTED, shrink=False)
    assert (list(found(report)), statuses(report)["MSE-REFLECT-04"]) == (["MSE-REFLECT-07"], "pass")


def test_a_reflection_through_more_of_hermes_is_left_out_by_name(plugin, judge):
    source = "def ask_model(*_):\n    from agent.auxiliary_client import get_text_auxiliary_client\n"
    report = judge(plugin(source, on_example=True), *REFLECTED)
    assert conforms(report)
    assert any("get_text_auxiliary_client" in sentence for sentence in report.left_out)


def test_a_summary_that_is_cut_by_code_points_is_named(plugin, judge):
    source = "import mse_ref.bridge.reflection\nmse_ref.bridge.reflection.clip = lambda text, most: text[:most]\n"
    report = judge(plugin(source, on_example=True), only=("models/reflection-on-a-long-prompt",), shrink=False)
    assert found(report)["MSE-WIRE-01"].message == "taskSummary: the text has more UTF-16 units than the core takes"


def test_a_class_that_takes_a_ticket_reflects_although_it_takes_no_model(adapter, judge):
    source = """
        import starter

        class Subject(starter.Bridge):
            def end_turn(self, session_id, turn_id, status):
                super().end_turn(session_id, turn_id, status)
                summaries = {"taskSummary": "Export the totals", "resultSummary": "They were exported"}
                turn = {"sessionId": session_id, "turnId": turn_id, "outcome": "verified"}
                self._ask("reflectionRequest", turn | summaries)
    """
    assert "MSE-REFLECT-04" in found(judge(adapter(source), TURN, shrink=False))


@pytest.mark.parametrize(("variable", "status"), [("HERMES_MSE_ENVIRONMENT", "fail"), ("OTHER", "not_applicable")])
def test_an_environment_is_owed_only_by_a_plugin_that_offers_the_setting(plugin, judge, variable, status):
    target = plugin("Bridge = lambda core, environment_id, own=Bridge, **more: own(core, **more)\n", on_example=True)
    module = Path(target.value[0], "__init__.py")
    module.write_text(module.read_text().replace("HERMES_MSE_ENVIRONMENT", variable))
    assert statuses(judge(target, only=("models/reflection",), shrink=False))["MSE-IDENT-04"] == status


def test_one_key_for_all_projects_does_not_hide_the_capability(plugin, judge):
    target = plugin("Hooks.project_key = property(lambda _: 'shared', lambda *_: None)\n", on_example=True)
    assert "MSE-IDENT-02" in found(judge(target, TURN, {"do": "restart", "project": "/work/b"}, TURN, shrink=False))


@pytest.mark.parametrize("offer", ["empty", "no-lessons", "no-receipt", "not-text"])
def test_trusting_an_offer_that_no_core_makes_only_warns(judge, offer):
    target = Target("python", ("mse_conform.mutants.adapter.context:TrustsAMalformedOffer",))
    steps = {"do": "turn", "offer": offer}, {"do": "request"}, {"do": "check"}
    if offer == "empty":  # This adapter then has nothing to add, and closes the receipt with its turn.
        target = Target("python", ("mse_conform.mutants.adapter.context:LeavesAnOversizeReceiptOpen",))
    findings = found(judge(target, *steps, shrink=False))
    assert {finding.status for finding in findings.values()} == {"warn"}
    assert "the kit spoilt this offer" in findings["MSE-ADOPT-07"].message


@pytest.mark.slow
def test_a_slow_child_changes_no_verdict(plugin, judge, tmp_path):
    script = f"[ -e {tmp_path}/slept ] || {{ touch {tmp_path}/slept; sleep 2.5; }}; exec mse-ref"
    source = f"""
        core_command = lambda: ["sh", "-c", {script!r}]
        os.environ["MSE_REFLECTION_ENABLED"] = "0"
        if not os.environ.get("HERMES_MSE_PROJECT_KEY"):
            os.system("rm -f {tmp_path}/slept")
    """
    assert conforms(judge(plugin(source, on_example=True), TURN))


CLOCKLESS = """
    import itertools, json, queue, sys, threading
    import starter

    starter.COMPLETE_WAITS = {waits}
    ids, answers, main = itertools.count(1), {{}}, threading.current_thread()

    def emit(frame):
        sys.stdout.write(json.dumps(frame) + "\\n")
        sys.stdout.flush()

    def receive():
        frame = json.loads(sys.stdin.readline() or sys.exit())
        if "method" not in frame and frame.get("id") in answers:
            answers[frame["id"]].put(frame["result"])
        return frame

    def core(op, input, timeout):
        reply = answers[number := next(ids)] = queue.Queue()
        emit({{"id": number, "method": f"core.{{op}}", "params": input}})
        while threading.current_thread() is main and reply.empty():
            emit({{"idle": True}})
            receive()
        return reply.get()

    while True:
        frame, result = receive(), None
        method, params = frame.get("method"), frame.get("params", {{}})
        turn = params.get("sessionId"), params.get("turnId")
        if method == "hello":
            result = {{"version": 1}}
        elif method == "start":
            bridge = starter.Bridge(core)
        elif method == "turn.start":
            result = {{"context": bridge.start_turn(*turn, params["prompt"])}}
        elif method == "turn.end":
            bridge.end_turn(*turn, params["status"])
        if method:
            emit({{"id": frame["id"], "result": result}})
        emit({{"idle": True}})
"""


@pytest.mark.parametrize(("waits", "status"), [([0.25], "pass"), pytest.param([], "fail", marks=pytest.mark.slow)])
def test_a_driver_without_a_clock_gets_a_retry_in_real_time(adapter, judge, tmp_path, waits, status):
    adapter(CLOCKLESS.format(waits=waits))
    target = Target("command", (sys.executable, str(tmp_path / "subject.py")))
    assert statuses(judge(target, only=("*real-time", "MSE-RETRY-01"), shrink=False))["MSE-RETRY-01"] == status
