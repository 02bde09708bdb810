"""`--live`, `record` and `audit` in the real hosts, as a user runs them."""

import json
import os
import re
import shlex
import shutil
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.hosts.hermes.real import Real as Hermes
from mse_conform.hosts.live.model_server import Answer, ModelServer

ROOT = Path(__file__).parents[2]
RULE, TASK = "From now on always list the invoice totals in alphabetical order.", "Export the invoice totals"
REFUSED_ONCE = "Export the invoice totals twice"
ONE_TURN = [{"do": "turn"}, {"do": "end"}]
WITHOUT = "Hooks.NAMES = tuple(name for name in Hooks.NAMES if name not in {})"
NEVER_ACCEPTS = WITHOUT.format(["post_api_request"])
OWN_ENGINE = (
    ("processEngine(core, { adapterId: 'dsh', stateRoot: join(process.env.DSH_HOME, name) })", "inProcess"),
    ("  ctx.provide('mseLearning', { engine, bridge, environmentId });\n", ""),
)
# Every hook still sees the context. Only the model server can tell.
DROPS_IT_LAST = """
    def drop(request, next_call, **_):
        *earlier, last = request["messages"]
        return next_call({**request, "messages": [*earlier, {**last, "content": last["content"].split("\\n")[0]}]})

    register = lambda ctx, own=register: (own(ctx), ctx.register_middleware("llm_execution", drop))
"""
FAULTS = {
    "a ctx method that Hermes lacks": (
        ("hermes", "", ('if hasattr(ctx, "on_unload"):', "if True:")),
        ONE_TURN,
        "MSE-HOST-01",
        "no attribute 'on_unload'",
    ),
    "command output as a rule": (
        ("hermes", "from .typed import HOST_OPENINGS; HOST_OPENINGS.clear()"),
        [{"do": "turn"}, {"do": "turn", "origin": "notice"}],
        "MSE-ORIGIN-01",
        "a notice turn was sent as the user's",
    ),
    "no settlement after a provider failure": (
        ("hermes", WITHOUT.format(["api_request_error", "on_session_finalize"])),
        [{"do": "turn"}, {"do": "end", "status": "failed"}],
        "MSE-SETTLE-06",
        "the failed turn's receipt is still open",
    ),
    "a context that never reaches the wire": (("hermes", DROPS_IT_LAST), ONE_TURN, "MSE-ADOPT-01", "context"),
    "a message that DSH rejects": (
        ("dsh", "", ("{ kind: `plugin:${name}` }", "{ kind: 'plugin', plugin: name }")),
        ONE_TURN,
        "MSE-HOST-01",
        "source",
    ),
    "no accept in DSH": (
        ("dsh", "", ("bridge.stream(options, next)", "next()")),
        ONE_TURN,
        "MSE-ADOPT-02",
        "no accept came in time",
    ),
}


@pytest.fixture
def live(kit, real_host, tmp_path):
    def run(kind, folder, steps, *more):
        cases = {"version": 1, "role": "adapter", "cases": [{"name": "case", "steps": steps}]}
        (tmp_path / "case.yaml").write_text(json.dumps(cases))
        attached = (f"--{kind}", folder, "--live", "--host", real_host(kind))
        done = kit("replay", "case.yaml", *attached, "--json", "out.json", *more)
        return done, json.loads((tmp_path / "out.json").read_text())

    return run


def passed(report):
    return {row["id"] for row in report["requirements"] if row["status"] == "pass"}


