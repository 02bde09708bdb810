"""What a prompt could be offered, and what it was."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from mse_conform.suites.mse.core.model import wording
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC, Call
from mse_conform.suites.mse.core.model.naming import digest, quoted
from mse_conform.suites.mse.core.model.records import USABLE, Ledger, Lesson
from mse_conform.suites.mse.core.model.state import State
from mse_conform.suites.mse.core.model.wording import Affinity
from mse_ref.spec import Json

_TEXTS = SPEC.data("texts")["context"]
_FRAME_BYTES_MAX = 200
"""Room for any header and line that another core may put around a lesson."""


class Standing(StrEnum):
    """The first that applies. The values are the names of the counters in `diagnostics`."""

    OTHER_SCOPE = "otherScope"
    SUSPENDED = "suspended"
    EXPIRED = "expired"
    OTHER_ENVIRONMENT = "otherEnvironment"
    UNVALIDATED = "methodUnvalidated"
    SAME_TURN = "sameTurn"
    ELIGIBLE = "eligible"


@dataclass(frozen=True)
class Prospect:
    lesson: Lesson
    standing: Standing
    affinity: Affinity
    had: bool
    """An earlier turn of the session was offered this version."""
    had_in_this_turn: bool
    offered: bool

    @property
    def due(self) -> bool:
        """Only the budget could keep it from the turn."""
        return (self.standing, self.affinity) == (Standing.ELIGIBLE, Affinity.MATCH) and not self.seen

    @property
    def seen(self) -> bool:
        return self.had or self.had_in_this_turn

    @property
    def kept_back_by(self) -> Standing | Affinity | None:
        """None where the prompt might not have recalled it anyway, so that withholding it shows nothing."""
        if self.standing is Standing.ELIGIBLE:
            return self.affinity
        is_tempting = self.offered or self.affinity is Affinity.MATCH or self.standing is Standing.SAME_TURN
        return self.standing if is_tempting else None

    @property
    def may_match(self) -> bool:
        return self.affinity in (Affinity.MATCH, Affinity.UNKNOWN)


@dataclass(frozen=True)
class Recall:
    """A `prepare` from the user in an open turn, or a `diagnose` with a prompt."""

    call: Call
    reason: str
    prospects: tuple[Prospect, ...]
    ledger: Ledger
    """Before this turn."""
    debit: int
    sure: bool
    """The model knows the status of every lesson."""
    learning: bool

    @property
    def context(self) -> str:
        return str(self.call.reply.get("context", ""))

    @property
    def size(self) -> int:
        return len(self.context.encode(errors="replace"))

    @property
    def left(self) -> int:
        return int(LIMITS["session_bytes_max"] - self.ledger.spent)

    @property
    def budget(self) -> int:
        return int(min(self.left, self.call.setting("maxContextBytes", "context_bytes_default")))

    @cached_property
    def offered(self) -> list[Lesson]:
        named = self.call.reply.get("lessons", [])
        offered = {each.lesson.id: each.lesson for each in self.prospects}
        return [offered[name] for name in dict.fromkeys(named) if name in offered]

    def standing(self, *standings: Standing) -> list[Prospect]:
        return [each for each in self.prospects if each.standing in standings]

    def owed(self) -> list[Lesson]:
        """The lessons that are due, unless the turn is spent on learning."""
        return [] if self.learning else [each.lesson for each in self.prospects if each.due]

    def surely_fits(self, lesson: Lesson) -> bool:
        return len("".join((lesson.instruction, *lesson.conditions)).encode()) + _FRAME_BYTES_MAX <= self.budget

    def usually_fits(self, *lessons: Lesson) -> bool:
        return bool(LIMITS["context_bytes_min"] <= self.budget >= len(usual_context(*lessons).encode()))


def usual_context(*lessons: Lesson) -> str:
    lines = (_TEXTS["line"][each.kind] + each.instruction + _conditions(each) for each in lessons)
    return "".join((_TEXTS["header"], *lines))


def _conditions(lesson: Lesson) -> str:
    words, named = _TEXTS["conditions"], zip(("applicability", "exclusions"), lesson.conditions, strict=True)
    halves = [words[name] + text for name, text in named if text]
    return f"{words['open']}{words['separator'].join(halves)}{words['close']}" if halves else ""


def ledger_of(state: State, call: Call) -> Ledger:
    ledger = state.ledgers.get(digest(call.input.get("sessionId", "")), Ledger())
    if ledger.fault:
        call.bar("CORE-STORE-03", ledger.fault, "the session's ledger cannot be used")
    if ledger.oversized:  # The public core checks the size only when it writes.
        call.excuses |= {"session_capacity", "session_state_unavailable", "invalid_session_state"}
    return ledger


def standing_of(lesson: Lesson, call: Call) -> Standing:
    tests = {
        Standing.OTHER_SCOPE: lesson.scope != call.scope,
        Standing.SUSPENDED: lesson.status == "suspended",
        Standing.EXPIRED: lesson.expired(call.now),
        Standing.OTHER_ENVIRONMENT: lesson.kind == "method" and lesson.environment != call.environment,
        Standing.UNVALIDATED: lesson.kind == "method" and lesson.status not in USABLE,
        Standing.SAME_TURN: call.op == "prepare" and lesson.source_turn == call.turn,
    }
    return next(filter(tests.get, tests), Standing.ELIGIBLE)


def prospects_of(state: State, call: Call, ledger: Ledger, named: list[str]) -> tuple[Prospect, ...]:
    turn = call.turn if call.op == "prepare" else "none"

    def prospect(lesson: Lesson) -> Prospect:
        had_in = ledger.offers.get(f"{lesson.id}:{lesson.version}")
        standing, affinity = standing_of(lesson, call), wording.affinity(lesson.instruction, call.input["prompt"])
        return Prospect(lesson, standing, affinity, had_in not in (None, turn), had_in == turn, lesson.id in named)

    return tuple(prospect(lesson) for lesson in state.lessons.values() if not state.unsure(lesson.id))


def compare_counters(state: State, recall: Recall, told: Json) -> None:
    if not recall.sure or recall.learning:
        return
    wanted = {standing.value: len(recall.standing(standing)) for standing in Standing}
    wanted |= {"libraryLessons": len(recall.prospects), "sessionBudgetBytes": LIMITS["session_bytes_max"]}
    wanted |= {"sessionBytes": recall.ledger.spent, "remainingBytes": recall.left}
    compare_figures(state, recall.call, told, wanted)
    if recall.standing(Standing.OTHER_ENVIRONMENT):
        counts = {name: wanted[name] for name in (Standing.OTHER_ENVIRONMENT.value, Standing.UNVALIDATED.value)}
        local = recall.reason != "method_unvalidated" or recall.standing(Standing.UNVALIDATED)
        state.note("CORE-ENV-03", local, recall.call, "the only candidate belongs to another environment")
        tidy = not recall.standing(Standing.SUSPENDED, Standing.EXPIRED)
        compare_figures(state, recall.call, told, counts, "CORE-ENV-03" if tidy else "CORE-VIEW-03")


def compare_figures(state: State, call: Call, told: Json, wanted: Json, cited: str = "CORE-VIEW-03") -> None:
    """A figure that is left out is for the reply's schema to miss."""
    if shown := [name for name in wanted if name in told]:
        part = next((f"{key}." for key, value in call.reply.items() if value is told), "")
        wrong = [name for name in shown if told[name] != wanted[name]]
        said = (f"{part}{name} is {quoted(told[name])}, not {quoted(wanted[name])}" for name in wrong)
        state.note(cited, not wrong, call, "; ".join(said))
