"""Reflection tickets and their results."""

from mse_conform.suites.mse.core.model import generations, tickets, wording
from mse_conform.suites.mse.core.model.admission import in_units
from mse_conform.suites.mse.core.model.call import LIMITS, SURELY_RECENT_MS, Call
from mse_conform.suites.mse.core.model.evaluation import run_built_in_suite
from mse_conform.suites.mse.core.model.learning import Proposal, learn
from mse_conform.suites.mse.core.model.naming import digest_json
from mse_conform.suites.mse.core.model.proposals import texts_of
from mse_conform.suites.mse.core.model.recall import compare_figures
from mse_conform.suites.mse.core.model.records import Lesson, Reflection
from mse_conform.suites.mse.core.model.state import Claim, State


def todays_reflections(state: State, now: int) -> list[Reflection]:
    return [each for each in state.reflections.values() if now - each.given_at < LIMITS["budget_window_ms"]]


def follow_reflection_request(state: State, call: Call) -> None:
    summaries = call.input["taskSummary"], call.input["resultSummary"]
    earlier = [(call.now - each.given_at, each.turn) for each in state.reflections.values()]
    is_too_soon = any(age < LIMITS["reflection_gap_ms"] for age, _ in earlier)
    skips = {
        "sensitive_summary": any(wording.sensitive(" ".join(text.split())) for text in summaries),
        "insufficient_summary": any(len(in_units(text.strip())) < LIMITS["summary_units_min"] for text in summaries),
        "duplicate": any(age < LIMITS["event_ttl_ms"] for age, its_turn in earlier if its_turn == call.turn),
        "reflection_budget": is_too_soon
        or len(todays_reflections(state, call.now)) >= LIMITS["reflections_per_day_max"],
    }
    for code in filter(skips.get, skips):
        call.bar("CORE-REFLECT-03", code, code.replace("_", " "))
    if not all(text.replace(" ", "").isalpha() for text in summaries):  # Each core has a filter of its own.
        call.excuses.add("sensitive_summary")
    if state.reflections:
        call.doubt = "no document says how many reflections a day may have"
    if call.proceeds:
        state.reflections[call.reply["ticket"]] = Reflection(call.scope, call.environment, call.turn, call.now)
        tokens = {"maxTokens": LIMITS["reflection_tokens_max"]}
        compare_figures(state, call, call.reply.get("request", {}), tokens, "CORE-REFLECT-03")


def follow_reflection_cancel(state: State, call: Call) -> None:
    tickets.cancel(state, call, state.reflections)


def follow_reflection_result(state: State, call: Call) -> None:
    token = call.input["ticket"]
    ticket = state.reflections.get(token, Reflection("", "", "", call.now, "unknown"))
    if ticket.migrated or ticket.state != "open":
        # A result that is only called a duplicate has stored nothing, which the next look will confirm.
        is_harmless = call.is_duplicate and not ticket.migrated and ticket.state != "expired"
        cited = {"CORE-MIGRATE-04": ticket.migrated, "CORE-REFLECT-03": is_harmless or ticket.state == "expired"}
        requirement = next(filter(cited.get, cited), "CORE-REFLECT-02")
        call.bar(requirement, "reflection_expired", "the ticket is not open", survivable=is_harmless)
        call.excuses |= {"unsafe_or_oversized_lesson", "unknown_method"}
        return
    if call.now - ticket.given_at >= SURELY_RECENT_MS:
        call.doubt = "no document says how long a ticket lives"
    if call.input["result"]["instruction"] is None:
        call.bar("CORE-REFLECT-03", "abstained", "the model abstained")
    else:
        _store(state, call, ticket, token)
    if call.reply.get("ok") is True:
        state.advance(ticket, "settle")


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
    known = next(filter(proposal.states, state.lessons.values()), None)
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
    call.excuse_any_code()
    if call.proceeds:
        generations.append(state, call, lesson.id, token)
    state.blur(call, lesson.id)
    reopened = ("candidate",) if lesson.expired(call.now) else ()
    state.claims[lesson.id, "status"] = Claim("CORE-REFLECT-04", call, reopened)
    if reopened and call.reply.get("id", lesson.id) != lesson.id:  # A core may have dropped the expired row.
        state.lost = True
