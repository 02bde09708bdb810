"""The engine's own reading of the schemas is that of a full validator."""

import copy
import json
from pathlib import Path
from random import Random

import pytest

from mse_ref.core.validator import BOUNDS, fault_in
from mse_ref.spec import load
from mse_ref.spec.utf16 import one_character_per_unit

SPEC = load("mse")
STORE = json.loads((Path(__file__).parent / "samples/schema2/lessons-v1.json").read_bytes())
SAMPLES = {
    f"{name}#/properties/{field}": SPEC.schema(name).get("examples", [{}])[0].get(field)
    for name in ("config", *(f"{op}.request" for op in SPEC.operations() if "like" not in SPEC.operation(op)))
    for field in SPEC.schema(name).get("properties", ())
}
SAMPLES |= {"store.readable": STORE, "store.readable#/$defs/schema2": STORE}
SAMPLES |= {"ledger#/$defs/entry": SPEC.schema("ledger")["examples"][0]}
SAMPLES |= {f"common#/$defs/{name}": None for name in ("trustedEvidence", "bookableChecks", "runResult")}
SAMPLES |= {f"store.readable#/$defs/{name}": {} for name in ("validatedLesson", "slotHolder")}
ODD = [
    None,
    True,
    0,
    1,
    1.0,
    -1,
    1.5,
    129,
    "",
    "a",
    "a\n",
    "发票",
    "😀" * 257,
    "0" * 64,
    [],
    ["a", "a"],
    [{}],
    {},
    {"a": 1},
]
OTHERS = {"type", "enum", "const", "required", "properties", "items", "additionalProperties"}
NOTES = {"$schema", "$defs", "description", "examples", "x-invalid", "x-limits"}


def nodes(file, schema):
    yield schema
    if "$ref" in schema:
        name, _, pointer = schema["$ref"].partition("#")
        target = SPEC.schema(file := name.removesuffix(".json") or file)
        for key in pointer.split("/")[1:]:
            target = target[key]
        yield from nodes(file, target)
    for part in (
        *schema.get("properties", {}).values(),
        *schema.get("anyOf", ()),
        *filter(None, [schema.get("items")]),
    ):
        yield from nodes(file, part)


def spoilt(value, random):
    if not (value and isinstance(value, dict | list)) or random.random() < 0.05:
        return random.choice(ODD)
    value = copy.copy(value)
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = spoilt(value[key], random)
    if random.random() < 0.1:
        del value[key]
    return value


def test_the_schemas_ask_nothing_that_the_engine_would_overlook():
    for node in (node for name in SAMPLES for node in nodes("", {"$ref": name})):
        assert node.keys() - NOTES <= BOUNDS.keys() | OTHERS or node.keys() - NOTES in ({"$ref"}, {"anyOf"}), node
        assert node.get("additionalProperties", False) is False and node.get("not", {}).keys() <= {"pattern"}, node
        assert not any(isinstance(value, bool) for value in node.get("enum", [node.get("const")])), node


def test_the_two_validators_agree():
    random = Random(0)
    for name, sample in SAMPLES.items():
        for value in (sample, *ODD, *(spoilt(sample, random) for _ in range(20 * len(str(sample)) // 100))):
            valid = SPEC.schemas.is_valid(name, one_character_per_unit(value))
            assert (fault_in(SPEC, name, value) is None) == valid, (name, value)


@pytest.mark.parametrize("op", SPEC.operations())
def test_each_operation_has_its_schemas(op):
    name = SPEC.operation(op).get("like", op)
    assert {f"{name}.request", f"{name}.reply"} <= set(SPEC.schemas.names())
    assert SPEC.operation(op).get("refuses", {}).keys() <= SPEC.schema(f"{name}.request").get("properties", {}).keys()
