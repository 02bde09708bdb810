"""What the model knows of a store's contents."""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from mse_conform.suites.mse.core.model.naming import quoted

USABLE = ("reminder", "validated")


@dataclass(frozen=True)
class Lesson:
    id: str
    scope: str
    kind: str
    instruction: str
    """Empty until the subject shows what it captured."""
    status: str
    environment: str
    created_at: float
    expires_at: float
    version: int = 1
    generation: int = 1
    method_id: str | None = None
    conditions: tuple[str, str] = ("", "")
    hypothesis: str = ""
    adopted: int = 0
    verified: int = 0
    failed: int = 0
    inconclusive: int = 0
    replaces: str | None = None
    linked_late: bool = False
    """`replaces` came with a repeat of the lesson, which the public core ignores."""
    replaced_by: str | None = None
    suspension: str | None = None
    passed_gate: bool = False
    events: tuple[str, ...] = ()
    """Every event that it ever applied. The ring is the end of this."""
    openers: tuple[str, ...] = ()
    """The events that opened its first and its latest generation."""
    history_complete: bool = True
    topic_key: str | None = None
    value: str | None = None
    source_turn: str | None = None

    @property
    def label(self) -> str:
        return f"the {self.kind} {quoted(self.instruction or self.id)}"

    def expired(self, now: int) -> bool:
        return self.expires_at <= now

    def active(self, now: int) -> bool:
        return self.status != "suspended" and not self.expired(now)

    def in_use(self, now: int) -> bool:
        return self.status in USABLE and not self.expired(now)

    def lapsed(self, now: int) -> bool:
        """Only its expiry keeps it from use, so new evidence could re-open it."""
        return self.status != "suspended" and self.expired(now)


@dataclass
class Receipt:
    machine: ClassVar[str] = "receipt"
    turn: str
    session: str
    scope: str
    query: str
    context: str
    versions: dict[str, int]
    given_at: float
    expires_at: float
    state: str = "offered"
    accepted: tuple[str, ...] = ()
    migrated: bool = False

    @property
    def live(self) -> bool:
        return self.state in ("offered", "accepted")


@dataclass(frozen=True)
class Ledger:
    spent: int = 0
    offers: dict[str, str] = field(default_factory=dict)
    """From a lesson id, a colon and a version, to the turn that was offered it."""
    survived: frozenset[str] = frozenset()
    """What has happened since its first debit: `cancel`, `restart` or `migration`."""
    fault: tuple[str, ...] = ()
    """The codes for a file that cannot be used."""
    oversized: bool = False


class Event(NamedTuple):
    fingerprint: str
    at: float


@dataclass
class Job:
    machine: ClassVar[str] = "evaluation_ticket"
    lesson: str
    version: int
    cases: str
    tokens: int
    given_at: float
    state: str = "open"
    prepaid: int = 0
    """`tokens` rises above this when the trials cost more."""


@dataclass
class Reflection:
    machine: ClassVar[str] = "reflection_ticket"
    scope: str
    environment: str
    turn: str
    given_at: float
    state: str = "open"
    migrated: bool = False


class Experiment(NamedTuple):
    lesson: str
    decision: str
    basis: str | None = None
