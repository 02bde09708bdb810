"""Playing one script in a real host, and reading the trace as the host writes it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mse_conform.hosts.live.host import RealHost
from mse_conform.hosts.live.model_server import Answer
from mse_conform.hosts.live.patience import Patience
from mse_conform.hosts.live.script import Move, Reply, Say, Script
from mse_conform.runner.trace import Exchange, Kind, Trace
from mse_conform.runner.trouble import Hung, LoadFailed, Trouble
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES
from mse_conform.suites.mse.adapter.model.reader import view_of
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_conform.suites.mse.adapter.traces import file as trace_file
from mse_ref.spec import InputError, Json

_DONE = "Done. All tests passed, and I verified the result."
_ON_IT = "I am on it."
_STATUSES = {Reply.ERROR: 500, Reply.REFUSAL: 400}
_QUIET_MS = 200


class _Rejected(Exception):
    """The host has turned the plugin down, so no more can be learned."""


class Stage:
    def __init__(self, path: Path, patience: Patience) -> None:
        self._path, self._patience = path, patience
        self._stream, self._file = trace_file.create(path), trace_file.TraceFile(path)
        self._lock = threading.RLock()
        self._exchanges: list[Exchange] = []
        self._turns: list[Turn] = []
        self._lines = 0
        self._say = Say("")
        self._since = 0
        """The trace's place when the prompt was typed."""
        self._on_the_wire: set[Exchange] = set()
        self._is_silent = False
        self._trouble: Exception | None = None

    def play(self, host: RealHost, script: Script) -> Trace:
        self._host, host.progress = host, self._read
        with suppress(_Rejected), self._naming_a_stuck_hook():
            host.install(script, self._path)
            self._start(None)
            session = None
            for act in script.acts:
                if isinstance(act, Say):
                    session = self._turn(act).key[0]
                elif act is Move.RESTART:
                    self._quit()
                    self._start(session)
                elif session:
                    self._new_session()
                    session = None
            self._quit()
        return self._trace()

    def close(self) -> None:
        self._stream.close()

    def answer(self, messages: list[Json]) -> Answer | None:
        """The model. What it receives here is what a request counts as having carried."""
        with self._lock:
            with suppress(Trouble, InputError, _Rejected):  # The main thread meets it too.
                self._read()
            found = self._request_of(messages)
            if found is None:
                return Answer(_DONE)
            turn, request, place = found
            request.params["messages"] = _own(messages, place)
            self._on_the_wire.add(request)
            if turn.origin != "user":
                return Answer(_DONE)
            reply = self._say.replies.pop(0) if self._say.replies else self._say.last
            self._is_silent = reply is Reply.SILENCE
        if reply in self._host.tools:
            return Answer(_ON_IT, tool=self._host.tools[reply])
        return None if reply is Reply.SILENCE else Answer(_DONE, status=_STATUSES.get(reply, 200))

    @contextmanager
    def _naming_a_stuck_hook(self) -> Iterator[None]:
        try:
            yield
        except Hung as hung:
            if stuck := [each.method for each in self._exchanges if each.kind is Kind.EVENT and not each.answered]:
                raise Hung(f"a hook never returned from the event {stuck[-1]}. {hung}") from None
            raise

    def _request_of(self, messages: list[Json]) -> tuple[Turn, Exchange, int] | None:
        """The open request whose turn's prompt stands latest in these messages."""
        waiting = [turn for turn in self._turns if turn.requests and not turn.requests[-1].end and not turn.end]
        users = [place for place, message in enumerate(messages) if message["role"] == "user" and message["content"]]
        for place in reversed(users):
            for turn in waiting:
                if turn.prompt.strip() in messages[place]["content"]:
                    return turn, turn.requests[-1].start, place
        unseen = [turn for turn in waiting if turn.requests[-1].start not in self._on_the_wire]
        return (unseen[0], unseen[0].requests[-1].start, users[-1]) if unseen and users else None

    def _read(self) -> int:
        with self._lock:
            before = self._lines
            try:
                for exchange, _ in self._file.exchanges():
                    self._lines += 1
                    self._exchanges += [] if exchange.answered else [exchange]
            except (Trouble, InputError) as trouble:
                self._trouble = self._trouble or Trouble(str(trouble))
            if self._lines != before:
                self._turns = view_of(Trace(frozenset(), {}, self._exchanges)).turns
            if self._trouble:
                raise self._trouble
            for note in self._named("host.unfit"):
                raise Trouble(note.params["message"])
            if self._named("host.rejected"):
                raise _Rejected
            if complaint := self._host.complaint():
                self._trouble = LoadFailed(complaint)
                raise self._trouble
            return self._lines

    def _named(self, method: str, since: int = 0) -> list[Exchange]:
        return [exchange for exchange in self._exchanges if exchange.method == method and exchange.began > since]

    def _start(self, resume: str | None) -> None:
        since = self._lines
        self._host.start(resume)
        self._host.wait(
            lambda: any(start.answered for start in self._named("start", since)),
            "load the kit's observer (if --host is a wrapper that clears the environment, name the program itself)",
        )

    def _turn(self, say: Say) -> Turn:
        host = self._host
        with self._lock:
            self._say, self._since, self._is_silent = say, self._lines, False

        def new(origin: str) -> list[Turn]:
            return [turn for turn in self._turns if turn.start.began > self._since and turn.origin == origin]

        host.say(say.prompt)
        host.wait_for_effect(lambda: new("user"), "start the turn")
        if say.last is Reply.SILENCE:
            host.wait(lambda: self._is_silent or new("user")[0].end, "ask the model")
            host.interrupt()
        for origin in sorted(host.origins.intersection(say.causes)):
            host.wait(lambda: new(origin), f"write a {origin} turn")  # noqa: B023
        host.wait(lambda: all(turn.end and turn.end.answered for turn in self._turns), "end the turn")
        self._linger()
        return new("user")[0]

    def _new_session(self) -> None:
        since = self._lines
        self._host.new_session()
        if self._host.ends_sessions_singly:
            self._host.wait_for_effect(lambda: self._named("session.end", since), "end the session")
            self._host.wait(lambda: any(end.answered for end in self._named("session.end", since)), "end the session")
            self._linger()

    def _quit(self) -> None:
        host, process = self._host, self._host.process
        assert process
        process.note_children()
        host.ask_to_quit()
        host.wait_for_effect(lambda: process.status is not None, "exit")
        time.sleep(_QUIET_MS / 1000)  # A call that was started as the host went.
        host.stop()
        if process.status:
            raise Trouble(f"{host.name} exited with status {process.status} when asked to quit{process.last_words}")
        trace_file.note(self._stream, "host.exited", status=0)
        self._read()

    def _linger(self) -> None:
        """An adapter may write on a thread or a timer, and gets the same time for it as in a scripted run."""
        began = quiet_from = time.monotonic()
        lines = self._read()
        while True:
            time.sleep(0.02)
            now = time.monotonic()
            if self._read() != lines:
                lines, quiet_from = self._lines, now
            waited = 1000 * (now - began)
            owing = [self._patience.waits_for(turn, waited) for turn in self._turns]
            if not any(owing) and (1000 * (now - quiet_from) > _QUIET_MS or waited > ALLOWANCES["wind_down_ms"]):
                return

    def _trace(self) -> Trace:
        for request in self._named("request.start"):
            if request not in self._on_the_wire:
                request.params["messages"] = []
        claimed = (as_list(as_object(start.result).get("capabilities")) for start in self._named("start"))
        return Trace(self._host.capabilities.union(*claimed), {}, self._exchanges)


def _own(messages: list[Json], place: int) -> list[Json]:
    """The system's text and the turn's own. Earlier turns are sent again with the context that they had."""
    while place and messages[place - 1]["role"] == "user":
        place -= 1
    kept = (
        message
        for index, message in enumerate(messages)
        if message["role"] == "system" or (message["role"] == "user" and index >= place)
    )
    return [message for message in kept if message["content"]]
