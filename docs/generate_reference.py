"""Write docs/reference/ from the specs.

usage: python docs/generate_reference.py
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from mse_conform.mutants.registry import mutants_of
from mse_conform.suites import suite_for
from mse_ref.spec import Json, Spec, load, spec_root

FOLDER = Path(__file__).parent / "reference"
TITLES = {
    "mse": "MSE",
    "memory": "Memory plugins",
    "harness2": "Harness²",
    "evolution": "Assistant evolution",
    "driver": "Driver protocol",
}
CORE_FORMATS = ("envelope", "config", "error.reply", "store", "ledger", "lock", "packet")
ADAPTER_MESSAGES = {"Events": "adapter.events", "Ports": "adapter.ports"}
EVOLUTION_MESSAGES = {"Methods": "service", "Tools": "tools", "Other events": "events", "Ports": "ports"}
NOTICE = "<!-- Generated from specs/ by docs/generate_reference.py. Do not edit. -->"


def pages() -> dict[str, str]:
    """Each page's text by its file name."""
    specs = [load(protocol) for protocol in TITLES if Path(spec_root(), protocol).is_dir()]
    bodies = {"core-messages.md": ("MSE core: messages and formats", core_messages(load("mse")))}
    for spec in specs:
        bodies[f"{spec.protocol}.md"] = f"{TITLES[spec.protocol]}: limits, codes and machines", facts(spec)
        for role in spec.names("requirements"):
            bodies[f"requirements-{role}.md"] = f"Requirements of the role {role}", requirements(spec, role)
    bodies["duties.md"] = "An adapter's duties and waivers", duties(load("mse").data("duties"))
    bodies["adapter-events.md"] = "An adapter's events and ports", messages(load("mse"), ADAPTER_MESSAGES)
    bodies["evolution-messages.md"] = "An evolution service's messages", messages(load("evolution"), EVOLUTION_MESSAGES)
    bodies["harness2-samples.md"] = "Harness² samples", samples(load("harness2"))
    bodies["README.md"] = "Reference", iter(["\n".join(f"- [{title}]({name})" for name, (title, _) in bodies.items())])
    return {name: page(title, body) for name, (title, body) in bodies.items()}


def page(title: str, paragraphs: Iterable[str]) -> str:
    return "\n\n".join([NOTICE, f"# {title}", *filter(None, paragraphs)]) + "\n"


def facts(spec: Spec) -> Iterator[str]:
    yield "## Limits"
    limits = spec.data("limits")["limits"].items()
    rows = ((code(name), row["value"], row["unit"], text(row["meaning"])) for name, row in limits)
    yield table(("Limit", "Value", "Unit", "Meaning"), rows)
    for kind, codes in spec.codes.items():
        yield f"## Codes: {kind}"
        meanings = ((code(name), text(row.meaning), "yes" if row.transient else "no") for name, row in codes.items())
        yield table(("Code", "Meaning", "Transient"), meanings)
    for name in spec.names("machines"):
        yield from machine(spec, name)


def duties(content: Json) -> Iterator[str]:
    def words(name: str) -> str:
        return name.replace("_", " ")

    rows = (
        (
            *map(words, (row["owed"], row["paid_by"], row["by"])),
            code(row["waived_by"]),
            ", ".join(row["breaks"].values()),
        )
        for row in content["duties"].values()
    )
    yield table(("Owed at", "Paid by", "Deadline", "Waived by", "Else breaks"), rows)
    yield table(("Waiver", "Ruling"), ((code(name), text(ruling)) for name, ruling in content["waivers"].items()))


def machine(spec: Spec, name: str) -> Iterator[str]:
    steps, source = spec.machine(name), spec.data(f"machines/{name}")
    yield f"## Machine: {name}"
    yield text(steps.about)
    yield diagram(spec, name)
    yield table(("State", "Meaning"), ((code(state), text(meaning)) for state, meaning in steps.states.items()))
    guards = source.get("guards", {})
    rows = (
        (
            code(row["from"]),
            code(row["event"]),
            code(row["to"]),
            text(guards.get(row.get("guard"))),
            text(row.get("note")),
        )
        for row in source["transitions"]
    )
    yield table(("From", "Event", "To", "Only if", "Note"), rows)


def diagram(spec: Spec, name: str) -> str:
    steps = spec.machine(name)
    # Mermaid reserves words and characters that a state's name may use.
    node = {state: f"s{number}" for number, state in enumerate(steps.states)}
    arrows: dict[str, dict[str, None]] = {}
    for row in steps.transitions:
        arrows.setdefault(f"{node[row.source]} --> {node[row.target]}", {})[row.event] = None
    lines = [
        *(f'state "{state}" as {node[state]}' for state in steps.states),
        f"[*] --> {node[steps.initial]}",
        *(f"{arrow}: {', '.join(events)}" for arrow, events in arrows.items()),
        *(f"{node[state]} --> [*]" for state in steps.states if state in steps.final),
    ]
    return "\n    ".join(["```mermaid\nstateDiagram-v2", *lines]) + "\n```"


def requirements(spec: Spec, role: str) -> Iterator[str]:
    if capabilities := spec.data(f"requirements/{role}").get("capabilities"):
        yield table(
            ("Optional capability", "Meaning"), ((code(name), text(about)) for name, about in capabilities.items())
        )
    yield proof(spec, role)
    for row in (row for row in spec.requirements.values() if row.role == role):
        yield f"## {row.id}"
        yield f"**{row.level}: {text(row.title)}.** {text(row.text)}"
        details = {
            "Source": text(row.source),
            "Needs": code(list(row.needs)),
            "Ruling": text(row.ruling),
            "Not observable": text(row.unobservable),
            "Fix": text(row.fix),
        }
        yield "\n".join(f"- {label}: {value}" for label, value in details.items() if value)


