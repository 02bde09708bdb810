"""What the adapter's checks read."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from mse_conform.runner.checks import Observation
from mse_conform.runner.trace import Exchange, Trace
from mse_conform.suites.mse.adapter.model.calls import Call
from mse_conform.suites.mse.adapter.model.ledger import ledger_of
from mse_conform.suites.mse.adapter.model.lives import Life
from mse_conform.suites.mse.adapter.model.moves import Move, moves_of
from mse_conform.suites.mse.adapter.model.reflections import Reflection
from mse_conform.suites.mse.adapter.model.turns import Offer, Turn


@dataclass
class View:
    trace: Trace
    lives: list[Life] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    events: list[tuple[Life, Exchange]] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    caused: dict[Exchange, list[Exchange]] = field(default_factory=dict)
    """The calls that were made while each event was the latest unanswered one."""
    call_of: dict[Exchange, Call] = field(default_factory=dict)
    offers: dict[str, dict[Turn, Offer]] = field(default_factory=dict)
    """By receipt, then by each turn that was offered it."""
    latest_turn: dict[Exchange, Turn] = field(default_factory=dict)
    """For an event about a session, that session's latest turn."""
    reflections: list[Reflection] = field(default_factory=list)
    ticketless: list[Exchange] = field(default_factory=list)
    """Model calls that belong to no reflection and no trial."""
    strays: list[Call] = field(default_factory=list)
    """Calls of a turn's lifecycle that belong to no turn."""

    @cached_property
    def ledger(self) -> dict[str, list[Observation]]:
        return ledger_of(self.user_turns)

    @cached_property
    def moves(self) -> list[Move]:
        return [move for turn in self.turns for move in moves_of(turn)]

    @cached_property
    def user_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.origin == "user"]

    @cached_property
    def unwritten(self) -> list[tuple[Turn, Call]]:
        """The turns whose first complete met a mishap, with that call."""
        return [(turn, first) for turn in self.turns if (first := turn.unwritten)]

    @cached_property
    def retries(self) -> set[Call]:
        return {call for turn, _ in self.unwritten for call in turn.completes[1:]}

    @cached_property
    def of_spoilt_offers(self) -> set[Call]:
        return {call for turn in self.turns if turn.is_spoilt for call in self.receipt_calls(turn)}

    def first_step_prepares(self) -> Iterator[tuple[Turn, Call, str]]:
        """Each with the prompt that it sent."""
        for turn in self.user_turns:
            for call in turn.user_prepares:
                if not turn.is_past_first_step(call):
                    yield turn, call, str(call.input.get("prompt", ""))

    def turns_reflections(self) -> Iterator[tuple[Turn, Reflection]]:
        return ((turn, reflection) for turn in self.turns for reflection in turn.reflections)

    def named(self, *methods: str) -> list[tuple[Life, Exchange]]:
        return [(life, event) for life, event in self.events if event.method in methods]

    def calls_during(self, event: Exchange) -> list[Call]:
        return [self.call_of[call] for call in self.caused.get(event, ()) if call in self.call_of]

    def looks(self, method: str) -> Iterator[tuple[Exchange, Turn]]:
        """Each such look at a session that can be judged, with the session's last turn."""
        for life, event in self.named(method):
            if (turn := self.latest_turn.get(event)) and turn.life is life and not turn.excuses_its_status(event):
                yield event, turn

    def refusal(self, event: Exchange) -> str | None:
        """The code with which the core refused every call of this event."""
        calls = self.calls_during(event)
        return str(calls[-1].reply["code"]) if calls and all(call.was_refused for call in calls) else None

    def receipt_calls(self, turn: Turn) -> list[Call]:
        """The turn's accepts and cancels, also those that name no receipt because it was offered none."""
        since = turn.start.began if turn.offer and not turn.offer.receipt else math.inf
        strays = (call for call in self.strays if call.op in ("accept", "cancel") and call.began > since)
        return [*turn.accepts, *turn.cancels, *(call for call in strays if not call.input.get("receipt"))]
