"""What stands against a request before its operation is considered: its form, and the state of the store."""

import json
import re
from collections.abc import Iterator
from typing import Any

from mse_conform.suites.mse.core.model.call import LIMITS, SPEC, Call
from mse_conform.suites.mse.core.model.naming import owner_of
from mse_conform.suites.mse.core.model.state import State
from mse_ref.spec import Json

OPERATIONS, LIBRARY = SPEC.operations(via="request"), SPEC.operations(via="library")
READS = SPEC.operations(changes="nothing")
_NULLABLE = SPEC.data("operations")["nullable"]
_IN_CODE_POINTS = ("instruction", "applicability", "exclusions", "value")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_ORDINARY_UNITS = 120


def in_units(value: Any) -> Any:
    """The value with each character beyond U+FFFF doubled, so that a schema counts UTF-16 units."""
    return _ASTRAL.sub("éé", value) if isinstance(value, str) else value


def well_formed(call: Call) -> bool:
    if call.op not in (*OPERATIONS, *LIBRARY) or call.size > LIMITS["request_bytes_max"]:
        call.bar("CORE-WIRE-09", "invalid_request", "the envelope is unusable")
        return False
    op = SPEC.operation(call.op).get("like", call.op)
    for part, schema, fields in (("config", "config", call.config), (op, f"{op}.request", call.input)):
        for name in _faulty(schema, fields):
            if codes := tuple(SPEC.codes_for(part, name)):
                call.bar("CORE-WIRE-05", codes, f"{name} is {'malformed' if name in fields else 'missing'}")
    root = str(call.config.get("stateRoot", "/"))
    if not root.startswith("/"):
        call.bar("CORE-WIRE-05", "invalid_state_root", "stateRoot is relative")
    long = [name for name, value in call.input.items() if isinstance(value, str) and len(value) > _ORDINARY_UNITS]
    if call.facts.get("edge") or long:
        call.doubt = "no document says how far this input may go"
    return not call.obstacles


def drop_nulls(call: Call) -> None:
    given = call.input
    call.input = _without_nulls(given)
    if isinstance(result := given.get("result"), dict):
        call.input["result"] = _without_nulls(result)
    if call.input != given:
        call.doubt = "no document says that a field may be null"


def _without_nulls(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None or name not in _NULLABLE}


def read_envelope(call: Call, text: str) -> None:
    """Fill the call in from a request that was sent as text."""
    try:
        request = json.loads(text)
    except (ValueError, RecursionError):
        return
    call.size = len(text.encode())
    usable = isinstance(request, dict) and isinstance(request.get("config"), dict) and request.get("op") in OPERATIONS
    if usable and isinstance(request.get("input") or {}, dict):
        call.op, call.config, call.input = request["op"], request["config"], request.get("input") or {}
        if _depth(request) > LIMITS["request_depth_max"]:  # The public core has no such bound.
            call.excuses.add("invalid_request")


def store_opens(state: State, call: Call) -> bool:
    if state.lock == "live" and call.op not in READS:
        call.bar("CORE-STORE-03", "lock_busy", "a live process holds the lock")
    if state.fault:
        call.bar("CORE-STORE-03", state.fault, "the store cannot be used")
    elif state.owner not in (None, owner_of(call.config)):
        call.foreign = True
        call.bar("CORE-STORE-03", "owner_or_schema_mismatch", "the store has another owner", survivable=True)
    elif state.schema == 1 and call.op not in ("status", "migrate"):
        requirement = "CORE-MIGRATE-01" if call.op == "prepare" else "CORE-STORE-03"
        call.bar(requirement, "migration_required", "the store has schema 1")
    return not call.obstacles


def _faulty(name: str, fields: Json) -> Iterator[str]:
    schemas = SPEC.schemas
    counted = {key: value if key in _IN_CODE_POINTS else in_units(value) for key, value in fields.items()}
    if name == "config":
        counted.setdefault("stateRoot", "/")
    if schemas.is_valid(name, counted):
        return
    schema = schemas.get(name)
    needed = [*schema.get("required", ())]
    needed += [other for key in fields for other in schema.get("dependentRequired", {}).get(key, ())]
    choices = [choice["required"][0] for choice in schema.get("anyOf", ())]
    needed += choices[:1] if fields.keys().isdisjoint(choices) else []
    yield from (key for key in needed if key not in counted)
    known = (key for key in schema.get("properties", ()) if key in counted)
    yield from (key for key in known if not schemas.is_valid(f"{name}#/properties/{key}", counted[key]))


def _depth(value: Any) -> int:
    level, depth = [value], 0
    while level := [node for node in level if isinstance(node, dict | list)]:
        level = [child for node in level for child in (node.values() if isinstance(node, dict) else node)]
        depth += 1
    return depth
