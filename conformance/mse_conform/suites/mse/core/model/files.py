"""The state that files written by the kit stand for, and migration."""

import json
from dataclasses import replace
from typing import Any

from mse_conform.suites.mse.core.model.call import LIMITS, SPEC, Call
from mse_conform.suites.mse.core.model.naming import LOCK_FILE, STORE_FILE, backup_file, digest, digest_json
from mse_conform.suites.mse.core.model.records import Experiment, Job, Ledger, Lesson, Receipt, Reflection
from mse_conform.suites.mse.core.model.state import State
from mse_ref.spec import Json

_ORDINARY_STORE_CHARACTERS = 8192


def read_files(state: State, files: dict[str, str], now: int) -> None:
    state.files |= files
    for name, text in files.items():
        if name == STORE_FILE:
            _read_store(state, text, now)
        elif name.startswith(f"{STORE_FILE}/"):
            state.fault = ("state_unavailable",)
        elif name == LOCK_FILE:
            # Whether its holder lives, or how old it is, cannot be told from the text.
            state.lock = "live" if isinstance(_parsed(text), dict) else "empty"
    for name, text in files.items():
        if name.startswith("sessions/"):
            state.ledgers[name.removeprefix("sessions/").removesuffix(".json")] = _ledger_file(text)


def follow_migrate(state: State, call: Call) -> None:
    if state.schema == 2:
        return
    if state.files.get(backup_file(state.revision), state.files[STORE_FILE]) != state.files[STORE_FILE]:
        call.bar("CORE-STORE-03", "backup_conflict", "a different backup has the name")
    if not call.proceeds:
        return
    state.schema = 2
    call.derived["backup"] = (backup_file(state.revision), digest(state.files[STORE_FILE]))
    call.derived["backed_up"] = backup_file(state.revision) in state.files
    for lesson in state.lessons.values():
        status = state.step("lesson", lesson.status, "migrate") or lesson.status
        state.change("CORE-MIGRATE-03", call, lesson.id, status=status)
        state.claim("CORE-MIGRATE-03", call, lesson.id, "instruction", "adopted", "verified", "failed", "inconclusive")
    voided: list[Receipt | Reflection] = [*state.receipts.values(), *state.reflections.values()]
    for each in voided:
        each.migrated = True
    state.survive("migration", *state.ledgers)


def _read_store(state: State, text: str, now: int) -> None:
    store = _parsed(text)
    if len(text.encode()) > LIMITS["store_bytes_max"]:
        state.fault = ("state_unavailable",)
    elif isinstance(store, dict) and store.get("schema") not in (1, 2):
        state.fault = ("owner_or_schema_mismatch",)
    else:
        state.fault = () if SPEC.schemas.is_valid("store", store) else ("invalid_store",)
    # Stepping in over a store that is in use would leave ledgers and claims that belong to the old one.
    state.lost |= bool(state.lessons) and not state.fault
    if state.fault:
        return
    state.crowded = len(text) > _ORDINARY_STORE_CHARACTERS
    state.owner, state.schema, state.revision = store["owner"], store["schema"], store["revision"]
    state.lessons = {row["id"]: _lesson(row) for row in store["lessons"]}
    state.shown = {row["id"]: {"historyComplete": False, **row} for row in store["lessons"]}
    if any(row["status"] == "tested" for row in store["lessons"]):
        state.step("lesson", "new", "read_schema1")
    state.ledgers |= {entry["id"]: _ledger(entry) for entry in store.get("sessions", ())}
    state.experiments = [Experiment(row["lessonId"], row["decision"]) for row in store.get("experiments", ())]
    for row in store["receipts"]:
        versions = {offer["id"]: offer["version"] for offer in row["selected"]}
        state.receipts[row["id"]] = Receipt(row["turn"], "", row["scope"], "", "", versions, now, row["expiresAt"])
    for row in store.get("jobs", ()):
        state.jobs[row["ticket"]] = Job(row["lessonId"], row["version"], "", 0, now)
    for place, spend in enumerate(store.get("spends", ())):
        if spend["kind"] == "reflection":
            state.reflections[f"spend {place}"] = Reflection("", "", "", spend["at"], "settled")
    for row in store["events"]:
        if row.get("reflection"):
            status = "settled" if row.get("settled") else "open"
            state.reflections[row["ticket"]] = Reflection(row["scope"], digest("default"), "", row["at"], status)


def _lesson(row: Json) -> Lesson:
    environment = row.get("environment", digest("default"))
    counters = {name: row[name] for name in ("version", "adopted", "verified", "failed", "inconclusive")}
    return Lesson(
        **{key: row[key] for key in ("id", "scope", "kind", "instruction", "status")},
        environment=environment,
        created_at=row["createdAt"],
        expires_at=row["expiresAt"],
        generation=row.get("generation", 0),
        method_id=row.get("methodId"),
        conditions=(row.get("applicability", ""), row.get("exclusions", "")),
        hypothesis=row.get("hypothesis", digest_json([row["instruction"], environment])),
        replaces=row.get("replaces"),
        suspension=row.get("suspensionReason"),
        passed_gate=bool(row.get("validation")),
        events=tuple(row.get("eventIds", ())),
        history_complete=row.get("historyComplete", False),
        **counters,
    )


def _ledger_file(text: str) -> Ledger:
    entry = _parsed(text)
    if entry is None:
        return Ledger(fault=("session_state_unavailable",))
    if not SPEC.schemas.is_valid("ledger", entry):
        return Ledger(fault=("invalid_session_state",))
    return replace(_ledger(entry), oversized=len(text.encode()) > LIMITS["session_file_bytes_max"])


def _ledger(entry: Json) -> Ledger:
    return Ledger(entry["bytes"], dict.fromkeys(entry["offered"], ""))


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
