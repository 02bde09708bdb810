"""Real Hermes, imported once and forked for each of its lives, in a scratch folder that can be put back as it was."""

import json
import os
import shutil
import signal
import socket
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from mse_conform.attach.guard import Guard
from mse_conform.attach.process import scratch_environment
from mse_conform.attach.target import Target
from mse_conform.child.descendants import descendants
from mse_conform.hosts import profile
from mse_conform.hosts.live.host import find_host
from mse_conform.hosts.live.host_process import HostProcess
from mse_conform.hosts.live.model_server import Answer, Model, ModelServer
from mse_conform.runner.trouble import Hung, Trouble
from mse_ref.spec import Json

PROFILES = {"default": ".hermes", "work": ".hermes/profiles/work"}
_FOR_THE_KITS_PYTHON = ("PYTHONPATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "VIRTUAL_ENV")
_AGENTS_MODEL = "scripted-agent"
"""Not the model of the settings, which a plugin may ask too."""
_TIMEOUTS_PER_WAIT = 3
_POLL_SECONDS = 0.1


class Forked:
    def __init__(self, target: Target, stack: ExitStack, *, network: bool) -> None:
        """`stack` ends it."""
        python = _python_of(find_host(profile("hermes"), target.host))
        scratch = tempfile.TemporaryDirectory(prefix="mse-memory-", ignore_cleanup_errors=True)
        self._folder = Path(stack.enter_context(scratch)).resolve()
        stack.callback(Guard.of_folder(self._folder).dismiss)
        self.world, self._network = self._folder / "world", network
        self._patience = _TIMEOUTS_PER_WAIT * target.timeout
        self.homes = {name: self.world / "home" / inner for name, inner in PROFILES.items()}
        for made in (*self.homes.values(), self.world / "work", self.world / "tmp"):
            made.mkdir(parents=True, exist_ok=True)
        self.model: Model = lambda messages: Answer()
        self.heard: Callable[[Json], None] = lambda row: None
        """Gets what a life tells of the plugin."""
        self.life = 0
        """The id of its process."""
        self._saved: dict[Path, object] = {}
        self._connect(python, target, stack)
        self.about: Json = self._answer("start")

    def _connect(self, python: Path, target: Target, stack: ExitStack) -> None:
        scratch = scratch_environment(self.world / "home", {})
        environment = {
            **{name: value for name, value in scratch.items() if name not in _FOR_THE_KITS_PYTHON},
            "PATH": os.pathsep.join([str(python.parent), os.environ.get("PATH", os.defpath)]),
            "no_proxy": "127.0.0.1",  # Else a fork on macOS asks the system for its proxies, which is not safe there.
            "TMPDIR": str(self.world / "tmp"),
            "HERMES_BUNDLED_PLUGINS": str(self._folder / "none"),  # They are for images, the web and chat platforms.
            **dict(target.environment),
            "HERMES_HOME": str(self.homes["default"]),
        }
        script, address = Path(__file__).with_name("inside") / "lives.py", str(self._folder / "kit")
        with socket.create_server(address, family=socket.AF_UNIX) as door:
            command = [str(python), str(script), address, "on" if self._network else "off"]
            self._process = HostProcess(command, environment, self.world / "work", terminal=False)
            stack.callback(self._process.stop)
            door.settimeout(self._patience)
            try:
                line = stack.enter_context(door.accept()[0])
            except TimeoutError:
                raise Trouble(f"{python} did not start Hermes{self._process.last_words}") from None
        self._line, self._unread = line, bytearray()
        self._root = int(self._line.recv(16, socket.MSG_WAITALL))
        listener = socket.socket(fileno=socket.recv_fds(line, 1, 1)[1][0])
        self.url = stack.enter_context(closing(_ModelOn(listener, lambda messages: self.model(messages)))).url

    def shell(self, command: str, home: Path) -> None:
        if status := self.order("set the plugin up", shell=command, home=str(home)):
            raise Trouble(f"the set-up command `{command}` exited with status {status}{self._process.last_words}")

    def begin(self, name: str, paths: list[str]) -> None:
        """Start a life in the profile of this name."""
        route = {"provider": "custom", "model": _AGENTS_MODEL, "base_url": f"{self.url}/v1", "api_key": "dummy"}
        given = {"route": route, "paths": paths, "network": self._network, "port": self.url.rpartition(":")[2]}
        self.life = self.order("load its plugins", home=str(self.homes[name]), work=str(self.world / "work"), **given)

    def do(self, what: str, **given: object) -> Any:
        """See `inside.life.Life`."""
        answer = self.order(what, do=what, **given)
        self.life = 0 if what == "exit" else self.life
        return answer

    def order(self, task: str, **order: object) -> Any:
        self._line.sendall(json.dumps(order).encode() + b"\n")
        return self._answer(task)

    def interrupt(self) -> None:
        os.kill(self.life, signal.SIGUSR1)

    def _answer(self, task: str) -> Any:
        deadline, open_calls = time.monotonic() + self._patience, list[str]()
        while (row := self._read(deadline)) is not None:
            if "result" in row or ("exited" in row and task == "exit"):
                return row.get("result")
            if "exited" in row:
                self.life = 0
                raise Trouble(f"Hermes exited with status {row['exited']} in `{task}`{self._process.last_words}")
            if "began" in row:
                open_calls.append(row["began"])
            elif row.get("call") in open_calls:
                open_calls.remove(row["call"])
            self.heard(row)
        who = f"the plugin's {open_calls[-1]} did not return" if open_calls else f"Hermes did not finish `{task}`"
        raise Hung(f"{who} in {self._patience:.0f} s; --timeout allows more{self._process.last_words}")

    def _read(self, deadline: float) -> Json | None:
        while (end := self._unread.find(b"\n")) < 0:
            self._line.settimeout(max(deadline - time.monotonic(), _POLL_SECONDS))
            try:
                content = self._line.recv(2**20)
            except TimeoutError:
                return None
            if not content:
                time.sleep(_POLL_SECONDS)  # For its last words.
                raise Trouble(f"Hermes could not be imported{self._process.last_words}")
            self._unread += content
        row: Json = json.loads(self._unread[:end])
        del self._unread[: end + 1]
        return row

    def save(self) -> None:
        self._end_strays()
        self._saved = self._listing()
        shutil.copytree(self.world, self._folder / "saved", symlinks=True)

    def changed(self) -> list[Path]:
        """What has been made or written since `save`, a folder after its content."""
        return sorted((path for path, state in self._listing().items() if state != self._saved.get(path)), reverse=True)

    def restore(self) -> None:
        self._end_strays()
        if self.life:
            self._answer("exit")
            self.life = 0
        for path in self.changed():
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        for path in sorted(path for path in self._saved if not os.path.lexists(path)):
            kept = self._folder / "saved" / path.relative_to(self.world)
            path.mkdir() if self._saved[path] == "folder" else shutil.copy2(kept, path, follow_symlinks=False)

    def _end_strays(self) -> None:
        for pid in {*descendants(self._root), self.life} - {0}:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def _listing(self) -> dict[Path, object]:
        """Compiled files are left out, and so stay for the next case."""
        listing: dict[Path, object] = {}
        for path in (path for path in self.world.rglob("*") if "__pycache__" not in path.parts):
            with suppress(FileNotFoundError):  # The plugin may be at work.
                is_folder, stat = path.is_dir() and not path.is_symlink(), path.lstat()
                listing[path] = "folder" if is_folder else (stat.st_mtime_ns, stat.st_size)
        return listing


class _ModelOn(ModelServer):
    """On a socket that was opened where Hermes can reach it."""

    def __init__(self, listener: socket.socket, model: Model) -> None:
        self._listener = listener
        super().__init__(model)

    def server_bind(self) -> None:
        self.socket.close()
        self.socket, self.server_address = self._listener, self._listener.getsockname()

    def answer(self, body: Json) -> Answer | None:
        return super().answer(body if body.get("model") == _AGENTS_MODEL else {})


def _python_of(executable: str) -> Path:
    script = Path(executable).resolve()
    with script.open("rb") as file:
        named = Path(os.fsdecode(file.readline(4096).removeprefix(b"#!").strip()))
    for python in (named, script.with_name("python")):
        if python.name.startswith("python") and python.is_file():
            return python
    raise Trouble(f"cannot tell which Python runs {executable}; give --host the `hermes` inside Hermes's environment")