@pytest.mark.parametrize(("kind", "scenarios"), [("hermes", 6), ("dsh", 5)])
def test_the_example_passes_where_there_is_only_loopback(kind, scenarios, real_host, kit, tmp_path):
    host, isolated = real_host(kind), ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    if not shutil.which("unshare") or subprocess.run([*isolated, "true"]).returncode:
        pytest.skip("left out: this machine gives no network namespace, or lacks `unshare` or `ip`")
    plugin = data.EXAMPLES / f"{kind}_plugin"
    done = kit("run", "adapter", f"--{kind}", plugin, "--live", "--host", host, "--json", "out.json", before=isolated)
    report = json.loads((tmp_path / "out.json").read_text())
    assert (done.returncode, report["findings"], report["partial"]) == (0, [], True), done.stdout
    assert report["cases"] == scenarios
    assert {"MSE-HOST-01", "MSE-ADOPT-01", "MSE-ORIGIN-01", "MSE-OUTCOME-02", "MSE-SETTLE-06"} <= passed(report)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fails_with_its_cause(fault, example, live):
    plugin, steps, requirement, cause = FAULTS[fault]
    done, report = live(plugin[0], example(*plugin), steps)
    found = {finding["requirement"]: finding["message"] for finding in report["findings"]}
    assert done.returncode == 1, done.stdout
    assert cause in found[requirement]


def test_a_hook_that_never_returns_is_named(example, live):
    plugin = example("dsh", "", ("bridge.preStep(payload, next)", "new Promise(() => {})"))
    done, report = live("dsh", plugin, ONE_TURN, "--timeout", 6)
    assert done.returncode == 2
    assert "a hook never returned from the event turn.start" in report["errors"][0]


@pytest.mark.parametrize("kind", ["hermes", "dsh"])
def test_a_plugin_that_is_built_otherwise_conforms(kind, example, live):
    """Hermes: one with a worker thread. DSH: one with a frozen engine in its own process, which it shows nobody."""
    engine = "const inProcess = Object.freeze(Object.fromEntries(OPERATIONS.map((op) => [op, () => ({ ok: true })])));"
    folder = ROOT / "tests/adapter/outbox_plugin" if kind == "hermes" else example(kind, engine, *OWN_ENGINE)
    done, report = live(kind, folder, [*ONE_TURN, {"do": "turn"}, {"do": "end", "status": "failed"}])
    assert (done.returncode, report["findings"], report["partial"]) == (0, [], True), done.stdout
    assert {"MSE-ADOPT-01", "MSE-SETTLE-01", "MSE-SETTLE-06"} <= passed(report)
    assert re.fullmatch(r"real (Hermes|DSH) \d.*", report["about"]["host"])


def test_a_pip_package_with_an_imported_engine_conforms_in_hermes(example, live, tmp_path):
    imported = """
        def process_core(command, config):
            from mse_ref import Engine
            return lambda op, input, timeout, engine=Engine.from_config(config): engine.call(op, input)
    """
    project = tmp_path / "project"
    project.mkdir()
    (example("hermes", imported).rename(project / "my_mse") / "plugin.yaml").unlink()
    (project / "pyproject.toml").write_text("[project.entry-points.'hermes_agent.plugins']\nmse = 'my_mse'\n")
    done, report = live("hermes", project, ONE_TURN)
    assert (done.returncode, report["findings"]) == (0, []), done.stdout
    assert {"MSE-ADOPT-02", "MSE-SETTLE-01"} <= passed(report)


@pytest.fixture
def everyday(real_host, tmp_path):
    """A user's machine: a home, a model, the kit and the host on PATH, and the manual's install steps done."""
    asked = []

    def model(messages):
        asked.append(json.dumps(messages))
        is_refused = REFUSED_ONCE in asked[-1] and sum(REFUSED_ONCE in each for each in asked) == 1
        return Answer("Done.", status=400 if is_refused else 200)

    def make(kind, plugin):
        host = real_host(kind)
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin" / kind).symlink_to(host)
        (tmp_path / "bin" / "mse-ref").symlink_to(Path(sys.executable).with_name("mse-ref"))
        settings = Hermes(Target("hermes", host=host), tmp_path / "user", server.url)
        settings.write_settings(None, reviews=False)
        environment = {**settings.environment, "PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.defpath}"}
        environment |= {"DSH_HOME": environment["HERMES_HOME"], "DSH_TELEMETRY_DISABLED": "1"}
        environment |= {"DEEPSEEK_BASE_URL": server.url, "DEEPSEEK_API_KEY": "dummy"}
        heading = {"hermes": "### In Hermes", "dsh": "### In DSH"}[kind]
        steps = re.search(rf"{heading}\n.*?```sh\n(.*?)```", (ROOT / "docs/live.md").read_text(), re.DOTALL)[1]
        shutil.copytree(plugin, tmp_path / "docs/examples" / f"{kind}_plugin")
        subprocess.run(["sh", "-ec", steps], cwd=tmp_path, env=environment, check=True, stdin=subprocess.DEVNULL)
        return environment, asked

    with closing(ModelServer(model)) as server:
        yield make


