"""The model's store, and the expectations that wait for the subject to show a lesson."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from mse_conform.runner.checks import Observation
from mse_conform.runner.coverage import transition_mark
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC, Call, is_usual
from mse_conform.suites.mse.core.model.naming import quoted
from mse_conform.suites.mse.core.model.records import Event, Experiment, Job, Ledger, Lesson, Receipt, Reflection
from mse_ref.spec import Json

SHOWN = {
    "status": "status",
    "verified": "verified",
    "failed": "failed",
    "adopted": "adopted",
    "instruction": "instruction",
    "expires_at": "expiresAt",
    "version": "version",
    "generation": "generation",
    "inconclusive": "inconclusive",
    "replaces": "replaces",
    "suspension": "suspensionReason",
    "history_complete": "historyComplete",
}
"""The fields of a lesson that a core shows, with their names on the wire."""
_BOOKKEEPING = ("version", "generation", "inconclusive", "replaces", "suspension", "history_complete")
_LAST_WORDS = ("list", "record", "prepare")
"""The calls that no look at the lessons is sure to follow."""
_STILL = ("CORE-STORE-02", "CORE-REPLAY-01", "CORE-OWNER-01", "CORE-ORIGIN-01", "CORE-REPLAY-02")


class Claim(NamedTuple):
    requirement: str | None
    """None where the documents allow any value."""
    call: Call
    tolerated: tuple[Any, ...] = ()
    """Other values that are unusual but break no document."""

    @property
    def binds(self) -> bool:
        """Whether a document asks for it."""
        return self.requirement is not None and not is_usual(self.requirement)


@dataclass
class State:
    has_clock: bool
    owner: str | None = None
    schema: int = 2
    revision: int = 0
    fault: tuple[str, ...] = ()
    """The codes for a store that cannot be used."""
    crowded: bool = False
    """The kit wrote a store that a core with lower limits could refuse."""
    lock: str | None = None
    files: dict[str, str] = field(default_factory=dict)
    lessons: dict[str, Lesson] = field(default_factory=dict)
    evicted: set[str] = field(default_factory=set)
    receipts: dict[str, Receipt] = field(default_factory=dict)
    ledgers: dict[str, Ledger] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    experiments: list[Experiment] = field(default_factory=list)
    jobs: dict[str, Job] = field(default_factory=dict)
    reflections: dict[str, Reflection] = field(default_factory=dict)
    packets: list[tuple[Json, Lesson]] = field(default_factory=list)
    placed: dict[str, str] = field(default_factory=dict)
    """The lessons whose environment came from an import or a ticket."""
    stated: dict[tuple[str, str], str] = field(default_factory=dict)
    """The lesson that each prompt has given, by scope and prompt."""
    unnamed: Call | None = None
    """A `prepare` that learned a lesson without giving its id."""
    claims: dict[tuple[str, str], Claim] = field(default_factory=dict)
    cause: Claim | None = None
    """Answers for every field that has no claim of its own."""
    shown: dict[str, Json] = field(default_factory=dict)
    sightings: list[tuple[str, Observation]] = field(default_factory=list)
    """How each expectation turned out, with the requirement that it stands for."""
    marks: set[str] = field(default_factory=set)
    lost: bool = False
    fading: bool = False
    """The next look is the last that can be judged."""

    def step(self, machine: str, source: str, event: str, *holds: str) -> str | None:
        target = SPEC.machine(machine).target(source, event, frozenset(holds))
        if target is not None:
            self.marks.add(transition_mark(machine, source, event, target))
        return target

    def advance(self, record: Receipt | Job | Reflection, event: str, *holds: str) -> None:
        record.state = self.step(record.machine, record.state, event, *holds) or record.state

    def survive(self, happening: str, *sessions: str) -> None:
        for session in self.ledgers.keys() & sessions:
            self.ledgers[session] = replace(ledger := self.ledgers[session], survived=ledger.survived | {happening})

    def event(self, key: str, now: int) -> Event | None:
        event = self.events.get(key)
        return event if event and now - event.at < LIMITS["event_ttl_ms"] else None

    def note(self, requirement: str, held: object, call: Call, otherwise: str) -> bool:
        self.sightings.append((requirement, call.expect(held, otherwise)))
        return bool(held)

    def insist(self, requirement: str, held: object, call: Call, otherwise: str) -> bool:
        """Note something without which the model cannot go on."""
        self.lost |= not self.note(requirement, held, call, otherwise)
        return bool(held)

    def claim(
        self, requirement: str | None, call: Call, lesson: str, *names: str, tolerated: tuple[Any, ...] = ()
    ) -> None:
        for name in names:
            earlier = self.claims.get((lesson, name))
            # What was left open, or to habit, stays so until it is seen.
            if earlier is None or earlier.binds or (earlier.requirement and not requirement):
                self.claims[lesson, name] = Claim(requirement, call, tolerated)

    def unsure(self, lesson: str) -> bool:
        return (claim := self.claims.get((lesson, "status"))) is not None and claim.requirement is None

    @property
    def sure(self) -> bool:
        """The model knows every lesson, and its status."""
        return not self.unnamed and not any(map(self.unsure, self.lessons))

    def change(self, requirement: str | None, call: Call, lesson: str, **fields: Any) -> None:
        self.lessons[lesson] = replace(self.lessons[lesson], **fields)
        self.claim(requirement, call, lesson, *(name for name in fields if name in SHOWN))

    def move(self, requirement: str | None, call: Call, lesson: str, event: str, **fields: Any) -> None:
        before = self.lessons[lesson]
        status = self.step("lesson", before.status, event, before.kind)
        self.change(requirement, call, lesson, status=status or before.status)
        self.change(requirement and "CORE-GOVERN-06", call, lesson, version=before.version + 1, **fields)

    def blur(self, call: Call, lesson: str) -> None:
        self.claim(None, call, lesson, *SHOWN)

    def see(self, call: Call, lesson: str, row: Json) -> None:
        """Compare what the subject shows of a lesson with the model, and take the subject's word from here on."""
        for name, key in SHOWN.items():
            if key in row and (self.has_clock or name != "expires_at"):
                self._compare(call, self.lessons[lesson], name, row[key])

    def _compare(self, call: Call, known: Lesson, name: str, value: Any) -> None:
        wanted, claim = getattr(known, name), self.claims.pop((known.id, name), None)
        if value != wanted:
            self.lessons[known.id] = replace(known, **{name: value})
            claim = claim or self._default_claim(name, call)
            if claim.requirement:
                told = f"afterwards {known.label} has {SHOWN[name]} {quoted(value)}, not {quoted(wanted)}"
                self.note("CORE-GOVERN-06" if value in claim.tolerated else claim.requirement, False, claim.call, told)
                self.lost |= name == "status"
        elif claim and claim.requirement:
            self.note(claim.requirement, True, claim.call, "")
            if claim.binds and call.op not in _LAST_WORDS:
                self.claims[known.id, name] = claim  # A reply may tell of a change that was not stored.

    def _default_claim(self, name: str, call: Call) -> Claim:
        cause = self.cause or Claim("CORE-STORE-01", call)
        if cause.requirement in _STILL:
            return cause
        if name == "expires_at":
            return Claim("CORE-GEN-01", cause.call)
        return Claim("CORE-GOVERN-06", cause.call) if name in _BOOKKEEPING else cause
