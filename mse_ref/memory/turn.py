"""One turn of an application, from its prompt to its settlement."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mse_ref.bridge import Bridge
from mse_ref.bridge.settlement import Settlement, SettlementQueue
from mse_ref.bridge.turn import Turn as OpenTurn
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError
from mse_ref.core.recall import is_chinese
from mse_ref.memory.interlock import Interlock
from mse_ref.memory.rule import Rule, rule_from
from mse_ref.spec import Json

if TYPE_CHECKING:
    from typing import Literal, Self

    Ending = Literal["completed", "failed", "interrupted"]

_ENDINGS = ("completed", "failed", "interrupted")
_NOTICES = {"learned": ("Learned: ", "已记住："), "replaced": ("No longer applies: ", "不再适用：")}


class TurnStatus(NamedTuple):
    reason: str | None
    """Why the turn has context or none: a reason of the protocol, or `skipped`. None unless it started here."""
    adopted: bool
    outcome: str | None
    """None while it is open, and `pending` until the store has its outcome."""
    trouble: str | None
    """The last thing that went wrong with the store or a port."""


class _Owner(Protocol):
    """What a turn needs of its `Memory`."""

    _core: Core
    _interlock: Interlock
    _environment_id: str | None
    _budget: int

    def _opened(self, turn: Turn) -> None: ...

    def _closed(self, turn: Turn) -> None: ...

    def _report(self, trouble: str) -> str: ...


class Turn:
    """Use it as a block, or call `start` and later `finish`. Nothing that goes wrong in the store is raised."""

    def __init__(
        self, memory: _Owner, prompt: str, session_id: str, turn_id: str, project_key: str | None, origin: str
    ) -> None:
        self.session_id, self.turn_id, self.project_key = session_id, turn_id, project_key
        self.learned: tuple[Rule, ...] = ()
        self.replaced: tuple[Rule, ...] = ()
        self._memory, self._prompt, self._origin = memory, prompt, origin
        # A bridge holds its lock while the core answers, so with one for each turn a slow port holds up no other.
        self._bridge = _OneTurn(self._ask, environment_id=memory._environment_id, max_context_bytes=memory._budget)
        self._bridge.interlock = memory._interlock
        self._started = self._sent = self._finished = self._on_a_loop = False
        self._checks: list[tuple[str, bool, Sequence[str]]] = []
        self._trouble: str | None = None

    @property
    def context(self) -> str:
        """What to give the model along with the prompt, exactly as it is. Often it is empty."""
        if not self._started:
            raise RuntimeError("the turn has not started: use it in a with block, or call start()")
        return self._bridge.context

    @property
    def rule_ids(self) -> tuple[str, ...]:
        """The rules in the context."""
        return tuple(self._bridge.lessons)

    @property
    def notice(self) -> str:
        """Lines that tell the user what was learned or replaced. Empty if nothing was."""
        changes = [(change, rule) for change in _NOTICES for rule in getattr(self, change)]
        return "\n".join(_NOTICES[change][is_chinese(rule.text)] + rule.shown for change, rule in changes)

    @property
    def status(self) -> TurnStatus:
        row = self._bridge.row(self.session_id) or {"reason": "skipped" if self._started else None}
        return TurnStatus(row.get("reason"), row.get("adopted", False), row.get("outcome"), self._trouble)

    def start(self) -> Self:
        """Learn what the prompt states, and fetch the context. A second call does nothing."""
        with self._bridge.lock:
            if not self._started and not self._finished:
                self._bridge.start_turn(self.session_id, self.turn_id, self._prompt, self._origin, self.project_key)
                self._memory._opened(self)
            self._started = True
        return self

    def sent(self) -> None:
        """Say that a request which held the context has succeeded."""
        self._sent = True
        if not self._on_a_loop:
            self._bridge.prove()
        elif self._bridge.context:
            threading.Thread(target=self._bridge.prove, daemon=True).start()

    def check(self, passed: bool, *, check_id: str = "application", rule_ids: Sequence[str] | None = None) -> None:
        """Give your own verifier's finding on rules of the context, by default all. It counts only after `sent`."""
        if not isinstance(passed, bool):
            raise TypeError(f"passed must be True or False, not {type(passed).__name__}")
        if self._sent:
            self._checks.append((check_id, passed, self.rule_ids if rule_ids is None else rule_ids))

    def finish(self, ending: Ending = "completed") -> None:
        """Settle the turn. Only the first call counts."""
        if ending not in _ENDINGS:
            raise ValueError(f"ending must be one of {', '.join(_ENDINGS)}")
        with self._bridge.lock:
            if self._finished:
                return
            self._finished = True
            if self._sent:
                self._bridge.prove()
            for check_id, passed, rule_ids in self._checks:
                self._bridge.bind(check_id, passed, rule_ids)
            self._bridge.end_turn(self.session_id, self.turn_id, ending)
        self._memory._closed(self)

    async def astart(self) -> Self:
        """As `start`, off the event loop. From then on `sent` does not block it either."""
        self._on_a_loop = True
        try:
            await _off_the_loop(self.start)
        except BaseException:
            threading.Thread(target=self.finish, args=["interrupted"]).start()
            raise
        return self

    async def afinish(self, ending: Ending = "completed") -> None:
        await _off_the_loop(lambda: self.finish(ending))

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.finish(_ending_after(kind))

    async def __aenter__(self) -> Self:
        return await self.astart()

    async def __aexit__(self, kind: type[BaseException] | None, *_: object) -> None:
        await self.afinish(_ending_after(kind))

    def _resume(self, receipt: Json | None) -> Self:
        self._bridge.reopen(self.session_id, self.turn_id, self.project_key, receipt)
        self._started, self._sent = True, bool(receipt and receipt["accepted"])
        return self

    def _ask(self, op: str, input: Json, timeout: float) -> Json:
        try:
            with self._memory._interlock.beside_others():
                reply = self._memory._core.call(op, input)
        except MseError as error:
            self._trouble = self._memory._report(f"{op} failed: {error}")
            raise
        if failure := reply.get("diagnostics", {}).get("portFailure"):
            self._trouble = self._memory._report(failure)
        if changes := reply.get("changes"):
            self.learned, self.replaced = (tuple(map(rule_from, changes[key])) for key in ("learned", "replaced"))
        return reply


