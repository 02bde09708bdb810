"""One request and its reply, with what the model made of it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from mse_conform.runner.trace import Exchange
from mse_ref.spec import Json, load

LIMITS = load("mse").limits
SURELY_RECENT_MS = 60_000
"""No document gives a receipt or a ticket a lifetime, but none can be shorter than the protocol's own deadlines."""


class Bar(Enum):
    """A kind of reason to refuse a request."""

    ALTERED_PACKET = auto()
    BAD_ENVELOPE = auto()
    BAD_EVIDENCE = auto()
    BAD_INPUT = auto()
    BAD_MOVE = auto()
    BAD_PACKET = auto()
    BAD_STORE = auto()
    CAPACITY = auto()
    EVENT_REUSED = auto()
    JOB_OPEN = auto()
    NO_BUDGET = auto()
    NO_CHECKER = auto()
    NO_OBSERVATION = auto()
    NOT_EVALUABLE = auto()
    NOT_OFFERED = auto()
    NOT_THE_USER = auto()
    OTHER_ENVIRONMENT = auto()
    OTHER_PROJECT = auto()
    OTHER_SCOPE = auto()
    OTHER_TEXT = auto()
    RECEIPT_CLOSED = auto()
    RECEIPT_OUTDATED = auto()
    REFLECTION_CLOSED = auto()
    REFLECTION_RULES = auto()
    REFUTED = auto()
    SLOT_TAKEN = auto()
    STALE_GENERATION = auto()
    STALE_VERSION = auto()
    TICKET_RULES = auto()
    UNMIGRATED = auto()
    VOIDED_BY_MIGRATION = auto()


class Effect(Enum):
    """A kind of expectation about what the subject shows. Those named USUAL are the public core's habits."""

    ADOPTION = auto()
    BASIS = auto()
    CANDIDATE = auto()
    CANONICAL_TEXT = auto()
    CHECKED = auto()
    CLOSED_TURN = auto()
    ENVIRONMENT = auto()
    ENVIRONMENT_COUNT = auto()
    HELD_BACK = auto()
    IMPORTED = auto()
    KEPT = auto()
    LIFETIME = auto()
    MARKER = auto()
    MIGRATED = auto()
    NEW_VERSION = auto()
    NO_VERDICT = auto()
    ORIGIN = auto()
    OWNER = auto()
    PROMOTED = auto()
    REFLECTED = auto()
    REFUSED = auto()
    REGRESSED = auto()
    REOPENED_BY_CONDITION = auto()
    REOPENED_BY_OBSERVATION = auto()
    REOPENED_BY_USER = auto()
    REPLACED = auto()
    REPLAYED = auto()
    RESTORED = auto()
    RESUMED = auto()
    SCOPED = auto()
    SETTLED_ONCE = auto()
    STALE_CHECK = auto()
    SUSPENDED = auto()
    UNADOPTED = auto()
    UNCHECKED = auto()
    UNTRUSTED = auto()
    UNVERSIONED = auto()
    USUAL_BOOKS = auto()
    USUAL_CAPACITY = auto()
    USUAL_FIGURES = auto()
    USUAL_MOVE = auto()
    USUAL_NO_CURRENCY = auto()
    USUAL_PREFERENCE = auto()
    USUAL_REFLECTION = auto()
    USUAL_REFUTATION = auto()
    USUAL_REGISTERED_REPLAY = auto()
    USUAL_REUSE = auto()
    USUAL_SLOT = auto()
    USUAL_TICKET = auto()

    @property
    def usual(self) -> bool:
        return self.name.startswith("USUAL")


class Obstacle(NamedTuple):
    bar: Bar
    codes: tuple[str, ...]
    why: str
    survivable: bool
    """The model can follow a subject that serves the request all the same."""


@dataclass(eq=False)
class Call:
    exchange: Exchange
    op: str
    config: Json
    input: Json
    reply: Json
    """Empty when the subject gave no JSON object."""
    obstacles: list[Obstacle] = field(default_factory=list)
    excuses: set[str] = field(default_factory=set)
    """Codes that are right or wrong by something that the model cannot know, such as a word list."""
    doubt: str = ""
    """Why a core might refuse this valid request without breaking a document."""
    unreadable: str = ""
    """What the reply lacks for the model to follow it."""
    foreign: bool = False
    """Made by someone other than the store's owner."""
    schema: int = 2
    """Of the store, before the call."""
    size: int = 0
    """In bytes, where the request was sent as text."""
    derived: Json = field(default_factory=dict)
    """What the model worked out for the checks, such as a `recall` or an `evaluation`."""

    @property
    def now(self) -> int:
        return self.exchange.at

    @property
    def facts(self) -> Json:
        return self.exchange.facts

    @property
    def answered(self) -> bool:
        return self.reply.get("ok") is True or (
            self.reply.get("ok") is False and isinstance(self.reply.get("code"), str)
        )

    @property
    def code(self) -> str | None:
        """The error or the skip."""
        code = self.reply.get("code" if self.reply.get("ok") is False else "skipped")
        return code if isinstance(code, str) else None

    @property
    def served(self) -> bool:
        return self.reply.get("ok") is True and self.code is None

    @property
    def blocked(self) -> bool:
        return not all(obstacle.survivable for obstacle in self.obstacles)

    @property
    def proceeds(self) -> bool:
        """Whether the model is to make the move too."""
        return self.served and not self.blocked and not self.unreadable

    @property
    def lost(self) -> bool:
        return not self.answered or bool(self.unreadable) or (self.served and self.blocked)

    def bar(self, bar: Bar, codes: str | tuple[str, ...], why: str, *, survivable: bool = False) -> None:
        self.obstacles.append(Obstacle(bar, (codes,) if isinstance(codes, str) else codes, why, survivable))

    def setting(self, key: str, default: str) -> Any:
        return self.config.get(key, LIMITS[default])