def test_a_recording_of_a_faulty_hermes_plugin_fails_redacted_or_not(everyday, example, kit, tmp_path):
    environment, asked = everyday("hermes", example("hermes", NEVER_ACCEPTS))
    both = " && ".join(shlex.join(["hermes", "chat", "-Q", "-t", "file", "-q", text]) for text in (RULE, TASK))
    recorded = kit("record", "--out", "trace.jsonl", "--", "sh", "-c", both, env=environment)
    assert (recorded.returncode, "Recorded 2 turns of Hermes" in recorded.stderr) == (0, True), recorded.stderr
    assert "alphabetical order" in asked[-1] and RULE not in asked[-1].partition(TASK)[0]
    for name, more in (("trace.jsonl", ["--redact", "shared.jsonl"]), ("shared.jsonl", [])):
        audited = kit("audit", name, *more)
        assert (audited.returncode, re.findall("^FAIL  (\\S+)", audited.stdout, re.M)) == (1, ["MSE-ADOPT-02"])
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600
    assert not re.search("invoice|alphabetical|pytest", (tmp_path / "shared.jsonl").read_text())


def test_a_recording_of_a_sound_hermes_plugin_conforms_after_a_fallback_a_quote_and_a_job(everyday, kit, tmp_path):
    environment, asked = everyday("hermes", data.EXAMPLES / "hermes_plugin")
    file = Path(environment["HERMES_HOME"], "config.yaml")
    settings = yaml.safe_load(file.read_text())
    file.write_text(json.dumps({**settings, "fallback_providers": [{**settings["model"], "model": "second-model"}]}))
    prompts = (RULE, f'[Replying to: "From now on always list the invoice totals in yen."]\n\n{REFUSED_ONCE}')
    both = " && ".join(shlex.join(["hermes", "chat", "-Q", "-t", "file", "-q", text]) for text in prompts)
    kit("record", "--out", "trace.jsonl", "--", "sh", "-c", both, env={**environment, "HERMES_CRON_SESSION": "1"})
    audited = kit("audit", "trace.jsonl", "--redact", "shared.jsonl", "--json", "out.json")
    report = json.loads((tmp_path / "out.json").read_text())
    assert (audited.returncode, report["findings"]) == (0, []), audited.stdout + audited.stderr
    assert {"MSE-PREP-01", "MSE-ADOPT-06", "MSE-SETTLE-10"} <= passed(report)
    assert "alphabetical order" in asked[-1]
    assert "yen" not in Path(environment["HERMES_HOME"], "mse-learning", "lessons-v1.json").read_text()


def test_the_dsh_example_learns_when_installed_and_its_recording_conforms(everyday, kit, tmp_path):
    environment, asked = everyday("dsh", data.EXAMPLES / "dsh_plugin")
    subprocess.run(["dsh", "headless", RULE], cwd=tmp_path, env=environment, check=True, stdin=subprocess.DEVNULL)
    recorded = kit("record", "--out", "trace.jsonl", "--", "dsh", "headless", TASK, env=environment)
    assert recorded.returncode == 0, recorded.stderr
    assert "alphabetical order" in asked[-1] and TASK in asked[-1]
    audited = kit("audit", "trace.jsonl", "--redact", "shared.jsonl", "--json", "out.json")
    report = json.loads((tmp_path / "out.json").read_text())
    assert (audited.returncode, report["findings"]) == (0, []), audited.stdout
    assert {"MSE-CONTEXT-01", "MSE-ADOPT-01", "MSE-SETTLE-01"} <= passed(report)
