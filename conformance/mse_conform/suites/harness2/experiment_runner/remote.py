"""The ports that a Python runner is given. Each passes its calls on to the kit."""

from contextlib import nullcontext, suppress
from typing import Any

from mse_conform.child.binding import Json, Kit
from mse_conform.suites.harness2.experiment_runner.jobs import SCRIBBLE, SCRIBBLED_NUMBER
from mse_conform.suites.harness2.wire import from_wire, to_wire


class _Remote:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def _call(self, method: str, params: Any, signal: Any = None) -> Any:
        notifying = getattr(signal, "notifying", nullcontext)
        with notifying(lambda: self._kit.call("port.cancelled", {"method": method})):
            return from_wire(self._kit.call(method, to_wire(params)))


class Model(_Remote):
    def __init__(self, kit: Kit, start: Json) -> None:
        super().__init__(kit)
        self.id = start["model"]["id"]

    def generate(self, request: Json, signal: Any = None) -> Any:
        return self._call("model.generate", request, signal)


class Memory(_Remote):
    def recall(self, query: Json, signal: Any = None) -> Any:
        return self._call("memory.recall", query, signal)

    def remember(self, record: Json, signal: Any = None) -> None:
        self._call("memory.remember", record, signal)


class Source(_Remote):
    def __init__(self, kit: Kit, id: str) -> None:
        super().__init__(kit)
        self.id = id

    def snapshot(self, session_id: str) -> Any:
        return self._call("source.snapshot", {"id": self.id, "sessionId": session_id})


class Adapter(_Remote):
    memory: Memory | None = None

    def __init__(self, kit: Kit, start: Json) -> None:
        super().__init__(kit)
        self.id, self.version, self.isolated = (start["adapter"][name] for name in ("id", "version", "isolated"))
        self._scribbles: bool = start["scribble"]
        self._last_answer: Any = None

    def validate(self, files: Json) -> None:
        self._call("adapter.validate", {"files": files})

    def execute(self, trial: Json, signal: Any = None) -> Any:
        return self._call("adapter.execute", trial, signal)

    def compare(self, evidence: Json) -> Any:
        return self._call("adapter.compare", evidence)

    def _call(self, method: str, params: Any, signal: Any = None) -> Any:
        answer = super()._call(method, params, signal)
        if self._scribbles:
            _scribble([params, self._last_answer])
            self._last_answer = answer
        return answer


def _scribble(value: Any) -> None:
    for key, item in list(value.items() if isinstance(value, dict) else enumerate(value)):
        if isinstance(item, dict | list):
            _scribble(item)
        else:
            with suppress(TypeError):  # A frozen argument is as good as a copy.
                value[key] = SCRIBBLE if isinstance(item, str) else SCRIBBLED_NUMBER
