"""`--live`: each case in a real host with a fresh home."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from mse_conform import data
from mse_conform.attach.guard import Guard
from mse_conform.attach.target import Target
from mse_conform.hosts.live.host import RealHost
from mse_conform.hosts.live.model_server import ModelServer
from mse_conform.hosts.live.patience import Patience
from mse_conform.hosts.live.script import Script, script_of
from mse_conform.hosts.live.stage import Stage
from mse_conform.runner.case import Case, read_cases
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trace import Trace

SCENARIOS = data.SCENARIOS / "adapter" / "live" / "hosts.yaml"


class LiveSubject:
    def __init__(self, suite: Suite, target: Target, host: type[RealHost]) -> None:
        self._suite, self._target, self._host = suite, target, host
        self._patience = Patience()

    def greet(self) -> Greeting:
        with self._scratch() as (host, _):
            named = f"{host.name} {host.version()}"
            host.install(Script(), host.folder / "unused.jsonl")  # A wrong folder is told of before any case.
        cases = read_cases(SCENARIOS, self._suite.spec, self._suite.role, "live/")
        return Greeting(
            host.capabilities,
            {"host": f"real {named}"},
            (f"only the live scenarios were played, in real {named}",),
            tuple(case for case in cases if script_of(case).origins <= host.origins),
            unprobed="a live run does not drive this part of an adapter",
        )

    def play(self, case: Case) -> Trace:
        script = script_of(case)
        with self._scratch() as (host, stage):
            return stage.play(host, script)

    def close(self) -> None:
        pass

    @contextmanager
    def _scratch(self) -> Iterator[tuple[RealHost, Stage]]:
        with ExitStack() as stack:
            scratch = tempfile.TemporaryDirectory(prefix="mse-live-", ignore_cleanup_errors=True)
            folder = Path(stack.enter_context(scratch)).resolve()
            stack.callback(Guard.of_folder(folder).dismiss)
            stage = stack.enter_context(closing(Stage(folder / "trace.jsonl", self._patience)))
            server = stack.enter_context(closing(ModelServer(stage.answer)))
            host = self._host(self._target, folder, server.url)
            stack.callback(host.stop)
            yield host, stage
