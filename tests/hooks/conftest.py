import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mse_conform import data
from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case
from mse_conform.runner.plan import Options
from mse_conform.runner.run import run
from mse_conform.suites import suite_for

SCRIPTS = Path(sys.executable).parent
PATH = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture(params=["codex", "claude-code"])
def host(request):
    return request.param


@pytest.fixture
def real(host):
    """The real host's executable."""
    variable = f"MSE_TEST_{host.upper().replace('-', '_')}"
    if not os.environ.get(variable):
        pytest.skip(f"left out: the tests in real {host}; set {variable} to its executable (docs/hooks.md)")
    return os.environ[variable]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def mse_ref(home):
    """Runs the command in a scratch home."""

    def run(*words, input=b""):
        environment = {"HOME": str(home), "PATH": PATH}
        return subprocess.run([SCRIPTS / "mse-ref", *words], input=input, env=environment, capture_output=True)

    return run


@pytest.fixture
def installed(host, home, mse_ref):
    """The host's own folder, with the shipped hook installed in it."""
    assert mse_ref("hook", host, "--install").returncode == 0
    return home / (".codex" if host == "codex" else ".claude")


@pytest.fixture
def plugin(tmp_path):
    """A plugin with these hooks for each event. A hook is its command, or its fields."""

    def make(**events):
        def group(hook):
            fields = {"command": hook} if isinstance(hook, str) else dict(hook)
            matcher = {"matcher": fields.pop("matcher")} if "matcher" in fields else {}
            return {**matcher, "hooks": [{"type": "command", **fields}]}

        (tmp_path / "plugin/hooks").mkdir(parents=True, exist_ok=True)
        listing = {"hooks": {event: list(map(group, hooks)) for event, hooks in events.items()}}
        (tmp_path / "plugin/hooks/hooks.json").write_text(json.dumps(listing))
        return tmp_path / "plugin"

    return make


@pytest.fixture
def starter(tmp_path):
    """A copy of the starter, in whose hook each (old, new) is replaced."""

    def make(*changes):
        folder = shutil.copytree(data.EXAMPLES / "starter/hook", tmp_path / "my-hook")
        for old, new in changes:
            files = [file for file in (folder / "hook.py", folder / "hooks/hooks.json") if old in file.read_text()]
            files[0].write_text(files[0].read_text().replace(old, new))
        return folder

    return make


def _target(host, folder, real=None, **variables):
    environment = tuple({"PATH": PATH, **variables}.items())
    return Target(host, (str(folder),), live=bool(real), host=real, environment=environment)


@pytest.fixture
def judge():
    def report(host, folder, *only, real=None):
        *_, last = run(suite_for("adapter"), _target(host, folder, real), Options(only=only, shrink=False))
        return last

    return report


@pytest.fixture
def trace():
    def play(host, folder, *steps, real=None, before=lambda: None, **variables):
        with closing(attach(suite_for("adapter"), _target(host, folder, real, **variables))) as subject:
            subject.greet()
            before()
            return subject.play(Case("case", steps))

    return play
