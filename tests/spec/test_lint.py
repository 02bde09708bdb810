"""Every spec file fits its schema, and everything that it names exists."""

from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from mse_ref.spec import load, spec_root, strict_yaml

ROOT = Path(spec_root())
PROTOCOLS = sorted(folder.name for folder in ROOT.iterdir() if folder.is_dir())
MACHINES = [(protocol, name) for protocol in PROTOCOLS for name in load(protocol).names("machines")]
SCHEMAS = [(protocol, name) for protocol in PROTOCOLS for name in load(protocol).schemas.names()]


def schema_of(file):
    """Shared kinds of file have their schema in meta; any other NAME.yaml has `spec.NAME` in its own protocol."""
    protocol, *rest = file.relative_to(ROOT).with_suffix("").parts
    if protocol == "hosts":
        return protocol, "spec.profile"
    shared = {
        "requirements": "requirements",
        "stories": "stories",
        "machines": "machine",
        "limits": "limits",
        "codes": "codes",
    }
    return ("meta", shared[rest[0]]) if rest[0] in shared else (protocol, ".".join(["spec", *rest]))


def nodes(value, pointer=""):
    if isinstance(value, dict):
        yield pointer, value
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(child, dict | list) and key not in ("examples", "x-invalid"):
            yield from nodes(child, f"{pointer}/{key}")


@pytest.mark.parametrize("file", sorted(ROOT.rglob("*.yaml")), ids=lambda file: str(file.relative_to(ROOT)))
def test_yaml_fits_its_schema(file):
    protocol, name = schema_of(file)
    assert load(protocol).schemas.problems(name, strict_yaml.read(file).value) == []


@pytest.mark.parametrize(("protocol", "name"), MACHINES)
def test_machine_is_closed_and_every_state_reachable(protocol, name):
    machine = load(protocol).machine(name)
    guards = load(protocol).data(f"machines/{name}").get("guards", {})
    assert {row.guard for row in machine.transitions} - {None} == set(guards)
    assert len({(row.source, row.event, row.guard) for row in machine.transitions}) == len(machine.transitions)
    assert {row.source for row in machine.transitions} | machine.final <= set(machine.states)
    reached = {machine.initial}
    while more := {row.target for row in machine.transitions if row.source in reached} - reached:
        reached |= more
    assert reached == set(machine.states)
    assert {state for state in machine.states if not machine.leaving(state)} <= machine.final


@pytest.mark.parametrize(("protocol", "name"), SCHEMAS)
def test_schema_is_sound_and_both_validators_agree_on_its_examples(protocol, name):
    schemas = load(protocol).schemas
    Draft202012Validator.check_schema(schemas.get(name))
    for pointer, node in nodes(schemas.get(name)):
        if isinstance(node.get("$ref"), str):
            file, _, part = node["$ref"].partition("#")
            target = schemas.get(file.removesuffix(".json") or name)
            assert part in dict(nodes(target)), f"{node['$ref']} does not resolve"
        for keyword, valid in (("examples", True), ("x-invalid", False)):
            for example in node[keyword] if isinstance(node.get(keyword), list) else []:
                part = f"{name}#{pointer}"
                assert schemas.is_valid(part, example) is valid, (part, example)
                assert (schemas.explain(part, example) == []) is valid, (part, example)


def test_requirement_ids_are_unique_and_need_declared_capabilities():
    seen = set()
    for spec in map(load, PROTOCOLS):
        for role in spec.names("requirements"):
            file = spec.data(f"requirements/{role}")
            for row in file["requirements"]:
                assert row["id"] not in seen
                assert set(row.get("needs", ())) <= set(file.get("capabilities", ())), row["id"]
                seen.add(row["id"])
