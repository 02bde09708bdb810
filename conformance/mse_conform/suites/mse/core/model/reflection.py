"""Reflection tickets and their results."""

from mse_conform.suites.mse.core.model import generations, wording
from mse_conform.suites.mse.core.model.admission import in_units
from mse_conform.suites.mse.core.model.call import LIMITS, SURELY_RECENT_MS, Call
from mse_conform.suites.mse.core.model.evaluation import run_built_in_suite
from mse_conform.suites.mse.core.model.learning import Proposal, learn
from mse_conform.suites.mse.core.model.naming import digest_json, environment_of, scope_of, turn_of
from mse_conform.suites.mse.core.model.proposals import texts_of
from mse_conform.suites.mse.core.model.recall import compare_figures
from mse_conform.suites.mse.core.model.records import Lesson, Reflection
from mse_conform.suites.mse.core.model.state import Claim, State


def todays_reflections(state: State, now: int) -> list[Reflection]:
    return [each for each in state.reflections.values() if now - each.given_at < LIMITS["budget_window_ms"]]


def follow_reflection_request(state: State, call: Call) -> None:
    summaries, turn = (call.input["taskSummary"], call.input["resultSummary"]), turn_of(call.input)
    today = todays_reflections(state, call.now)
    skips = {
        "sensitive_summary": any(wording.sensitive(" ".join(text.split())) for text in summaries),
        "insufficient_summary": any(len(in_units(text.strip())) < LIMITS["summary_units_min"] for text in summaries),
        "duplicate": any(
            e.turn == turn and call.now - e.given_at < LIMITS["event_ttl_ms"] for e in state.reflections.values()
        ),
        "reflection_budget": len(today) >= LIMITS["reflections_per_day_max"]
        or any(call.now - each.given_at < LIMITS["reflection_gap_ms"] for each in today),
    }
    for code in (code for code, applies in skips.items() if applies):
        call.bar("CORE-REFLECT-03", code, code.replace("_", " "))
    if not all(text.replace(" ", "").isalpha() for text in summaries):  # Each core has a filter of its own.
        call.excuses.add("sensitive_summary")
    if state.reflections:
        call.doubt = "no document says how many reflections a day may have"
    if call.proceeds:
        scope = scope_of(call.config, call.input)
        state.reflections[call.reply["ticket"]] = Reflection(scope, environment_of(call.input), turn, call.now)
        tokens = {"maxTokens": LIMITS["reflection_tokens_max"]}
        compare_figures(state, call, call.reply.get("request", {}), tokens, "CORE-REFLECT-03")


def follow_reflection_cancel(state: State, call: Call) -> None:
    token = call.input.get("ticket")
    ticket = state.reflections.get(token) if isinstance(token, str) else None
    if ticket is None or ticket.state != "open":
        call.doubt = "the ticket is not open"
    elif call.proceeds:
        close(state, ticket, "cancel")


def follow_reflection_result(state: State, call: Call) -> None:
    token, proposed = call.input["ticket"], call.input["result"]
    ticket = state.reflections.get(token)
    if ticket is None or ticket.migrated or ticket.state != "open":
        late = "CORE-REFLECT-03" if ticket and ticket.state == "expired" else "CORE-REFLECT-02"
        bar = "CORE-MIGRATE-04" if ticket and ticket.migrated else late
        # A result that is only called a duplicate has stored nothing, which the next look will confirm.
        harmless = call.reply.get("duplicate") is True and bar == "CORE-REFLECT-02"
        why = "the ticket is not open"
        call.bar("CORE-REFLECT-03" if harmless else bar, "reflection_expired", why, survivable=harmless)
        call.excuses |= {"unsafe_or_oversized_lesson", "unknown_method"}
        return
    if call.now - ticket.given_at >= SURELY_RECENT_MS:
        call.doubt = "no document says how long a ticket lives"
    if proposed["instruction"] is None:
        call.bar("CORE-REFLECT-03", "abstained", "the model abstained")
    else:
        _store(state, call, ticket, token)
    if call.reply.get("ok") is True:
        close(state, ticket, "settle")


def close(state: State, ticket: Reflection, event: str) -> None:
    ticket.state = state.step("reflection_ticket", ticket.state, event) or ticket.state


def _store(state: State, call: Call, ticket: Reflection, token: str) -> None:
    proposed = call.input["result"]
    named = {key: proposed[key] for key in (("methodId",) if "methodId" in proposed else ("instruction",))}
    text, applicability, exclusions = texts_of(call, {"kind": "method", **named})
    if call.blocked:
        return
    hypothesis, fields = digest_json([text, ticket.environment]), {**named, "sourceTurn": ticket.turn}
    proposal = Proposal(
        token, "", ticket.scope, "method", text, ticket.environment, hypothesis, (applicability, exclusions), fields
    )
    requirement = "CORE-REFLECT-03" if "methodId" in proposed else "CORE-REFLECT-01"
    known = next((lesson for lesson in state.lessons.values() if proposal.states(lesson)), None)
    if known and (known.status, known.suspension) == ("suspended", "manual") and not state.unsure(known.id):
        _hold_back(state, call, known, token)
        return
    learn(state, call, proposal, requirement)
    lesson = state.lessons.get(call.reply.get("id", ""))
    if lesson is None or not call.proceeds or state.lost:
        return
    state.cause = Claim("CORE-REFLECT-01", call)
    call.derived["reflected"] = lesson.id
    if "methodId" in proposed and lesson.status == "candidate":
        run_built_in_suite(state, call, lesson, call.reply.get("evaluation"), requirement)
    state.see(call, lesson.id, call.reply)


def _hold_back(state: State, call: Call, lesson: Lesson, token: str) -> None:
    """The model names a method that an operator suspended. Refusing that is as good as noting it."""
    call.excuses.add(call.code or "")
    if call.proceeds:
        generations.append(state, call, lesson.id, token)
    state.blur(call, lesson.id)
    reopened = ("candidate",) if lesson.expired(call.now) else ()
    state.claims[lesson.id, "status"] = Claim("CORE-REFLECT-04", call, reopened)
    if reopened and call.reply.get("id", lesson.id) != lesson.id:  # A core may have dropped the expired row.
        state.lost = True
