"""A model port that needs no model, for tests and first prototypes."""

from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase

from mse_ref.harness2.hashing import copied
from mse_ref.harness2.ports import Signal
from mse_ref.spec import Json


class ScriptedModel:
    """Answers by stage: `{"select.*": {"choice": "A"}, "*": {"files": {...}}}`. The first pattern that matches wins.

    A reply may be a function of the request. `requests` keeps what was asked.
    """

    def __init__(self, script: Mapping[str, Json | Callable[[Json], Json]], id: str = "scripted") -> None:
        self.id = id
        self.requests: list[Json] = []
        self._script = script

    def generate(self, request: Json, signal: Signal) -> Json:
        signal.raise_if_cancelled()
        self.requests.append(request)
        for pattern, reply in self._script.items():
            if fnmatchcase(request["stage"], pattern):
                return reply(request) if callable(reply) else copied(reply)
        raise LookupError(f"the script has no reply for the stage {request['stage']}")
