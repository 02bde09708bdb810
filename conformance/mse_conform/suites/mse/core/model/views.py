"""The calls that show the store. Here the model's expectations meet the subject's lessons."""

from collections import Counter

from mse_conform.suites.mse.core.model import wording
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC, Call, is_usual
from mse_conform.suites.mse.core.model.governance import look_up
from mse_conform.suites.mse.core.model.learning import captured, create
from mse_conform.suites.mse.core.model.naming import quoted
from mse_conform.suites.mse.core.model.recall import (
    Recall,
    Standing,
    compare_counters,
    compare_figures,
    ledger_of,
    prospects_of,
    standing_of,
)
from mse_conform.suites.mse.core.model.reflection import todays_reflections
from mse_conform.suites.mse.core.model.state import Claim, State
from mse_conform.suites.mse.core.model.tickets import todays_jobs
from mse_ref.spec import Json

_COUNTERS = ("adopted", "verified", "failed", "inconclusive")


def follow_list(state: State, call: Call) -> None:
    if not call.proceeds:
        return
    cause = state.cause or Claim("CORE-STORE-01", call)
    blamed, before = cause.requirement or "CORE-STORE-01", len(state.sightings)
    _adopt_unnamed(state, call)
    for row in call.reply["lessons"]:
        known = state.lessons.get(row["id"])
        if known is None:
            told = f"afterwards list shows the unexpected lesson {quoted(row['instruction'])}"
            state.insist("CORE-STORE-05" if row["id"] in state.evicted else blamed, False, cause.call, told)
        elif known.scope != call.scope:
            requirement = "CORE-REFLECT-01" if cause.call.derived.get("reflected") == known.id else "CORE-SCOPE-02"
            state.insist(requirement, False, cause.call, f"afterwards list shows {known.label} in another scope")
        else:
            state.see(call, known.id, row)
            _compare_with_last_time(state, cause.call, row)
    if any(lesson.scope != call.scope for lesson in state.lessons.values()):
        state.note("CORE-SCOPE-02", True, call, "")
    _compare_selection(state, call, cause.call, blamed)
    if all(seen.held for _, seen in state.sightings[before:]):
        state.note(blamed, True, cause.call, "")
    state.lost |= state.fading


def _adopt_unnamed(state: State, look: Call) -> None:
    call = state.unnamed
    if call is None or call.scope != look.scope:
        return
    state.unnamed = None
    for row in [row for row in look.reply["lessons"] if row["id"] not in state.lessons][:1]:
        create(state, call, captured(call, ""), "CORE-GOVERN-06", row)
        state.stated[call.scope, call.input["prompt"]] = row["id"]


def _compare_with_last_time(state: State, cause: Call, row: Json) -> None:
    last, label = state.shown.get(row["id"], {}), state.lessons[row["id"]].label
    state.shown[row["id"]] = last | row
    if last.get("status") not in (None, row["status"], "tested"):
        told = f"{label} went from {last['status']} to {row['status']}, and its version is {row['version']}"
        state.note("CORE-GOVERN-05", row["version"] > last["version"], cause, told)
    if last.get("historyComplete") is False:
        told = f"afterwards {label} has historyComplete again"
        state.note("CORE-GEN-07", not row.get("historyComplete"), cause, told)


def _compare_selection(state: State, call: Call, cause: Call, blamed: str) -> None:
    shown, limit = [row["id"] for row in call.reply["lessons"]], call.input.get("limit", LIMITS["list_limit_default"])
    rows = [each for each in state.lessons.values() if each.scope == call.scope]
    if "status" in call.input:
        rows = [each for each in rows if (call.input["status"] or each.status) == each.status]
    elif len(rows) <= min(limit, LIMITS["list_limit_default"]):
        for lesson in (each for each in rows if each.id not in shown):
            own = state.claims.get((lesson.id, "status"), Claim(None, call)).requirement
            requirement = own if own in ("CORE-MIGRATE-03", "CORE-PACKET-03") else blamed
            told = f"afterwards list lacks {lesson.label}"
            state.insist(requirement if lesson.active(call.now) else "CORE-VIEW-03", False, cause, told)
    if not state.lost and not any(map(state.unsure, state.lessons)):
        wanted = [each.id for each in rows[-limit:]]
        told = f"list does not show the last {len(wanted)} lessons, oldest first"
        state.note("CORE-VIEW-03", shown == wanted, call, told)


