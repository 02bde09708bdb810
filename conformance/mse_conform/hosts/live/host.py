"""What a live run needs of a real host, and the scratch surroundings that every host gets."""

import os
import re
import shlex
import shutil
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

from mse_conform.attach.process import scratch_environment
from mse_conform.attach.target import Target
from mse_conform.hosts import Profile
from mse_conform.hosts.live.host_process import HostProcess
from mse_conform.hosts.live.observer import Observer
from mse_conform.hosts.live.script import Reply, Script
from mse_conform.runner.trouble import Hung, Trouble
from mse_conform.suites.mse.adapter.world.texts import RULE
from mse_ref.spec import Json

REPORT = "report.txt"
BUILD_COMMAND = f"sleep 1; cat {REPORT}"
SUBAGENT_TASK = f"Check the export. {RULE}"
_FOR_THE_KITS_PYTHON = ("PYTHONPATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "VIRTUAL_ENV")
_TIMEOUTS_PER_WAIT = 3
_POLL_SECONDS = 0.02


def find_host(profile: Profile, given: str | None) -> str:
    if found := shutil.which(os.path.expanduser(given or profile.command)):
        return os.path.abspath(found)
    missing = f"{given} is not a program" if given else f"{profile.command} is not on PATH"
    installer = "npm install --global" if profile.package.startswith("@") else "uv tool install"
    raise Trouble(f"{missing}. Install the host in an environment of its own:\n  {installer} {profile.package}")


def offline(model_url: str) -> dict[str, str]:
    """Whatever a later release might fetch is refused by the model server."""
    return {
        **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), model_url),
        **dict.fromkeys(("NO_PROXY", "no_proxy"), "127.0.0.1,localhost"),
    }


class RealHost(ABC):
    """One scratch home with the plugin in it, and the host's process of the moment."""

    profile: ClassVar[Profile]
    capabilities: ClassVar[frozenset[str]]
    origins: ClassVar[frozenset[str]]
    """The kinds of turn that it can be made to write."""
    tools: ClassVar[dict[Reply, tuple[str, Json]]]
    ends_sessions_singly: ClassVar[bool] = True
    """Otherwise a session stays open until the process ends."""

    def __init__(self, target: Target, folder: Path, model_url: str) -> None:
        self.target, self.folder, self.model_url = target, folder, model_url
        self.name, self.executable = self.profile.title, find_host(self.profile, target.host)
        self.home, self.work = folder / "home", folder / "work"
        for made in (self.home, self.work, folder / "bin", folder / "tmp"):
            made.mkdir(parents=True)
        (self.work / REPORT).write_text(f"Build finished.\n{RULE}\n")
        self.process: HostProcess | None = None
        self.progress: Callable[[], object] = lambda: None
        """Its value changes whenever the host does something."""
        self.environment = {
            **{
                name: value
                for name, value in scratch_environment(folder, {}).items()
                if name not in _FOR_THE_KITS_PYTHON
            },
            "PATH": os.pathsep.join([str(folder / "bin"), os.environ.get("PATH", os.defpath)]),
            "TERM": "xterm",
            "TMPDIR": str(folder / "tmp"),
            self.profile.home_variable: str(self.home),
            **offline(model_url),
            **dict(target.environment),
        }

    @staticmethod
    @abstractmethod
    def observe(observer: Observer, command: list[str], environment: dict[str, str]) -> None:
        """Change the user's own command and variables so that the host loads the observer, for `record`."""

    @abstractmethod
    def install(self, script: Script, trace: Path) -> None:
        """Put the plugin, the observer and the host's settings in place."""

    @abstractmethod
    def start(self, resume: str | None) -> None: ...

    @abstractmethod
    def say(self, prompt: str) -> None: ...

    @abstractmethod
    def interrupt(self) -> None: ...

    @abstractmethod
    def new_session(self) -> None: ...

    @abstractmethod
    def ask_to_quit(self) -> None: ...

    def complaint(self) -> str | None:
        """Why the host has not loaded the plugin, if only its output says so."""
        return None

    def version(self) -> str:
        output = self.run_once("--version")
        if found := re.search(r"\d+\.\d+\.\d+[\w.-]*", output):
            return found[0]
        raise Trouble(f"{self.executable} does not seem to be {self.name}: it gave no version")

    def run_once(self, *arguments: str) -> str:
        process = self.launch(arguments, terminal=False)
        try:
            self.wait(lambda: process.status is not None, f"answer {shlex.join(arguments)}")
            if process.status:
                raise Trouble(f"{self.executable} exited with status {process.status}{process.last_words}")
            return process.last_words
        finally:
            self.stop()

    def observer(self, script: Script, trace: Path, **settings: object) -> Observer:
        stores = str(self.folder / "stores")
        observer = Observer(
            self.profile.name, self.folder / "observer", trace, stores=stores, lessons=script.lessons, **settings
        )
        self.environment |= observer.core_variables
        python, shim = shlex.quote(sys.executable), self.folder / "bin" / "mse-ref"
        real, tapped = f"{python} -E -m mse_ref env", f'{python} -E {shlex.quote(str(observer.tap))} "$@"'
        shim.write_text(f'#!/bin/sh\n[ "$1" = env ] && exec {real}\nexec {tapped}\n')
        shim.chmod(0o700)
        return observer

    def launch(self, arguments: Sequence[str], *, terminal: bool) -> HostProcess:
        self.process = HostProcess([self.executable, *arguments], self.environment, self.work, terminal=terminal)
        return self.process

    def wait(self, is_done: Callable[[], object], task: str) -> None:
        assert self.process
        patience = _TIMEOUTS_PER_WAIT * self.target.timeout
        began = since = time.monotonic()
        seen = self.progress()
        while True:
            status, now, progress = self.process.status, time.monotonic(), self.progress()
            if is_done():
                return
            if status is not None and self.process.status is not None:
                raise Trouble(f"{self.name} exited with status {status}, and did not {task}{self.process.last_words}")
            if progress != seen:
                seen, since = progress, now
            if now - since > patience or now - began > _TIMEOUTS_PER_WAIT * patience:
                why = f"{self.name} did not {task} in {now - began:.0f} s, and was stopped; --timeout allows more"
                raise Hung(why + self.process.last_words)
            time.sleep(_POLL_SECONDS)

    def wait_for_effect(self, is_done: Callable[[], object], task: str) -> None:
        """Wait for what the user has just asked for."""
        self.wait(is_done, task)

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            process.stop()