def proof(spec: Spec, role: str) -> str:
    """Each requirement with the checks that judge it and the mutants that they catch."""
    checks, mutants = suite_for(role).checks, mutants_of(role)
    rows = (
        (
            f"[{row.id}](#{row.id.lower()})",
            row.level,
            "not observable"
            if row.unobservable
            else code([check.__name__ for name, check in checks if name == row.id]),
            code([mutant.name for mutant in mutants if mutant.requirement == row.id]),
        )
        for row in spec.requirements.values()
        if row.role == role
    )
    return table(("Requirement", "Level", "Checks", "Mutants caught"), rows)


def core_messages(spec: Spec) -> Iterator[str]:
    yield "A field marked `?` is optional. The schemas in [`specs/mse/schemas/`](../../specs/mse/schemas) are exact."
    operations = [name.removesuffix(".request") for name in spec.schemas.names() if re.fullmatch(r"\w+\.request", name)]
    yield "## Operations"
    for op in operations:
        request, reply = spec.schemas.get(f"{op}.request"), spec.schemas.get(f"{op}.reply")
        yield f"### {op}"
        yield text(request["description"])
        yield f"- Input: {shape(request)}\n- Reply: {shape(reply)}"
    yield "## Formats"
    formats = {name: spec.schemas.get(name) for name in CORE_FORMATS}
    yield table(("Format", "Meaning", "Fields"), described(formats))
    yield "## Shared types"
    yield table(("Type", "Meaning", "Shape"), described(spec.schemas.get("common")["$defs"]))
    yield "## Registered methods"
    columns = ("checkId", "instruction", "applicability", "exclusions")
    methods = spec.data("methods")["methods"].items()
    yield table(("methodId", *columns), ((code(name), *(text(row[key]) for key in columns)) for name, row in methods))
    yield "## Evaluation policy"
    policy = spec.data("gate")["policy"].items()
    rows = (
        (code(name), spec.limits[row["default"]], spec.limits.get(row.get("tightest"), 0), code(row.get("within", [])))
        for name, row in policy
    )
    yield table(("Key", "Default", "Tightest", "May not exceed"), rows)


def messages(spec: Spec, sections: dict[str, str]) -> Iterator[str]:
    yield "A field marked `?` is optional."
    for title, name in sections.items():
        schema = spec.schemas.get(name)
        yield f"## {title}"
        yield f"{text(schema['description'])} [The schema](../../specs/{spec.protocol}/schemas/{name}.json) is exact."
        for message, definition in schema["$defs"].items():
            yield f"### {message}"
            yield text(definition.get("description"))
            parts = definition.get("$defs") or {"shape": definition}
            yield "\n".join(line for part, content in parts.items() for line in outline(part.capitalize(), content))


def samples(spec: Spec) -> Iterator[str]:
    for name in (name for name in spec.schemas.names() if name.endswith(".sample")):
        yield f"## {name.removesuffix('.sample')}"
        yield "\n".join(outline("Fields", spec.schemas.get(name)))


def outline(label: str, schema: Json) -> Iterator[str]:
    """A list item with the shape of a value, and below it what the schema says of the value and its fields."""
    yield f"- {label}: {shape(schema) or 'none'}. {text(schema.get('description'))}".rstrip()
    yield from (f"  - {code(path)}: {text(note)}" for path, note in notes(schema))


def notes(schema: Json, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, field in schema.get("items", schema).get("properties", {}).items():
        if "description" in field:
            yield prefix + key, field["description"]
        yield from notes(field, f"{prefix}{key}.")


def described(schemas: Json) -> Iterator[tuple[str, str, str]]:
    return ((code(name), text(schema.get("description")), shape(schema)) for name, schema in schemas.items())


def shape(schema: Json, nested: bool = False) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2].removesuffix(".json")
    if "properties" in schema:
        required = schema.get("required", ())
        names = {key: code(key + "?" * (key not in required)) for key in schema["properties"]}
        if nested:
            return "{" + ", ".join(names.values()) + "}"
        return "; ".join(f"{names[key]} {shape(field, True)}" for key, field in schema["properties"].items())
    if "items" in schema:
        return f"list of {shape(schema['items'], True)}"
    if "x-codes" in schema:
        return f"{schema['x-codes']} code"
    if "enum" in schema or "const" in schema:
        values = schema.get("enum") or [schema["const"]]
        return " or ".join(code(str(value).lower() if isinstance(value, bool) else str(value)) for value in values)
    if "anyOf" in schema:
        return " or ".join(shape(option, True) for option in schema["anyOf"])
    kinds = schema.get("type", "anything")
    return kinds if isinstance(kinds, str) else " or ".join(kinds)


def table(header: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    lines = (header, ("---",) * len(header), *rows)
    return "\n".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |" for line in lines)


def code(names: str | list[str]) -> str:
    return ", ".join(f"`{name}`" for name in ([names] if isinstance(names, str) else names))


def text(prose: str | None) -> str:
    """One line of Markdown in which only code spans are markup."""
    parts = re.split(r"(`[^`]*`)", " ".join((prose or "").split()))
    return "".join(part if index % 2 else re.sub(r"([<*\[\\])", r"\\\1", part) for index, part in enumerate(parts))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    current = pages()
    for file in FOLDER.glob("*.md"):
        if file.name not in current:
            file.unlink()
    for name, content in current.items():
        (FOLDER / name).write_text(content, encoding="utf-8", newline="\n")