def _compare_total(state: State, call: Call, name: str, told: object, wanted: object) -> None:
    """A total over all lessons answers for the claims on that field which no look has settled."""
    cited = [claim.requirement for (_, field), claim in state.claims.items() if field == name]
    if None not in cited:
        suspects = [*filter(is_usual, cited), *cited[-1:]] if told != wanted else []
        said = f"{name} adds up to {quoted(told)}, not {quoted(wanted)}"
        state.note(next(filter(None, suspects), "CORE-VIEW-03"), told == wanted, call, said)
        state.lost |= bool(suspects)


def follow_status(state: State, call: Call) -> None:
    if not call.proceeds or state.unnamed:
        return
    lessons, reply = state.lessons.values(), call.reply
    for name in filter(reply.__contains__, _COUNTERS):
        _compare_total(state, call, name, reply[name], sum(getattr(each, name) for each in lessons))
    if "counts" in reply:
        counts = {key: count for key, count in reply["counts"].items() if count}
        _compare_total(state, call, "status", counts, dict(Counter(each.status for each in lessons)))
    figures = {
        "schema": state.schema,
        "migrationRequired": state.schema == 1,
        "lessons": len(lessons),
        "budgetBytes": call.setting("maxContextBytes", "context_bytes_default"),
        "sessionBudgetBytes": LIMITS["session_bytes_max"],
        "maxLessons": call.setting("maxLessons", "lessons_per_turn_max"),
        "evaluationTokensPerDay": call.setting("evaluationTokensPerDay", "evaluation_tokens_per_day_default"),
        "evaluationTokensReserved24h": sum(job.tokens for job in todays_jobs(state, call.now)),
    }
    if state.schema == 2:
        figures["reflectionsLast24h"] = len(todays_reflections(state, call.now))
    compare_figures(state, call, reply, figures)


def follow_history(state: State, call: Call) -> None:
    if not (lesson := look_up(state, call)) or not call.proceeds:
        return
    wanted = [each for each in state.experiments[-LIMITS["experiments_max"] :] if each.lesson == lesson.id]
    wanted, shown = wanted[-LIMITS["history_experiments_max"] :], call.reply["experiments"]
    decisions = {"decisions": [each.decision for each in wanted]}
    compare_figures(state, call, {"decisions": [each["decision"] for each in shown]}, decisions)
    if bases := {each.basis for each in wanted if each.basis}:
        told = {str(each["basis"]) for each in shown if "basis" in each}
        said = f"history gives the basis {quoted(sorted(told))}, not {quoted(sorted(bases))}"
        state.note("CORE-CHECK-05", told == bases, call, said)


def follow_diagnose(state: State, call: Call) -> None:
    ledger = ledger_of(state, call)
    if not SPEC.schemas.is_valid("common#/$defs/prompt", call.input.get("prompt", "")):
        call.excuses.add("invalid_input")  # The public core ignores what is not text, and bounds no text.
    if not call.proceeds:
        return
    library, counts = call.reply.get("library", {}), Counter(standing_of(each, call) for each in state.lessons.values())
    if sure := state.sure:
        compare_figures(state, call, library, {"total": len(state.lessons), "otherScope": counts[Standing.OTHER_SCOPE]})
    is_tidy = counts[Standing.SUSPENDED] == counts[Standing.EXPIRED] == 0
    if sure and is_tidy and (foreign := counts[Standing.OTHER_ENVIRONMENT]):
        wanted = {"otherEnvironment": foreign, "methodsUnvalidated": counts[Standing.UNVALIDATED]}
        compare_figures(state, call, library, wanted, "CORE-ENV-03")
    if isinstance(session := call.reply.get("session"), dict):
        compare_figures(state, call, session, {"bytes": ledger.spent, "offered": len(ledger.offers)})
    if "prompt" in call.input and (prompted := call.reply.get("prompted")):
        prospects = prospects_of(state, call, ledger, prompted.get("wouldInjectLessons", []))
        call.derived["recall"] = recall = Recall(call, prompted["reason"], prospects, ledger, 0, sure, learning=False)
        compare_counters(state, recall, prompted)
        if isinstance(topics := prompted.get("queryTopics"), list):
            most = LIMITS["diagnose_topics_max"]
            right = min(len(wording.nouns_in(call.input["prompt"])), most) <= len(topics) <= most
            state.note("CORE-VIEW-03", right, call, f"it names {len(topics)} topics, and has room for {most}")
