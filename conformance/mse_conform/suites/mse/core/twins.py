"""Valid requests, and twins that differ in one field, from the request schemas: each bound at, below and above."""

from collections.abc import Iterator
from typing import Any

from mse_conform.runner.case import Case
from mse_conform.suites.mse.core.drafting import LOOKUPS
from mse_conform.suites.mse.core.model.admission import OPERATIONS
from mse_conform.suites.mse.core.model.call import SPEC
from mse_conform.suites.mse.core.shapes import cases_of, trials_of
from mse_ref.spec import Json

TEXT = "Keep the walnut beside the lantern, kettle and saddle"
PROMPT = "walnut lantern kettle saddle"
METHOD: Json = {"do": "record", "kind": "method", "instruction": TEXT}
CHECKER: list[Json] = [{"do": "record", "methodId": "preserve-null-v1"}, {"do": "evaluateRegistered"}]
RULE: Json = {"do": "record", "instruction": TEXT}
ASK: Json = {"do": "prepare", "prompt": PROMPT}
RESULT: Json = {"do": "reflectionResult", "result": {"instruction": TEXT}}
ROWS: Json = {"source": {"values": [None]}, "artifact": {"values": [None]}}
BUDGET = {"config": {"evaluationTokensPerDay": 100_000}}
_VALID: dict[str, tuple[list[Json], Json]] = {
    **{op: ([METHOD], {}) for op in LOOKUPS},
    "prepare": ([], {"prompt": PROMPT}),
    "accept": ([RULE, ASK], {}),
    "record": ([], {"instruction": TEXT, "topicKey": "shed.order", "value": "left"}),
    "resume": ([METHOD, {"do": "suspend"}], {}),
    "evaluateRegistered": (CHECKER[:1], {}),
    "checkArtifact": (CHECKER, ROWS),
    "importLesson": ([METHOD, {"do": "exportLesson"}], {}),
    "reflectionResult": ([{"do": "reflectionRequest"}], {"result": {"instruction": TEXT}}),
}
"""The steps that an operation needs first, and the fields that have no default."""
_SETUP = {"config": {"evaluationTokensPerDay": 2400}}
_LISTS = {"trials": trials_of, "cases": cases_of}


def twins(profile: str) -> Iterator[Case]:
    """Each limit is probed on one field, or at the thorough profile on every field that it bounds."""
    probed: set[str] = set()
    for op in ("config", *OPERATIONS):
        schema = SPEC.schemas.get(op if op == "config" else f"{op}.request")
        judged = {
            name: _resolved(part) for name, part in schema.get("properties", {}).items() if SPEC.codes_for(op, name)
        }
        # The kit gives the state root. Evidence of another type may be refused, or be taken as no evidence.
        judged = {name: part for name, part in judged.items() if name not in ("stateRoot", "evidence")}
        for name, part in judged.items():
            for keyword, limit in part.get("x-limits", {}).items():
                if limit not in probed or profile == "thorough":
                    values = [_sized(name, keyword, part[keyword] + step) for step in (1, 0, -1)]
                    ordered = values[::-1] if keyword.startswith("min") else values
                    yield _case(f"bounds/{limit}/{op}.{name}", op, [_twin(op, name, value) for value in ordered])
                probed.add(limit)
        missing = [_twin(op, name, ...) for name in schema.get("required", ()) if name in judged]
        wrong = [_twin(op, name, value) for name, part in judged.items() for value in _misfits(part, profile)]
        if profile == "quick" and op != "record":
            wrong = []
        if judged:
            yield _case(f"twins/{op}", op, [*missing, *wrong, _valid(op)])


def _case(name: str, op: str, steps: list[Json]) -> Case:
    prelude, setup = _VALID.get(op, ([], {}))[0], _SETUP if op == "evaluationRequest" else {}
    return Case(name, (*prelude, *steps), setup, needs=needs_of(op), shows=("CORE-WIRE-05",))


def needs_of(op: str) -> tuple[str, ...]:
    return tuple(filter(None, [SPEC.operation(op).get("needs")]))


def _valid(op: str) -> Json:
    return {"do": "status" if op == "config" else op, **_VALID.get(op, ([], {}))[1]}


def _twin(op: str, name: str, value: Any) -> Json:
    """An ellipsis leaves the field out."""
    if op == "config":
        return {**_valid(op), "edge": True, "config": {name: None if value is ... else value}}
    return {**_valid(op), "edge": True, **({"without": [name]} if value is ... else {"extra": {name: value}})}


def _resolved(part: Json) -> Json:
    if "$ref" not in part:
        return _resolved(part["anyOf"][0]) if "anyOf" in part else part
    file, _, pointer = part["$ref"].partition("#")
    target = SPEC.schemas.get(file.removesuffix(".json") or "common")
    return _resolved(target["$defs"][pointer.rpartition("/")[2]] if pointer else target)


def _sized(name: str, keyword: str, size: int) -> Any:
    if keyword.endswith("Items"):
        return _LISTS[name]({"pairs": size})
    if keyword.endswith("Length"):
        start = f"{TEXT} " if name in ("instruction", "prompt", "taskSummary", "resultSummary") else ""
        return start.ljust(size, "a")
    return size


def _misfits(part: Json, profile: str) -> list[Any]:
    """A value of another type and, where the schema has them, values of the right type that it rules out."""
    own = [value for value in part.get("x-invalid", ()) if value is not None]
    own += [part["minimum"] - 1] if "minimum" in part and "minimum" not in part.get("x-limits", {}) else []
    own += ["unheard-of"] if "enum" in part or "const" in part else []
    other_type = "text" if part.get("type") == "boolean" else True
    return [*own, other_type] if profile == "thorough" else [*own, other_type][:1]
