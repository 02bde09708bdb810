"""Whether a stored document can be trusted.

This says by hand what `store.json` says as a schema, because loading a validator would double the time of a one-shot
call. It checks a column at a time, which keeps the loops out of Python. A lesson's wording never makes a store invalid.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from operator import itemgetter
from typing import Any

from mse_ref.base.js_json import utf8
from mse_ref.core import fields
from mse_ref.core.errors import MseError
from mse_ref.core.fields import Limits
from mse_ref.spec import Json, Spec

_LENGTH_LIMITS = {
    "lessons": "lessons_max",
    "receipts": "receipts_max",
    "events": "events_max",
    "sessions": "stored_sessions_max",
    "experiments": "experiments_max",
    "jobs": "stored_jobs_max",
    "spends": "stored_spends_max",
}
_ADDED_BY_SCHEMA_2 = ("experiments", "jobs", "spends")
_HEX = b"0123456789abcdef"


def check(document: Any, owner: str, spec: Spec) -> None:
    if not isinstance(document, dict) or not fields.is_integer(document.get("schema"), 1, 2):
        raise MseError("owner_or_schema_mismatch", "the file is not a store of schema 1 or 2")
    if document.get("owner") != owner:
        raise MseError("owner_or_schema_mismatch", "the store belongs to another adapterId or instanceId")
    _require(fields.is_integer(document.get("revision"), 0), "revision is not a count")
    _check_lengths(document, spec.limits)
    with _well_shaped():
        _check_lessons(document["lessons"], document["schema"], spec)
        _check_receipts(document["receipts"], spec.limits)
        _check_ledgers(document, spec.limits)


def check_lesson(row: Json, spec: Spec) -> None:
    with _well_shaped():
        _check_lessons([row], 2, spec)


def check_changes(document: Json, written: list[Json], spec: Spec) -> None:
    """Never write what the next call would refuse to read."""
    _check_lengths(document, spec.limits)
    if lessons := [row for row in written if "terms" in row]:
        _check_lessons(list({row["id"]: row for row in lessons}.values()), document["schema"], spec)


def is_ledger(ledger: Any, limits: Limits) -> bool:
    return (
        isinstance(ledger, dict)
        and fields.is_hash(ledger.get("id"))
        and fields.is_integer(ledger.get("bytes"), 0, limits["session_bytes_max"])
        and _are_lists([ledger.get("offered")], 0, limits["session_offers_max"])
        and _are(ledger["offered"], str)
    )


@contextmanager
def _well_shaped() -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise MseError("invalid_store", f"a row lacks {error}") from None
    except TypeError:
        raise MseError("invalid_store", "a row or one of its fields has the wrong type") from None


def _check_lengths(document: Json, limits: Limits) -> None:
    for name, limit in _LENGTH_LIMITS.items():
        optional = name == "sessions" or (document["schema"] == 1 and name in _ADDED_BY_SCHEMA_2)
        rows = document.get(name, [] if optional else None)
        _require(isinstance(rows, list) and len(rows) <= limits[limit], f"{name} is not a list within {limit}")


def _check_lessons(rows: list[Json], schema: int, spec: Spec) -> None:
    limits, machine = spec.limits, spec.machine("lesson")
    ids, terms, sessions = _column(rows, "id"), _column(rows, "terms"), _column(rows, "verifiedSessions")
    rings = _present(rows, "eventIds")
    _require(_are_lesson_ids(ids) and len(set(ids)) == len(ids), "a lesson id is malformed or repeated")
    _require(set(_column(rows, "kind")) <= {"correction", "method"}, "a lesson has an unknown kind")
    _require(set(_column(rows, "status")) <= machine.states.keys() - {machine.initial}, "a status is unknown")
    _require(_are(_column(rows, "instruction"), str), "an instruction is not text")
    _require(_are_lists(terms, limits["stored_terms_min"], limits["stored_terms_max"]), "a lesson has bad terms")
    _require(_are_lists(sessions, 0, limits["verified_sessions_max"]), "a lesson has bad verifiedSessions")
    _require(_are_lists(rings, 0, limits["lesson_events_max"]), "a lesson has bad eventIds")
    digests = [*chain(*terms, *sessions, *rings), *_column(rows, "scope")]
    digests += [turn for turn in _column(rows, "sourceTurn") if turn is not None]
    digests += _present(rows, "originEvent") + _present(rows, "generationEvent")
    if schema == 2:
        digests += _column(rows, "hypothesis") + _column(rows, "environment")
        _require(_are(_column(rows, "methodId"), str, type(None)), "a methodId is not text")
    _require(_are_hashes(digests), "a lesson has a malformed hash")
    _require(_are_counts(_column(rows, "version"), 1), "a lesson has a bad version")
    for counter in ("adopted", "verified", "failed", "inconclusive"):
        _require(_are_counts(_column(rows, counter)), f"a lesson has a bad {counter} count")
    _require(_are(_column(rows, "createdAt") + _column(rows, "expiresAt"), int, float), "a lesson has a bad time")
    _require(_are(_present(rows, "applicability") + _present(rows, "exclusions"), str), "a condition is not text")
    _require(_are_lists(links := _present(rows, "overrides"), 0, limits["lessons_max"]), "overrides is not a list")
    _require(_are([*chain(*links), *_present(rows, "projectKey")], str), "a lesson has a bad link or projectKey")
    for row in rows:
        generation = row.get("generation", 1)
        if type(generation) is not int or not 1 <= generation <= row["version"] + 1:
            _require(False, f"{row['id']} has a bad generation")
        if row.get("topicKey") is not None:
            is_slot = fields.is_topic_key(row["topicKey"], limits) and isinstance(row["value"], str)
            _require(is_slot, f"{row['id']} has a bad topicKey or value")
        if row["status"] == "validated" and schema == 2:
            _require(row["validation"]["decision"] == "accepted", f"{row['id']} has no accepted validation")


def _check_receipts(rows: list[Json], limits: Limits) -> None:
    selected, accepted, contexts = _column(rows, "selected"), _column(rows, "accepted"), _column(rows, "context")
    _require(_are(_column(rows, "id") + contexts, str), "a receipt has a bad id or context")
    _require(all(len(utf8(text)) <= limits["context_bytes_max"] for text in contexts), "a context is too large")
    _require(_are_lists(selected + accepted, 0, limits["lessons_per_turn_max"]), "a receipt has too many lessons")
    offers = list(chain(*selected))
    _require(_are_lesson_ids([*_column(offers, "id"), *chain(*accepted)]), "a receipt has a bad lesson id")
    _require(_are_counts(_column(offers, "version"), 1), "a receipt has a bad version")
    digests = _column(rows, "turn") + _present(rows, "scope") + _present(rows, "queryHash")
    _require(_are_hashes(digests), "a receipt has a malformed hash")
    _require(_are(_column(rows, "expiresAt"), int, float), "a receipt has a bad time")


def _check_ledgers(document: Json, limits: Limits) -> None:
    events, (experiments, jobs, spends) = document["events"], (document.get(name, []) for name in _ADDED_BY_SCHEMA_2)
    _require(_are_hashes(_column(events, "id") + _column(events, "fingerprint")), "an event has a malformed hash")
    times = _column(events, "at") + _column(spends, "at") + _column(jobs, "expiresAt")
    _require(_are(times, int, float), "an event, spend or job has a bad time")
    _require(set(_column(spends, "kind")) <= {"reflection", "evaluation"}, "a spend has an unknown kind")
    _require(_are_counts(_column(spends, "tokens") + _column(jobs, "tokens")), "a spend or job has bad tokens")
    _require(_are(experiments, dict), "an experiment is not an object")
    _require(all(is_ledger(row, limits) for row in document.get("sessions", ())), "a sessions entry is malformed")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise MseError("invalid_store", otherwise)


def _column(rows: list[Json], key: str) -> list[Any]:
    return list(map(itemgetter(key), rows))


def _present(rows: list[Json], key: str) -> list[Any]:
    return [row[key] for row in rows if key in row]


def _are(values: Iterable[object], *types: type) -> bool:
    return set(map(type, values)).issubset(types)


def _are_counts(values: list[Any], least: int = 0) -> bool:
    return _are(values, int) and min(values, default=least) >= least


def _are_lists(values: list[Any], shortest: int, longest: int) -> bool:
    return _are(values, list) and all(shortest <= length <= longest for length in set(map(len, values)))


def _are_hashes(values: list[Any], length: int = 64) -> bool:
    return set(map(len, values)) <= {length} and not utf8("".join(values)).translate(None, _HEX)


def _are_lesson_ids(values: list[Any]) -> bool:
    return {value[:7] for value in values} <= {"lesson_"} and _are_hashes([value[7:] for value in values], 24)
