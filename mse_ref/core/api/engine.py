"""The MSE core as a Python object: its construction, and the calls of a turn."""

import os
from collections.abc import Sequence
from typing import Literal, Self, Unpack

from mse_ref.base.clock import Clock, system_clock
from mse_ref.base.ids import IdSource, random_id
from mse_ref.core.api.conversion import to_wire
from mse_ref.core.api.lessons import LessonCalls
from mse_ref.core.api.methods import MethodCalls
from mse_ref.core.api.results import Check, Learned, OptionKeywords, Outcome, Prepared, Settlement, Ticket
from mse_ref.core.core import Core
from mse_ref.core.options import Options
from mse_ref.spec import Json


class Engine(LessonCalls, MethodCalls):
    """A learning core. It is safe to share between threads, and every refusal raises `MseError`."""

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        adapter_id: str = "prototype",
        instance_id: str | None = None,
        max_context_bytes: int | None = None,
        max_lessons: int | None = None,
        evaluation_tokens_per_day: int | None = None,
        evaluation_calls_per_day: int | None = None,
        clock: Clock = system_clock,
        ids: IdSource = random_id,
        **options: Unpack[OptionKeywords],
    ) -> None:
        """Lessons live in `folder`, or without one in memory. `clock` gives epoch milliseconds.

        Each of `options` leaves the protocol in one respect, and is off unless given.
        """
        config = to_wire(locals(), "folder", "clock", "ids", "options")
        if folder is not None:
            config["stateRoot"] = os.path.abspath(os.path.expanduser(folder))
        self._core = Core(config, in_memory=folder is None, clock=clock, ids=ids, options=Options(**options))

    @classmethod
    def from_config(
        cls, config: Json, *, in_memory: bool = False, clock: Clock = system_clock, ids: IdSource = random_id
    ) -> Self:
        """An engine for a config in wire form. With `in_memory`, its `stateRoot` is ignored."""
        engine = cls.__new__(cls)
        engine._core = Core(config, in_memory=in_memory, clock=clock, ids=ids)
        return engine

    def prepare(
        self,
        prompt: str,
        *,
        session_id: str,
        turn_id: str | int,
        origin: str = "user",
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Prepared:
        """Start a turn: learn the rule that the prompt states, or else offer the lessons that match it."""
        return self._ask(Prepared, "prepare", locals())

    def accept(self, receipt: str, *, lesson_ids: Sequence[str]) -> None:
        """Report that a successful model request carried the receipt's context."""
        self.call("accept", to_wire(locals()))

    def cancel(self, receipt: str) -> None:
        """Give up a receipt. What the session was offered stays debited."""
        self.call("cancel", to_wire(locals()))

    def complete(
        self,
        *,
        session_id: str,
        turn_id: str | int,
        outcome: Outcome,
        checks: Sequence[Check] = (),
        project_key: str | None = None,
    ) -> Settlement:
        """Settle a turn. Only `checks` give credit or blame, and the outcome `verified` needs at least one."""
        request = to_wire(locals())
        if found := request.pop("checks"):
            request["evidence"] = {"source": "host_verifier", "checkId": checks[0].check_id, "checks": found}
        return self._ask(Settlement, "complete", request)

    def request_reflection(
        self,
        *,
        session_id: str,
        turn_id: str | int,
        outcome: Literal["failed", "supported", "verified"],
        task_summary: str,
        result_summary: str,
        project_key: str | None = None,
        environment_id: str | None = None,
    ) -> Ticket:
        """Ask leave for one model call that looks back on a turn. The ticket's `request` is what to send."""
        return self._ask(Ticket, "reflectionRequest", locals())

    def submit_reflection(self, ticket: str, *, instruction: str | None, method_id: str | None = None) -> Learned:
        """Store the method that the model proposed as a candidate. With no instruction, it abstained."""
        result = {"instruction": instruction, **to_wire({"method_id": method_id})}
        return self._ask(Learned, "reflectionResult", {"ticket": ticket, "result": result})

    def cancel_reflection(self, ticket: str) -> None:
        """Give up a reflection. It still counts against the day's budget."""
        self.call("reflectionCancel", to_wire(locals()))
