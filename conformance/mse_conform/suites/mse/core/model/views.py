"""The calls that show the store. Here the model's expectations meet the subject's lessons."""

from collections import Counter

from mse_conform.suites.mse.core.model import wording
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC, Call, is_usual
from mse_conform.suites.mse.core.model.governance import look_up
from mse_conform.suites.mse.core.model.learning import Proposal, create
from mse_conform.suites.mse.core.model.naming import environment_of, quoted, scope_of, turn_of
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
    scope, rows = scope_of(call.config, call.input), call.reply["lessons"]
    cause = state.cause or Claim("CORE-STORE-01", call)
    before = len(state.sightings)
    _adopt_unnamed(state, scope, rows)
    for row in rows:
        known = state.lessons.get(row["id"])
        if known is None:
            requirement = "CORE-STORE-05" if row["id"] in state.evicted else cause.requirement or "CORE-STORE-01"
            state.insist(
                requirement,
                False,
                cause.call,
                f"afterwards list shows the unexpected lesson {quoted(row['instruction'])}",
            )
        elif known.scope != scope:
            requirement = "CORE-REFLECT-01" if cause.call.derived.get("reflected") == known.id else "CORE-SCOPE-02"
            state.insist(requirement, False, cause.call, f"afterwards list shows {known.label} in another scope")
        else:
            state.see(call, known.id, row)
            _compare_with_last_time(state, cause.call, row)
    if any(lesson.scope != scope for lesson in state.lessons.values()):
        state.note("CORE-SCOPE-02", True, call, "")
    _compare_selection(state, call, cause, scope)
    if cause.requirement and all(seen.held for _, seen in state.sightings[before:]):
        state.note(cause.requirement, True, cause.call, "")
    state.lost |= state.fading


def _adopt_unnamed(state: State, scope: str, rows: list[Json]) -> None:
    call = state.unnamed
    if call is None or scope_of(call.config, call.input) != scope:
        return
    state.unnamed = None
    for row in [row for row in rows if row["id"] not in state.lessons][:1]:
        fields = {"sourceTurn": turn_of(call.input)}
        proposal = Proposal("", "", scope, "correction", "", environment_of(call.input), fields=fields)
        create(state, call, proposal, "CORE-GOVERN-06", row)
        state.stated[scope, call.input["prompt"]] = row["id"]


def _compare_with_last_time(state: State, cause: Call, row: Json) -> None:
    last, label = state.shown.get(row["id"]), state.lessons[row["id"]].label
    state.shown[row["id"]] = {**(last or {}), **row}
    if last and last["status"] not in (row["status"], "tested"):
        told = f"{label} went from {last['status']} to {row['status']}, and its version is {row['version']}"
        state.note("CORE-GOVERN-05", row["version"] > last["version"], cause, told)
    if last and last.get("historyComplete") is False:
        state.note(
            "CORE-GEN-07", not row.get("historyComplete"), cause, f"afterwards {label} has historyComplete again"
        )


def _compare_selection(state: State, call: Call, cause: Claim, scope: str) -> None:
    shown, limit = [row["id"] for row in call.reply["lessons"]], call.input.get("limit", LIMITS["list_limit_default"])
    rows = [
        each
        for each in state.lessons.values()
        if each.scope == scope and (call.input.get("status") or each.status) == each.status
    ]
    if len(rows) <= min(limit, LIMITS["list_limit_default"]) and "status" not in call.input:
        for lesson in (each for each in rows if each.id not in shown):
            dead = lesson.status == "suspended" or lesson.expired(call.now)
            claim = state.claims.get((lesson.id, "status"), cause)
            requirement = (
                claim.requirement
                if claim.requirement in ("CORE-MIGRATE-03", "CORE-PACKET-03")
                else cause.requirement or "CORE-STORE-01"
            )
            state.insist(
                "CORE-VIEW-03" if dead else requirement, False, cause.call, f"afterwards list lacks {lesson.label}"
            )
    if not state.lost and not any(map(state.unsure, state.lessons)):
        wanted = [each.id for each in rows[-limit:]]
        state.note(
            "CORE-VIEW-03",
            shown == wanted,
            call,
            f"list does not show the last {len(wanted)} lessons, oldest first",
        )


def follow_status(state: State, call: Call) -> None:
    if not call.proceeds or state.unnamed:
        return
    lessons, reply = state.lessons.values(), call.reply
    for name in (*_COUNTERS, "status"):
        pending = [claim for (_, field), claim in state.claims.items() if field == name]
        told = (
            {key: count for key, count in reply.get("counts", {}).items() if count}
            if name == "status"
            else reply.get(name)
        )
        wanted = (
            dict(Counter(each.status for each in lessons))
            if name == "status"
            else sum(getattr(e, name) for e in lessons)
        )
        if all(claim.requirement for claim in pending) and ("counts" if name == "status" else name) in reply:
            blamed = next(
                (claim for claim in pending if claim.requirement and is_usual(claim.requirement)),
                pending[-1] if pending else None,
            )
            requirement = blamed.requirement if blamed and blamed.requirement and told != wanted else "CORE-VIEW-03"
            held = state.note(
                requirement, told == wanted, call, f"{name} adds up to {quoted(told)}, not {quoted(wanted)}"
            )
            state.lost |= bool(pending) and not held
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
        state.note(
            "CORE-CHECK-05",
            told == bases,
            call,
            f"history gives the basis {quoted(sorted(told))}, not {quoted(sorted(bases))}",
        )


def follow_diagnose(state: State, call: Call) -> None:
    ledger = ledger_of(state, call)
    if not SPEC.schemas.is_valid("common#/$defs/prompt", call.input.get("prompt", "")):
        call.excuses.add("invalid_input")  # The public core ignores what is not text, and bounds no text.
    if not call.proceeds:
        return
    sure = not state.unnamed and not any(map(state.unsure, state.lessons))
    scope, environment = scope_of(call.config, call.input), environment_of(call.input)
    counts = Counter(standing_of(lesson, call, scope, environment, "none") for lesson in state.lessons.values())
    library = call.reply.get("library", {})
    if sure:
        compare_figures(state, call, library, {"total": len(state.lessons), "otherScope": counts[Standing.OTHER_SCOPE]})
    if sure and counts[Standing.OTHER_ENVIRONMENT] and not (counts[Standing.SUSPENDED] or counts[Standing.EXPIRED]):
        wanted = {
            "otherEnvironment": counts[Standing.OTHER_ENVIRONMENT],
            "methodsUnvalidated": counts[Standing.UNVALIDATED],
        }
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
