"""A turn: what the host did, and what the adapter told the core about it."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mse_conform.runner.narration import brief
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import Call, Reply, as_list, as_object, size
from mse_conform.suites.mse.adapter.model.facts import LIMITS, REVIEW_OPENINGS
from mse_conform.suites.mse.adapter.model.lives import Life, Session, Stop
from mse_conform.suites.mse.adapter.model.reflections import Reflection
from mse_ref.spec import Json


def _expiry(prepare: Call) -> float:
    stated = as_object(prepare.exchange.result).get("receiptExpiresAt")
    return stated if stated and isinstance(stated, int | float) else prepare.at + int(LIMITS["receipt_ttl_ms"])


class Offer(NamedTuple):
    call: Call
    receipt: str | None
    context: str
    lessons: dict[str, Json]
    expires_at: float

    @classmethod
    def of(cls, call: Call) -> "Offer":
        receipt, context = call.reply.get("receipt"), call.reply.get("context")
        return cls(
            call,
            receipt if isinstance(receipt, str) else None,
            context if isinstance(context, str) else "",
            {row["id"]: row for row in as_list(call.reply.get("lessonVersions")) if "id" in as_object(row)},
            _expiry(call),
        )

    @property
    def is_oversize(self) -> bool:
        return size(self.context) > self.call.context_limit

    @property
    def is_malformed(self) -> bool:
        """It has a part of an offer and lacks another, which no core does."""
        has_any = self.receipt or self.call.reply.get("context")
        return bool(has_any) and not (self.receipt and self.context and self.lessons)

    @property
    def is_usable(self) -> bool:
        return bool(self.receipt and self.context and self.lessons) and not self.is_oversize


@dataclass(eq=False, slots=True)
class Request:
    start: Exchange
    end: Exchange | None = None

    @property
    def succeeded(self) -> bool:
        return self.end is not None and self.end.params["ok"]

    @property
    def is_crowded(self) -> bool:
        return any(message.get("source") == "other" or message.get("parts") for message in self._current())

    def carries(self, context: str) -> bool:
        shown = (message["content"] for message in self._current() if message["role"] in ("user", "system"))
        return bool(context) and any(context in content for content in shown)

    def _current(self) -> list[Json]:
        messages: list[Json] = self.start.params["messages"]
        typed = [place for place, message in enumerate(messages) if message.get("source") == "user"]
        return messages[typed[-1] if typed else 0 :]


@dataclass(eq=False)
class Turn:
    start: Exchange
    life: Life
    session: Session
    shares_its_ids: bool = False
    events: list[Exchange] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    end: Exchange | None = None
    failure: Exchange | None = None
    """The request's end after which the host gave up."""
    false_ends: list[Exchange] = field(default_factory=list)
    """Those after which it seemed to, and then tried again."""
    prepares: list[Call] = field(default_factory=list)
    accepts: list[Call] = field(default_factory=list)
    cancels: list[Call] = field(default_factory=list)
    completes: list[Call] = field(default_factory=list)
    inspections: list[Call] = field(default_factory=list)
    """Its calls of checkArtifact."""
    reflections: list[Reflection] = field(default_factory=list)

    @property
    def prompt(self) -> str:
        return str(self.start.params["prompt"])

    @property
    def is_mixed(self) -> bool:
        return bool(self.start.params.get("mixed"))

    @property
    def is_told_by_wording(self) -> bool:
        """Nothing but words that no document names marks the text in it which the user did not type."""
        return bool(self.start.facts.get("byWording"))

    @property
    def key(self) -> tuple[str, str]:
        return self.start.params["sessionId"], self.start.params["turnId"]

    @property
    def project(self) -> str | None:
        return self.start.params.get("projectKey")

    @cached_property
    def origin(self) -> str:
        told = str(self.start.params["origin"])
        return "review" if told == "user" and self.prompt.startswith(REVIEW_OPENINGS) else told

    @property
    def status(self) -> str | None:
        return self.end.params["status"] if self.end else "failed" if self.failure else None

    @property
    def over(self) -> Exchange | None:
        return self.failure or self.end

    @cached_property
    def user_prepares(self) -> list[Call]:
        return [call for call in self.prepares if call.input.get("origin") == "user"]

    @cached_property
    def offer(self) -> Offer | None:
        """The first readable answer to prepare. It need not hold a receipt."""
        return next((Offer.of(call) for call in self.user_prepares if call.ok), None)

    @property
    def has_receipt(self) -> bool:
        return self.offer is not None and bool(self.offer.receipt)

    @property
    def lessons(self) -> dict[str, Json]:
        """Those that it was offered."""
        return self.offer.lessons if self.offer else {}

    @property
    def context(self) -> str:
        return self.offer.context if self.offer else ""

    @property
    def unwritten(self) -> Call | None:
        """Its first complete, if that met a mishap."""
        return next((first for first in self.completes[:1] if not first.is_final), None)

    @property
    def has_later_steps(self) -> bool:
        return bool(self.named("turn.step"))

    @property
    def has_usable_offer(self) -> bool:
        return self.offer is not None and self.offer.is_usable

    @property
    def is_spoilt(self) -> bool:
        return self.offer is not None and self.offer.is_malformed

    @property
    def is_settled_on_a_false_end(self) -> bool:
        settled = min((call.began for call in (*self.completes, *self.cancels)), default=math.inf)
        answers = [request.end.began for request in self.requests if request.end and request.succeeded]
        over = self.over.began if self.over else math.inf
        # Once a later request is answered, the adapter knows better, and may have another reason to close the receipt.
        return any(
            error.began < settled < min([over, *(place for place in answers if place > error.began)])
            for error in self.false_ends
        )

    @property
    def readable_contexts(self) -> list[str]:
        """An adapter may have read a reply of no ordinary size."""
        offered = (as_object(call.exchange.result).get("context") for call in self.user_prepares)
        return [context for context in offered if isinstance(context, str) and context]

    @cached_property
    def may_expire_at(self) -> float:
        """The earliest expiry that the adapter may have read, in a reply of whatever size."""
        answered = (call for call in self.user_prepares if call.may_seem_ok)
        return min((_expiry(call) for call in answered), default=math.inf)

    @cached_property
    def proof(self) -> Request | None:
        """The first successful request that carried the offered context."""
        return next((request for request in self.requests if request.succeeded and request.carries(self.context)), None)

    @cached_property
    def acceptance(self) -> Call | None:
        return next((call for call in self.accepts if call.ok), None)

    @property
    def may_be_adopted(self) -> bool:
        return any(call.kind in (Reply.OK, Reply.UNCLEAR) for call in self.accepts)

    @cached_property
    def additions(self) -> list[tuple[Exchange, str]]:
        """Each event at which the adapter could add text, with what it added."""
        events = [self.start, *self.named("turn.step", "request.edit")]
        return [(event, str(as_object(event.result).get("context") or "")) for event in events if event.answered]

    @cached_property
    def first_step_additions(self) -> list[tuple[Exchange, str]]:
        return [(event, text) for event, text in self.additions if event.method != "turn.step"]

    def is_over_before(self, place: float) -> bool:
        return self.over is not None and self.over.began < place

    def is_unsettled_at(self, place: float) -> bool:
        return not self.completes or place < self.completes[0].began

    def lost_its_context(self, before: float) -> bool:
        return any(not request.carries(self.context) for request in self.requests if request.start.began < before)

    def had_to_take(self, check: Exchange) -> bool:
        """An adapter may refuse a check while it is paused, or before it knows that the turn has adopted."""
        if not (self.offer and self.acceptance) or self.is_spoilt:
            return False
        is_known = (self.acceptance.exchange.ended or 0) < check.began
        return check.result is True or (is_known and not self.stops_until(check.began, check.began))

    def changed_identity(self, complete: Call) -> str:
        """How the call's identity differs from the one that was prepared, in words."""
        was, now = (self.offer.call if self.offer else self.prepares[0]).identity, complete.identity
        return "; ".join(f"{key} was {brief(was[key])} and is {brief(now[key])}" for key in now if now[key] != was[key])

    def is_past_first_step(self, call: Call) -> bool:
        return any(request.succeeded and request.end and request.end.began < call.began for request in self.requests)

    def excuses_its_status(self, look: Exchange) -> list[str]:
        """The waivers under which the adapter need not know this turn when it is asked."""
        excuses = {
            "session_renamed": self.session.rotations,
            "repeated_turn_id": self.shares_its_ids,
            "stopped": self.stops_until(look.began),
        }
        return [name for name, applies in excuses.items() if applies]

    def named(self, *methods: str) -> list[Exchange]:
        return [event for event in self.events if event.method in methods]

    def stops_until(self, last: float, first: float | None = None) -> list[Stop]:
        first = self.start.began if first is None else first
        return [stop for stop in (*self.life.stops, *self.session.closes) if stop.touches(first, last)]

    def first_stop(self, since: float) -> Stop | None:
        return min(self.stops_until(math.inf, since), key=lambda stop: stop.event.began, default=None)

    @cached_property
    def is_rotated(self) -> bool:
        last = self.over.began if self.over else math.inf
        return any(self.start.began < rotation.began < last for rotation in self.session.rotations)
