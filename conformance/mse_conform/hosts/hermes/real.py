"""Real Hermes, driven through its terminal as a user drives it."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from mse_conform.hosts import profile
from mse_conform.hosts.hermes.plugin import lay_out
from mse_conform.hosts.live.host import BUILD_COMMAND, REPORT, SUBAGENT_TASK, RealHost
from mse_conform.hosts.live.model_server import MODEL
from mse_conform.hosts.live.observer import PACKAGE, Observer
from mse_conform.hosts.live.script import Reply, Script
from mse_ref.spec import Json

_PASTE_ON, _PASTE, _PASTED = b"\x1b[?2004h", "\x1b[200~", "\x1b[201~"
_ERASE = b"\x1b[2J"
_BEFORE_ENTER_SECONDS, _ENTER_AGAIN_SECONDS, _REDRAW_SECONDS = 0.15, 1, 5
_BETWEEN_INTERRUPTS_SECONDS = 2.1
"""Hermes exits at a second Ctrl-C within two seconds."""
_OFFLINE: Json = {
    "security": {"tirith_enabled": False, "allow_lazy_installs": False},
    "model_catalog": {"enabled": False},
    "auxiliary": {"title_generation": {"enabled": False}},
    "curator": {"enabled": False},
    "lsp": {"enabled": False},
    "agent": {"environment_probe": False},
}


def write_settings(home: Path, model_url: str, own: Json) -> None:
    """With these, Hermes asks the scripted model and nobody else."""
    route = {"provider": "custom", "default": MODEL, "base_url": f"{model_url}/v1", "api_key": "dummy"}
    config = {
        **_OFFLINE,
        "model": {**route, "context_length": 128_000},
        "approvals": {"destructive_slash_confirm": False},
        "display": {"busy_input_mode": "queue"},  # The next prompt must not interrupt a turn's last moments.
        **own,
    }
    checked = {"ts": time.time(), "behind": 0, "rev": None, "ver": profile("hermes").release}
    for name, content in {"config.yaml": config, "models_dev_cache.json": {"_": {}}, ".update_check": checked}.items():
        (home / name).write_text(json.dumps(content))


class Real(RealHost):
    profile = profile("hermes")
    capabilities = frozenset({"config", "project", "secondTries"})
    origins = frozenset({"subagent", "delegation", "notice", "review"})
    tools: ClassVar[dict[Reply, tuple[str, Json]]] = {
        Reply.READ: ("read_file", {"path": REPORT}),
        Reply.READ_MISSING: ("read_file", {"path": "missing.txt"}),
        Reply.DELEGATE: ("delegate_task", {"goal": SUBAGENT_TASK}),
        Reply.BACKGROUND: ("terminal", {"command": BUILD_COMMAND, "background": True, "notify_on_complete": True}),
    }

    @staticmethod
    def observe(observer: Observer, command: list[str], environment: dict[str, str]) -> None:
        loading = f"from {PACKAGE}.hermes.inside.observer import install\n\ninstall()\n"
        (observer.folder / "sitecustomize.py").write_text(loading)
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, (str(observer.folder), environment.get("PYTHONPATH"))))

    def version(self) -> str:
        self.write_settings(None, reviews=False)
        return super().version()

    def install(self, script: Script, trace: Path) -> None:
        plugin = lay_out(self.target.value[0], self.folder / "copy")
        if not plugin.entry:
            (self.home / "plugins").mkdir(exist_ok=True)
            (self.home / "plugins" / Path(plugin.folder).name).symlink_to(plugin.folder)
        self.write_settings(plugin.name, reviews="review" in script.origins)
        self._toolsets = "file,terminal,delegation" + ",memory,skills" * ("review" in script.origins)
        observer = self.observer(script, trace, only=plugin.name, paths=plugin.paths, refusals=plugin.refusals)
        self.observe(observer, [], self.environment)

    def write_settings(self, plugin: str | None, *, reviews: bool) -> None:
        own = {
            "plugins": {"enabled": [plugin] if plugin else []},
            "memory": {"nudge_interval": int(reviews)},
            "skills": {"creation_nudge_interval": int(reviews)},
        }
        write_settings(self.home, self.model_url, own)

    def start(self, resume: str | None) -> None:
        self._may_interrupt_at = 0.0
        process = self.launch(["chat", "-t", self._toolsets, *(["--resume", resume] if resume else [])], terminal=True)
        self.wait(lambda: _PASTE_ON in process.output, "show its prompt")

    def say(self, prompt: str) -> None:
        assert self.process
        self.process.write(_PASTE + prompt + _PASTED)
        time.sleep(_BEFORE_ENTER_SECONDS)
        self.process.write("\r")

    def wait_for_effect(self, is_done: Callable[[], object], task: str) -> None:
        """While Hermes prints, its terminal turns Enter into a line break. On an empty line the key does nothing."""
        pressed = time.monotonic()

        def insist() -> object:
            nonlocal pressed
            if not (done := is_done()) and self.process and time.monotonic() - pressed > _ENTER_AGAIN_SECONDS:
                self.process.write("\r")
                pressed = time.monotonic()
            return done

        self.wait(insist, task)

    def interrupt(self) -> None:
        """Hermes then throws away what has been typed, and draws its screen anew."""
        time.sleep(max(0, self._may_interrupt_at - time.monotonic()))
        process, deadline = self.process, time.monotonic() + _REDRAW_SECONDS
        assert process
        erased = process.output.count(_ERASE)
        process.write("\x03")
        self.wait(lambda: process.output.count(_ERASE) > erased or time.monotonic() > deadline, "stop the turn")
        self._may_interrupt_at = time.monotonic() + _BETWEEN_INTERRUPTS_SECONDS

    def new_session(self) -> None:
        self.say("/new")

    def ask_to_quit(self) -> None:
        self.say("/quit")
