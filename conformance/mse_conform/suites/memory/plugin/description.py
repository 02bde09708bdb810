"""What a plugin's user tells the kit in a `--sample` file, and a draft of that from the plugin's tools."""

import json
import re
from pathlib import Path
from typing import Any

from mse_conform.suites.memory.plugin.model import SPEC, TEXTS
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_ref.spec import Json, strict_yaml

SLOTS = {"teach": "{fact}", "ask": "{question}"}
UNIQUE = "{id}"
"""In a tool's arguments: a new word for each call."""
_TEXT_ARGUMENTS = ("content", "text", "fact", "memory", "query", "q", "question", "body", "value")


def read_description(file: str | None) -> Json:
    if file is None or (document := strict_yaml.read(Path(file))).value is None:
        return {}
    SPEC.schemas.require("spec.description", document)
    for key, slot in SLOTS.items():
        if slot not in json.dumps(document.value.get(key, slot)):
            raise document.error([key], f"{key} must hold {slot}, in quotes")
    description: Json = document.value
    return description


def filled(template: Any, slot: str, text: str) -> Any:
    return json.loads(json.dumps(template).replace(slot, json.dumps(text)[1:-1]))


def likely_calls(tools: list[Json]) -> Json:
    """For `teach` and `ask`: the tool, or the `action` of one, whose name says so."""
    calls: Json = {}
    for key, verbs in TEXTS["tools"].items():
        for call in filter(None, (_call(tool, verb, SLOTS[key]) for verb in verbs for tool in tools)):
            calls.setdefault(key, call)
    return calls


def _call(tool: Json, verb: str, slot: str) -> Json | None:
    parameters = as_object(tool.get("parameters"))
    fields = {name: as_object(field) for name, field in as_object(parameters.get("properties")).items()}
    actions = {name: verb for name, field in fields.items() if verb in as_list(field.get("enum"))}
    required = [name for name in as_list(parameters.get("required")) if name not in actions]
    usual = _TEXT_ARGUMENTS if slot == SLOTS["teach"] else ("query", *_TEXT_ARGUMENTS)
    text = next((name for name in (*usual, *required) if name in fields), None)
    if text is None or not (actions or verb in re.split(r"[\W_]", tool["name"].lower())):
        return None
    others = {name: next(iter(as_list(fields.get(name, {}).get("enum"))), UNIQUE) for name in required}
    return {"tool": tool["name"], "args": {**actions, **others, text: slot}}


def call_lines(tools: list[Json]) -> dict[str, str]:
    return {key: f"{key}: {json.dumps(call, ensure_ascii=False)}" for key, call in likely_calls(tools).items()}


def draft(tools: list[Json], *, is_needed: bool) -> str:
    lines = [
        "# How the plugin is set up, taught and asked, and what it claims. Every key is optional.",
        "# setup: its-installer --home $HERMES_HOME",
        "# config: {memory: {}}",
        *(line if is_needed else f"# {line}" for line in call_lines(tools).values()),
        "# wait: 0.5",
        "# scope: user  # or session, profile, machine",
    ]
    return "\n".join(lines) + "\n"
