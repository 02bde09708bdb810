"""What a host plugs into a runner. Requests and replies are the protocol's JSON, as dicts."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from mse_ref.spec import Json

Files = dict[str, str]


class Cancelled(Exception):
    """Work was given up because its signal was cancelled."""


class Signal:
    """Cancellation, as JavaScript's AbortSignal gives it. Any thread may cancel."""

    def __init__(self) -> None:
        self._event = threading.Event()
        self._listeners: list[Callable[[], None]] = []

    @property
    def cancelled(self) -> bool:
        return self._event.is_set()

    def cancel(self) -> None:
        self._event.set()
        for listener in list(self._listeners):
            listener()

    def raise_if_cancelled(self) -> None:
        if self.cancelled:
            raise Cancelled("the signal was cancelled")

    def wait(self, seconds: float | None = None) -> bool:
        """Sleep, but wake on cancellation. True if cancelled."""
        return self._event.wait(seconds)

    @contextmanager
    def notifying(self, listener: Callable[[], None]) -> Iterator[None]:
        """Call `listener` if the signal is cancelled already, or becomes so inside the block."""
        self._listeners.append(listener)
        try:
            if self.cancelled:
                listener()
            yield
        finally:
            self._listeners.remove(listener)


class TaskAdapter(Protocol):
    """Runs, observes and judges. It may also have a `memory` attribute, which is a MemoryPort."""

    id: str
    version: str
    isolated: bool

    def validate(self, files: Files, /) -> None:
        """Raise if the files are outside the adapter's data contract."""

    def execute(self, trial: Json, signal: Signal, /) -> Json:
        """Try `{trialId, candidate, fixture}` in isolation, clean up, and return a receipt."""

    def compare(self, evidence: Json, /) -> Json:
        """Judge `{train, holdout}`, and return `{eligible, reason}`."""


class Model(Protocol):
    id: str

    def generate(self, request: Json, signal: Signal, /) -> Json:
        """Answer `{id, sessionId, stage, mission, files, editable}` with one model request."""


class MemoryPort(Protocol):
    def recall(self, query: Json, signal: Signal, /) -> list[Json]:
        """Lessons `{lesson, evidenceRefs}` for `{sessionId, task}`."""

    def remember(self, record: Json, signal: Signal, /) -> None:
        """Store `{sessionId, result, experience}`, once for each `result.runHash`."""


class Source(Protocol):
    id: str

    def snapshot(self, session_id: str, /) -> list[Json]:
        """Rows for the experiments that another engine runs for this session."""
