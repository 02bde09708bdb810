"""A subject that speaks the driver protocol."""

import filecmp
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from mse_conform.attach.channel import Channel, ProcessChannel
from mse_conform.attach.guard import Guard
from mse_conform.attach.lines import followed, following
from mse_conform.attach.link import Link
from mse_conform.attach.process import Process, scratch_environment
from mse_conform.attach.target import Target
from mse_conform.child.places import FOLLOW_ANSWERS
from mse_conform.runner.case import Case
from mse_conform.runner.lines import SourceFile
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trace import Trace
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_ref.spec import Json, load
from mse_ref.spec.schemas import nearest

_DRIVER = load("driver")
_FORKING_DRIVER = "mse_conform.child"
_NODE_DRIVER = "mse_conform.child.node"


class Driven:
    """One process serves case after case. After any trouble it is stopped, and the next case gets a new one."""

    def __init__(self, suite: Suite, target: Target, command: Sequence[str]) -> None:
        self.suite, self.target, self.command = suite, target, command
        self.scratch = Path(tempfile.mkdtemp(prefix="mse-conform-")).resolve()
        self._guard = Guard.of_folder(self.scratch)
        self._channel: Channel | None = None
        self._hello: Json = {}
        self._original = cache(self._find_original)

    def launch(self) -> Channel:
        """Override this to speak to something other than a driver process."""
        (self.scratch / "home").mkdir(exist_ok=True)
        environment = scratch_environment(self.scratch / "home", dict(self.target.environment))
        if self._follows_lines:
            environment |= following(self.target, self.scratch)
        return ProcessChannel(Process(self.command, environment), self.target.timeout)

    def greet(self) -> Greeting:
        self.channel()
        about = {"subject": self._hello["name"]} if "name" in self._hello else {}
        return Greeting(frozenset(self._hello.get("capabilities", ())), about)

    def play(self, case: Case) -> Trace:
        folder = self.scratch / "case"

        @cache
        def home() -> Path:
            folder.mkdir(exist_ok=True)
            return folder

        link = Link(self, Trace(self.greet().capabilities, case.setup, original=self._original), home)
        try:
            world = self.suite.world(link, case.setup)
            for link.step, step in enumerate(case.steps, 1):
                world.do(step)
            link.step = len(case.steps) + 1
            world.finish()
            link.stop()
        except BaseException:
            self._drop()
            raise
        finally:
            self.clear_home()
        return link.trace

    def clear_home(self) -> None:
        shutil.rmtree(self.scratch / "case", ignore_errors=True)

    def play_afresh(self, case: Case) -> Trace:
        """In a new process with an empty home, where nothing is left of any other case."""
        home, answers = self.scratch / "home", (FOLLOW_ANSWERS, "1")
        is_clean = answers in self.target.environment and not any(home.glob("*"))
        if not (is_clean and _FORKING_DRIVER in self.command):
            self._drop()
            shutil.rmtree(home, ignore_errors=True)
            self.target = replace(self.target, environment=(*self.target.environment, answers))
        return self.play(case)

    def lines(self) -> list[SourceFile]:
        if self._channel and self._follows_lines and _NODE_DRIVER in self.command:
            try:
                _ask(self._channel, "lines", {})
            except Trouble:  # A figure is not worth a verdict.
                self._drop()
                return []
        return list(followed(self.target, self.scratch, self._original))

    def channel(self) -> Channel:
        if self._channel is None:
            self._channel = self.launch()
            try:
                self._shake_hands(self._channel)
            except BaseException:
                self._drop()
                raise
        return self._channel

    def release(self, busy: bool) -> None:
        assert self._channel is not None
        if (busy and not self._hello.get("stopsWhileBusy")) or _ask(self._channel, "stop", {}).get("exiting"):
            self._drop()

    def renew(self) -> None:
        self._drop()

    def close(self) -> None:
        self._drop()
        shutil.rmtree(self.scratch, ignore_errors=True)
        self._guard.dismiss()

    @property
    def _follows_lines(self) -> bool:
        """Not in the replay that confirms a finding, so that none can come of the following."""
        is_ours = _FORKING_DRIVER in self.command or _NODE_DRIVER in self.command
        return is_ours and self.target.kind != "reference" and FOLLOW_ANSWERS not in dict(self.target.environment)

    def _find_original(self, file: str) -> str:
        path = Path(file)
        if path.is_relative_to(self.scratch):
            folders = [given.resolve() for given in self.target.paths if os.path.isdir(given)]
            parts = path.relative_to(self.scratch).parts
            roots = [root for folder in folders for root in (folder, *folder.parents)]
            twins = (root.joinpath(*parts[start:]) for start in range(len(parts)) for root in roots)
            path = next(
                (twin for twin in twins if os.path.isfile(twin) and os.path.isfile(path) and filecmp.cmp(twin, path)),
                Path(*parts),
            )
        return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)

    def _drop(self) -> None:
        if self._channel is not None:
            self._channel.stop()
        self._channel = None

    def _shake_hands(self, channel: Channel) -> None:
        version = _DRIVER.limits["protocol_version"]
        self._hello = _ask(channel, "hello", {"version": version, "role": self.suite.role})
        for problem in _DRIVER.schemas.problems("hello#/$defs/result", self._hello):
            raise Trouble(f"the answer to hello is not valid: {problem}")
        if self._hello["version"] != version:
            raise Trouble(f"the driver speaks version {self._hello['version']}, and this kit speaks {version}")
        if self._hello.get("role", self.suite.role) != self.suite.role:
            raise Trouble(f"the driver serves the role {self._hello['role']}, not {self.suite.role}")
        known = self.suite.capabilities
        for name in self._hello.get("capabilities", ()):
            if name not in known:  # Ignoring a misspelt one would skip its requirements unseen.
                raise Trouble(f"the driver claims the unknown capability {name!r}; {nearest(name, known)}")


def python_subject(suite: Suite, target: Target, binding: str, *arguments: str) -> Driven:
    return Driven(suite, target, python_command(binding, *arguments))


def python_command(binding: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", _FORKING_DRIVER, binding, *arguments]


def _ask(channel: Channel, method: str, params: Json) -> Json:
    """Send one of the requests that are answered at once, with no calls and no time passing."""
    try:
        batch = channel.exchange({"now": _DRIVER.limits["start_time_ms"], "id": 0, "method": method, "params": params})
    except Trouble as trouble:
        raise type(trouble)(f"the driver did not answer {method}: {trouble}") from None
    answer = next((frame for frame in batch if frame.get("id") == 0 and "method" not in frame), None)
    if answer is None:
        raise Trouble(f"the driver went idle without answering {method}")
    if error := answer.get("error"):
        message = error.get("message", error["code"])
        raise LoadFailed(message) if error["code"] == "load_failed" else Trouble(message)
    result = answer["result"]
    return result if isinstance(result, dict) else {}
