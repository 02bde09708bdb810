"""Whether a stored document can be trusted: store.readable.json, and the few rules that a schema cannot state."""

from typing import Any

from mse_ref.base.js_json import utf8
from mse_ref.core.errors import MseError
from mse_ref.core.validator import fault_in, is_integer
from mse_ref.spec import Json, Spec


def check(document: Any, owner: str, spec: Spec) -> None:
    if not isinstance(document, dict) or not is_integer(document.get("schema"), 1, 2):
        raise MseError("owner_or_schema_mismatch", "the file is not a store of schema 1 or 2")
    if document.get("owner") != owner:
        raise MseError("owner_or_schema_mismatch", "the store belongs to another adapterId or instanceId")
    _require_schema(spec, "", "store", document)
    if document["schema"] == 2:
        _require_schema(spec, "/$defs/schema2", "store", document)
    _check_lessons(document["lessons"], document["schema"], spec)
    sizes = (len(utf8(receipt["context"])) for receipt in document["receipts"])
    _require(max(sizes, default=0) <= spec.limits["context_bytes_max"], "a receipt's context is too large")


def check_lesson(row: Json, spec: Spec) -> None:
    _check_new_lessons([row], spec)


def check_changes(document: Json, written: list[Json], spec: Spec) -> None:
    """Never write what the next call would refuse to read."""
    for name, part in spec.schema("store.readable")["properties"].items():
        _require("maxItems" not in part or len(document[name]) <= part["maxItems"], f"there are too many {name}")
    if lessons := {row["id"]: row for row in written if "terms" in row}:
        _check_new_lessons(list(lessons.values()), spec)


def _check_new_lessons(rows: list[Json], spec: Spec) -> None:
    for part in ("lesson", "schema2Lesson"):
        _require_schema(spec, f"/$defs/{part}", "lesson", *rows)
    _check_lessons(rows, 2, spec)


def _check_lessons(rows: list[Json], schema: int, spec: Spec) -> None:
    _require(len({row["id"] for row in rows}) == len(rows), "a lesson id is repeated")
    _require(all(row.get("generation", 1) <= row["version"] + 1 for row in rows), "a generation outruns its version")
    _require_schema(spec, "/$defs/slotHolder", "lesson", *(row for row in rows if row.get("topicKey")))
    if schema == 2:
        _require_schema(
            spec, "/$defs/validatedLesson", "lesson", *(row for row in rows if row["status"] == "validated")
        )


def _require_schema(spec: Spec, pointer: str, name: str, *values: Json) -> None:
    if fault := fault_in(spec, f"store.readable#{pointer}", *values):
        raise MseError("invalid_store", f"{name}{fault.location} {fault.cause}")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise MseError("invalid_store", otherwise)
