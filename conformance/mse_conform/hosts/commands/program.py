"""One session of a real host: its process, which speaks JSON Lines, and a model that answers when it is told to."""

import json
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from mse_conform.hosts.commands.folder import Installation
from mse_conform.hosts.commands.output import Effect
from mse_conform.hosts.live.host import offline
from mse_conform.hosts.live.host_process import HostProcess
from mse_conform.hosts.live.model_apis import Answer
from mse_conform.hosts.live.model_server import ModelServer
from mse_conform.runner.trouble import Hung, Trouble
from mse_conform.suites.mse.adapter.model.calls import as_object
from mse_ref.spec import Json

_POLL_SECONDS = 0.01
_TIMEOUTS_PER_WAIT = 3


class Request(NamedTuple):
    messages: list[Json]
    answers: SimpleQueue[Answer | None]


class Program(ABC):
    def __init__(self, executable: str, installed: Installation, project: Path, timeout: float) -> None:
        self.executable, self.installed, self.project, self._timeout = executable, installed, project, timeout
        self.host = installed.folder.host
        self.id = ""
        """The host's name for the session, once it has one."""
        self.requests: list[Request] = []
        """Those that the model has yet to answer."""
        self.effects: list[Effect] = []
        self.ended_turns = 0
        self._unread = b""

    @abstractmethod
    def start(self, model_url: str) -> None:
        """With `launch`. A session that has an id is resumed."""

    @abstractmethod
    def hear(self, line: Json) -> None: ...

    @abstractmethod
    def say(self, prompt: str) -> None: ...

    @abstractmethod
    def interrupt(self) -> None: ...

    @abstractmethod
    def shell_tool(self, command: str, in_background: bool) -> tuple[str, Json]: ...

    @abstractmethod
    def subagent_tool(self, task: str) -> tuple[str, Json]: ...

    def open(self) -> None:
        self._server = ModelServer(self._hold)
        self.start(self._server.url)

    def launch(self, arguments: list[str], variables: dict[str, str]) -> None:
        environment = {**self.installed.environment, **offline(self._server.url), **variables}
        command = [self.executable, *arguments]
        self.process = HostProcess(command, environment, self.project, terminal=False, on_output=self._read)

    def tell(self, line: Json) -> None:
        self.process.write(json.dumps(line) + "\n")

    def wait(self, is_done: Callable[[], object], task: str) -> None:
        deadline = time.monotonic() + _TIMEOUTS_PER_WAIT * self._timeout
        while True:
            status = self.process.status
            if is_done():
                return
            if status is not None:
                raise Trouble(
                    f"{self.host.title} exited with status {status}, and did not {task}{self.process.last_words}"
                )
            if time.monotonic() > deadline:
                raise Hung(f"{self.host.title} did not {task}; --timeout allows more{self.process.last_words}")
            time.sleep(_POLL_SECONDS)

    def quit(self) -> None:
        self.process.end_input()
        self.wait(lambda: self.process.status is not None, "exit")

    def close(self) -> None:
        if process := vars(self).pop("process", None):
            process.stop()
        while self.requests:
            self.requests.pop().answers.put(None)
        self._server.close()

    def _hold(self, messages: list[Json]) -> Answer | None:
        self.requests.append(request := Request(messages, SimpleQueue()))
        return request.answers.get()

    def _read(self, content: bytes) -> None:
        *lines, self._unread = (self._unread + content).split(b"\n")
        for line in lines:
            with suppress(ValueError):  # Its standard error comes this way too.
                self.hear(as_object(json.loads(line)))
