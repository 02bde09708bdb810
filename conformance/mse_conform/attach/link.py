"""One case's conversation with a subject: the virtual clock, the ports, and the trace that it leaves."""

import heapq
import itertools
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from mse_conform.attach.channel import Channel
from mse_conform.runner.trace import Exchange, Kind, Trace
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_ref.spec import Json, load

_LIMITS = load("driver").limits


class Answer(NamedTuple):
    result: Any = None
    error: Json | None = None
    delay: int = 0
    """Virtual milliseconds before the subject gets it."""


class Connection(Protocol):
    def channel(self) -> Channel:
        """A channel whose handshake is done."""

    def release(self, busy: bool) -> None:
        """Make the subject drop its instance at once. `busy` says that something is still unanswered."""

    def renew(self) -> None:
        """End the driver's process, so that the next channel is to a new one."""


def _no_ports(call: Exchange) -> Answer:
    raise Trouble(f"the subject called {call.method}, which this role has no port for")


class Link:
    def __init__(self, connection: Connection, trace: Trace, home: Callable[[], Path]) -> None:
        self.trace = trace
        self.now: int = _LIMITS["start_time_ms"]
        self.step = 0
        self.ports: Callable[[Exchange], Answer | None] = _no_ports
        """Serves the subject's calls. None holds the call until `answer`, or for ever."""
        self._connection, self._home = connection, home
        self._channel: Channel | None = None
        self._order = itertools.count(1)
        self._asked: dict[int, Exchange] = {}
        self._calls: dict[Exchange, Any] = {}
        self._unserved: deque[Exchange] = deque()
        self._due: list[tuple[int, int, Exchange, Answer]] = []
        self._wake_at: int | None = None
        self._frames_left: int = _LIMITS["frames_per_case_max"]

    @property
    def capabilities(self) -> frozenset[str]:
        return self.trace.capabilities

    @property
    def home(self) -> Path:
        """A scratch folder that lasts for the case, across restarts."""
        return self._home()

    @property
    def running(self) -> bool:
        return self._channel is not None

    def start(self, params: Json, *, anew: bool = False) -> Exchange:
        """Have the subject make a fresh instance. One that is running is dropped first, as if it were killed."""
        self.stop()
        if anew:
            self._connection.renew()
        self._channel = self._connection.channel()
        started = self.request("start", {"home": str(self.home), **params})
        if started.error and started.code == "load_failed":
            raise LoadFailed(started.error.get("message", "the subject could not be loaded"))
        return started

    def stop(self) -> None:
        if self._channel is not None:
            self._connection.release(bool(self._asked or self._calls))
        self._channel, self._wake_at = None, None
        for pending in (self._asked, self._calls, self._unserved, self._due):
            pending.clear()

    def send(self, method: str, params: Json, **facts: Any) -> Exchange:
        """Send an event and serve what it causes at this instant. Its answer may come later."""
        event = self._record(Kind.EVENT, method, params, facts)
        self._asked[event.began] = event
        self._exchange({"now": self.now, "id": event.began, "method": method, "params": params})
        self._advance(self.now)
        return event

    def request(self, method: str, params: Json, **facts: Any) -> Exchange:
        """Send an event and let time pass until it is answered, or until the kit's patience ends."""
        return self.wait_for(self.send(method, params, **facts))

    def wait_for(self, event: Exchange, milliseconds: int = _LIMITS["patience_ms"]) -> Exchange:
        self.wait(milliseconds, until=lambda: event.answered)
        return event

    def wait(self, milliseconds: int, until: Callable[[], bool] = lambda: False) -> None:
        self._advance(self.now + milliseconds, until)

    def answer(self, call: Exchange, answer: Answer) -> None:
        """Answer a call that was held."""
        self._schedule(call, answer)
        self._advance(self.now)

    def tick(self) -> None:
        """Let a subject that keeps its own time speak."""
        self._exchange({"now": self.now})
        self._advance(self.now)

    def note(self, name: str, **params: Any) -> Exchange:
        return self._record(Kind.NOTE, name, params, {})

    def stage(self, method: str, params: Json, **facts: Any) -> Exchange:
        """Record an event that is not sent, for a subject that brings it about itself. `close` answers it."""
        return self._record(Kind.EVENT, method, params, facts)

    def close(self, exchange: Exchange, result: Any, error: Json | None) -> None:
        exchange.result, exchange.error = result, error
        exchange.ended, exchange.ended_at = next(self._order), self.now

    def _advance(self, end: int, done: Callable[[], bool] = lambda: False) -> None:
        while True:
            if self._unserved:
                call = self._unserved.popleft()
                if (answer := self.ports(call)) is not None:
                    self._schedule(call, answer)
            elif self._due and self._due[0][0] <= self.now:
                self._deliver(*heapq.heappop(self._due)[2:])
            elif self._wake_at is not None and self._wake_at <= self.now:
                self._exchange({"now": self.now})
            elif self.now >= end or done():
                return
            else:
                horizon = min(end, self._due[0][0]) if self._due else end
                if self._wake_at is not None and self._wake_at <= horizon:
                    self.now = self._wake_at
                    self._exchange({"now": self.now, "until": horizon})
                else:
                    self.now = horizon

    def _schedule(self, call: Exchange, answer: Answer) -> None:
        if call in self._calls:
            heapq.heappush(self._due, (self.now + answer.delay, next(self._order), call, answer))

    def _deliver(self, call: Exchange, answer: Answer) -> None:
        self.close(call, answer.result, answer.error)
        outcome = {"result": answer.result} if answer.error is None else {"error": answer.error}
        self._exchange({"now": self.now, "id": self._calls.pop(call), **outcome})

    def _exchange(self, frame: Json) -> None:
        assert self._channel is not None, "a world starts the subject before it sends anything"
        try:
            *frames, barrier = self._channel.exchange(frame)
        except Trouble as trouble:
            pending = ", ".join(event.method for event in self._asked.values()) or "a timer"
            raise type(trouble)(f"while handling {pending}: {trouble}") from None
        self._frames_left -= 1 + len(frames)
        if self._frames_left < 0:
            raise Trouble(f"the subject never came to rest: over {_LIMITS['frames_per_case_max']:,} frames in one case")
        self.now = max(self.now, min(int(barrier.get("now", 0)), frame.get("until", 0)))
        wake_at = barrier.get("wakeAt")
        # A tick is the subject's chance to run what is due, so what it still holds must lie ahead.
        earliest = self.now + ("id" not in frame)
        self._wake_at = None if wake_at is None else max(earliest, -int(-wake_at // 1))
        for received in frames:
            self._receive(received)

    def _receive(self, frame: Json) -> None:
        if "method" in frame:
            call = self._record(Kind.CALL, frame["method"], frame.get("params", {}), {})
            call.stack = frame.get("stack", ())
            self._calls[call] = frame["id"]
            self._unserved.append(call)
        elif (error := frame.get("error")) and error["code"] == "cannot_judge":
            raise Trouble(error.get("message", "the subject cannot be judged here"))
        elif frame["id"] in self._asked:
            event = self._asked.pop(frame["id"])
            event.stack = frame.get("stack", ())
            self.close(event, frame.get("result"), frame.get("error"))
        else:
            raise Trouble(f"the subject answered the id {frame['id']!r}, which the kit is not waiting for")

    def _record(self, kind: Kind, method: str, params: Json, facts: Json) -> Exchange:
        exchange = Exchange(kind, method, params, next(self._order), self.now, self.step, facts=facts)
        self.trace.exchanges.append(exchange)
        return exchange
