"""A trace, followed by the model from its first call for as far as the model can."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mse_conform.runner.checks import Observation
from mse_conform.runner.trace import Exchange, Kind, Trace
from mse_conform.suites.mse.core.model import (
    admission,
    evaluation,
    files,
    governance,
    library,
    proposals,
    reflection,
    settlement,
    tickets,
    turns,
    views,
)
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC, Call
from mse_conform.suites.mse.core.model.naming import owner_of
from mse_conform.suites.mse.core.model.recall import Recall
from mse_conform.suites.mse.core.model.records import Job, Receipt, Reflection
from mse_conform.suites.mse.core.model.state import Claim, State
from mse_ref.spec.views import snake_case

_ESSENTIALS = SPEC.schemas.get("core.essentials")["$defs"]["replies"]["$defs"]
_ACCIDENTS = {
    "internal_error",
    "spec_mismatch",
    *(name for name, code in SPEC.codes["error"].items() if code.transient),
}
_CODE_IS_DOCUMENTED = ("CORE-ENV-02", "CORE-GEN-03", "CORE-GEN-04", "CORE-MIGRATE-01")
_HOMES = (evaluation, files, governance, library, proposals, reflection, settlement, tickets, turns, views)
_FUNCTIONS = {name: function for home in _HOMES for name, function in vars(home).items()}
_MOVES = {op: _FUNCTIONS[f"follow_{snake_case(op)}"] for op in (*admission.OPERATIONS, *admission.LIBRARY)}


@dataclass(frozen=True)
class Story:
    calls: list[Call]
    state: State
    """As the last of the calls left it."""
    trace: Trace

    def named(self, *ops: str) -> list[Call]:
        return [call for call in self.calls if call.op in ops]

    def derived(self, name: str) -> list[Any]:
        """What the model worked out under this name, for each call that has it."""
        return [call.derived[name] for call in self.calls if name in call.derived]

    def recalls(self, *ops: str) -> list[Recall]:
        return [
            call.derived["recall"] for call in self.named(*ops or ("prepare", "diagnose")) if "recall" in call.derived
        ]

    def refusals(self, requirement: str) -> Iterator[Observation]:
        """That each request with such an obstacle was refused. It counts only where nothing else could be the cause."""
        for call in self.calls:
            own = [each for each in call.obstacles if each.requirement == requirement]
            if own and call.served:
                yield call.expect(False, f"served, though {own[0].why}")
            elif own and call.answered and own == call.obstacles:
                matters = requirement in _CODE_IS_DOCUMENTED or call.code in _ACCIDENTS
                right = any(call.code in each.codes for each in own) or not matters
                yield call.expect(right, f"{own[0].why}, so this is {own[0].codes[0]}")


def follow(trace: Trace) -> Story:
    state, calls = State("clock" in trace.capabilities), []
    if trace.setup.get("stateRoot") == "belowAFile":
        state.fault = ("ENOTDIR", "invalid_state_root")
    for exchange in trace.exchanges:
        if exchange.kind is Kind.NOTE:
            _take_note(state, exchange)
        elif exchange.kind is Kind.EVENT and exchange.method != "start":
            calls.append(call := _call_of(exchange))
            if call.op in admission.LIBRARY:
                later = (each for each in trace.exchanges if each.kind is Kind.CALL and each.began > exchange.began)
                ended = exchange.ended or float("inf")
                call.derived["callbacks"] = [each for each in later if each.began < ended or each.step == exchange.step]
            _play(state, call)
            state.lost |= call.lost
        if state.lost:
            break
    return Story(calls, state, trace)


def _take_note(state: State, note: Exchange) -> None:
    if note.method == "files":
        files.read_files(state, note.params["files"], note.at)
    elif note.method == "lock":
        state.lock = note.params["holder"]
    else:
        state.survive("restart", *state.ledgers)


def _call_of(exchange: Exchange) -> Call:
    params, reply = exchange.params, exchange.result if isinstance(exchange.result, dict) else {}
    call = Call(exchange, exchange.method, params.get("config", {}), params.get("input", {}), reply)
    if call.op == "raw":
        admission.read_envelope(call, params["text"])
    if reply.get("ok") is True and call.op in _ESSENTIALS:
        problems = SPEC.schemas.problems(f"core.essentials#/$defs/replies/$defs/{call.op}", reply)
        call.unreadable = str(problems[0]) if problems else ""
    return call


def _play(state: State, call: Call) -> None:
    _let_time_pass(state, call.now)
    call.schema = state.schema
    admission.drop_nulls(call)
    if state.crowded:
        call.doubt = "no document says how much a store may hold"
    if call.op not in ("list", "status"):
        state.cause = Claim("CORE-STORE-01" if call.served else "CORE-STORE-02", call)
    if call.op == "evaluate" and call.served:
        evaluation.assess_anyway(call)
    if not admission.well_formed(call):
        if call.code and call.op in _MOVES:  # Another fault may be the one that is named.
            admission.store_opens(state, call)
        if "lessonId" in call.input and str(call.input["lessonId"]) not in state.lessons:
            call.excuses.add("lesson_unavailable")
    elif call.op == "prepare" and call.input.get("origin") != "user":
        turns.filter_origin(state, call)
    elif call.op == "applyMethod" or admission.store_opens(state, call):
        _make_move(state, call)
    elif call.foreign:
        state.cause = Claim("CORE-OWNER-01", call)
        call.derived["trespass"] = (call, list(state.lessons.values()))


def _make_move(state: State, call: Call) -> None:
    writes = call.op not in admission.READS
    if writes and state.lock:
        call.derived["abandoned_lock"] = call
        call.excuses.add("lock_busy")
    if state.lock and call.code == "lock_busy":
        return
    _MOVES[call.op](state, call)
    has_own_code = call.code and not any(call.code in codes for codes in SPEC.codes.values())
    if has_own_code and call.excuses - {""}:
        call.doubt = "a core with codes of its own may have a reason to refuse it"
    if writes and call.reply.get("ok") is True:
        state.owner, state.lock = owner_of(call.config), None


def _let_time_pass(state: State, now: int) -> None:
    """A machine lets only what is still open expire."""
    late: list[Receipt | Job | Reflection] = [each for each in state.receipts.values() if each.expires_at <= now]
    late += [job for job in state.jobs.values() if now - job.given_at >= LIMITS["evaluation_ticket_ttl_ms"]]
    late += [each for each in state.reflections.values() if now - each.given_at > LIMITS["reflection_ticket_ttl_ms"]]
    for each in late:
        state.advance(each, "expire")
    if any(lesson.expired(now) for lesson in state.lessons.values()):
        state.step("generation", "open", "expire")