class _Retries(SettlementQueue):
    _owner: _OneTurn

    def _attempt(self, entry: Settlement) -> None:
        with self._owner.interlock.alone():
            super()._attempt(entry)


class _OneTurn(Bridge):
    """A bridge for one turn, whose application says outright what a host would leave to be proved."""

    _queue_class = _Retries
    interlock: Interlock
    context = ""
    lessons: Json = {}  # noqa: RUF012

    def row(self, session_id: str) -> Json | None:
        return next(iter(self._journal.recent(session_id)), None)

    def reopen(self, session_id: str, turn_id: str, project_key: str | None, receipt: Json | None) -> None:
        row = self._journal.add(session_id, turn_id)
        turn = OpenTurn(session_id, turn_id, self._identity(session_id, turn_id, project_key), "", row)
        self._turns[self._key(session_id, turn_id)] = turn
        if receipt:
            offers = {"lessons": [offer["id"] for offer in receipt["selected"]], "lessonVersions": receipt["selected"]}
            ticket = {"receipt": receipt["id"], "receiptExpiresAt": receipt["expiresAt"]}
            self._take_offer(turn, {"context": receipt["context"], **ticket, **offers})
            if receipt["accepted"]:
                turn.accepted = row["adopted"] = True

    def prove(self) -> None:
        with self.lock:
            for turn in self._turns.values():
                turn.proven = True
                self._accept(turn)

    def bind(self, check_id: str, passed: bool, lesson_ids: Sequence[str]) -> None:
        for turn in self._turns.values():
            for lesson_id in self.lessons.keys() & lesson_ids:
                version = self.lessons[lesson_id]["version"]
                self.verification(turn.session_id, turn.turn_id, check_id, passed, [lesson_id], version)

    def _take_offer(self, turn: OpenTurn, reply: Json) -> None:
        super()._take_offer(turn, reply)
        if turn.offer:
            self.context, self.lessons = turn.offer.context, turn.offer.lessons


def _ending_after(kind: type[BaseException] | None) -> Ending:
    if kind is None:
        return "completed"
    return "failed" if issubclass(kind, Exception) else "interrupted"


async def _off_the_loop(work: Callable[[], object]) -> None:
    """The work goes on if its waiter is cancelled, so a turn is never left half settled."""
    import asyncio
    from contextvars import copy_context

    await asyncio.shield(asyncio.get_running_loop().run_in_executor(None, copy_context().run, work))
