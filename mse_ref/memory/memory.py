"""An application's rules: its turns, and what a person does to the rules between them."""

from __future__ import annotations

import atexit
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from mse_ref.base.clock import Clock, system_clock
from mse_ref.base.ids import random_id
from mse_ref.bridge.facts import POLICY
from mse_ref.core import turns
from mse_ref.core.core import Core, only_declared_errors
from mse_ref.core.errors import MseError
from mse_ref.core.options import APPLICATION, Options
from mse_ref.core.state import State
from mse_ref.memory.interlock import Interlock
from mse_ref.memory.rule import Rule, rule_from
from mse_ref.memory.turn import Turn
from mse_ref.spec import Json

if TYPE_CHECKING:
    from typing import Self, Unpack

    from mse_ref.core.api.engine import Engine
    from mse_ref.core.api.results import OptionKeywords

    Path = str | os.PathLike[str]


class MemoryStatus(NamedTuple):
    rules: int | None
    """How many are stored, or None if the store cannot be read."""
    unsettled: int
    """How many finished turns still wait for a busy store."""
    trouble: str | None
    """The last thing that went wrong with the store or a port."""


class Memory:
    """Threads and tasks may share one, and processes may share a folder."""

    def __init__(
        self,
        folder: Path | None = None,
        *,
        adapter_id: str = "prototype",
        instance_id: str = "default",
        environment_id: str | None = None,
        max_context_bytes: int | None = None,
        clock: Clock = system_clock,
        **options: Unpack[OptionKeywords],
    ) -> None:
        """Rules live in `folder`, or without one in memory. `options` are `Engine`'s, but on unless turned off."""
        config: Json = {"adapterId": adapter_id, "instanceId": instance_id}
        if max_context_bytes is not None:
            config["maxContextBytes"] = max_context_bytes
        if folder is not None:
            config["stateRoot"] = os.path.abspath(os.path.expanduser(folder))
        chosen = Options(**{**APPLICATION._asdict(), **options})
        self._open(Core(config, in_memory=folder is None, clock=clock, ids=random_id, options=chosen), environment_id)

    @classmethod
    def _on(cls, core: Core) -> Self:
        memory = cls.__new__(cls)
        memory._open(core, None)
        return memory

    def _open(self, core: Core, environment_id: str | None) -> None:
        self._core, self._environment_id, self._budget = core, environment_id, core.config.context_bytes
        self._lock, self._interlock = threading.Lock(), Interlock()
        self._turns: dict[tuple[str, str], Turn] = {}
        self._settling: list[Turn] = []
        self._trouble: str | None = None

    @property
    def engine(self) -> Engine:
        """The engine underneath, for methods, evaluations and the rest of the protocol."""
        from mse_ref.core.api.engine import Engine

        engine = Engine.__new__(Engine)
        engine._core = self._core
        return engine

    def turn(
        self,
        prompt: str,
        *,
        session_id: object = None,
        turn_id: object = None,
        project_key: Path | None = None,
        origin: str = "user",
    ) -> Turn:
        """A turn that has not started yet. `prompt` is what the user typed; give other text another `origin`.

        A session is one conversation, in which a rule is offered once. Without an id, the turn is its own session.
        """
        if not isinstance(prompt, str):
            raise TypeError(f"prompt must be text, not {type(prompt).__name__}")
        session, turn = (random_id() if name is None else str(name) for name in (session_id, turn_id))
        return Turn(self, prompt, session, turn, _place(project_key).get("projectKey"), origin)

    def resume(self, session_id: object, turn_id: object) -> Turn | None:
        """A turn that was started, perhaps by another process. None if it has ended or lapsed."""
        with self._lock:
            known = self._turns.get((str(session_id), str(turn_id)))
        return known or next((turn for turn in self.open_turns(session_id) if turn.turn_id == str(turn_id)), None)

    def open_turns(self, session_id: object) -> list[Turn]:
        """The session's turns that any process has started and none has finished."""
        session = str(session_id)
        with self._lock:
            found = {turn.turn_id: turn for turn in self._turns.values() if turn.session_id == session}
        try:
            with only_declared_errors():
                for note in turns.of_session(self._core.read(), session):
                    if (turn_id := str(note["turnId"])) not in found:
                        found[turn_id] = Turn(self, "", session, turn_id, note.get("projectKey"), "user")
                        self._opened(found[turn_id]._resume(note["receipt"]))
        except MseError as error:
            self._report(f"the open turns cannot be read: {error}")
        return list(found.values())

    def end_session(self, session_id: object) -> None:
        """Settle its open turns as interrupted, and give outcomes that met a busy store a last try."""
        for turn in self.open_turns(session_id):
            turn.finish("interrupted")
        for turn in self._unsettled():
            if turn.session_id == str(session_id):
                turn._bridge.end_session(turn.session_id, "shutdown")

    def flush(self) -> None:
        """Give every outcome that met a busy store a last try. Python calls it at exit. Open turns stay open."""
        for turn in self._unsettled():
            turn._bridge.end_session(turn.session_id, "shutdown")
        atexit.unregister(self.flush)

    def status(self) -> MemoryStatus:
        try:
            with only_declared_errors():
                count = len(self._core.read().lessons)
        except MseError as error:
            return MemoryStatus(None, len(self._unsettled()), str(error))
        return MemoryStatus(count, len(self._unsettled()), self._trouble)

    def rules(self, *, project_key: Path | None = None) -> list[Rule]:
        """Every rule, oldest first. With `project_key`, only those that reach that project."""
        with only_declared_errors():
            state = self._core.read()
            rows = state.in_reach(state.config.scope(_place(project_key))) if project_key else state.lessons
            return [rule_from(state.describe(row)) for row in rows]

    def add(self, text: str, *, project_key: Path | None = None, always: bool | None = None) -> Rule:
        """Store a rule as it is worded, or bring it back. With `always`, every session gets it, whatever its task."""
        from mse_ref.core.operations import rules

        wishes = {**_place(project_key), "always": always}
        with self._changing() as state:
            return rule_from(state.describe(rules.add(state, text, state.config.scope(wishes), wishes)))

    def edit(self, rule_id: str, text: str | None = None, *, always: bool | None = None) -> Rule:
        """Reword a rule, which gives it a new id and erases the old words, or change whether it is always on."""
        from mse_ref.core.operations import rules

        with self._changing() as state:
            old = rules.named(state, rule_id)
            wishes = _place(old.get("projectKey")) | ({} if always is None else {"always": always})
            wording = old["instruction"] if text is None else text
            return rule_from(state.describe(rules.edit(self._core, state, old, wording, old["scope"], wishes)))

    def forget(self, rule_id: str) -> None:
        """Delete a rule, with every copy of it in the folder."""
        from mse_ref.core.operations.forgetting import forget

        forget(self._core, rule_id)

    def export_rules(self) -> str:
        """Every rule that is not withheld, as the text of a file that a person can edit."""
        from mse_ref.memory.rules_file import spell

        with only_declared_errors():
            return spell(self._core.read())

    def import_rules(self, file: Path) -> list[Rule]:
        """Add or update the rules of such a file: all of them, or none and an `InputError` that names the line."""
        from mse_ref.memory.rules_file import RulesFile

        rules_file = RulesFile(os.fspath(file))
        with self._core.write() as state:
            return [rule_from(state.describe(row)) for row in rules_file.apply(self._core, state)]

    @contextmanager
    def _changing(self) -> Iterator[State]:
        with only_declared_errors(), self._core.write() as state:
            yield state

    def _opened(self, turn: Turn) -> None:
        with self._lock:
            self._turns[turn.session_id, turn.turn_id] = turn
            if len(self._turns) > POLICY["open_turns_max"]:  # Whoever holds the oldest can still finish it.
                del self._turns[next(iter(self._turns))]

    def _closed(self, turn: Turn) -> None:
        is_unsettled = bool(turn._bridge.settlement_status())
        with self._lock:
            self._turns.pop((turn.session_id, turn.turn_id), None)
            if is_unsettled:
                self._settling = [*self._settling[1 - POLICY["settlements_max"] :], turn]
                atexit.unregister(self.flush)
                atexit.register(self.flush)

    def _unsettled(self) -> list[Turn]:
        return [turn for turn in self._settling if turn._bridge.settlement_status()]

    def _report(self, trouble: str) -> str:
        import logging  # It is slow to load, and most processes never need it.

        logging.getLogger("mse_ref").warning("%s", trouble)
        self._trouble = trouble
        return trouble


def _place(project_key: Path | None) -> Json:
    return {"projectKey": os.fspath(project_key)} if project_key else {}
