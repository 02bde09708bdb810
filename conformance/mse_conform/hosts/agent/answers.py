"""What the model says to an agent: its last word, in whatever form the request asks for, or a call of a tool."""

import json
from typing import Any

from mse_conform.hosts import profile
from mse_conform.hosts.agent.requests import ANSWER, Request
from mse_conform.hosts.live.model_server import Answer
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_ref.spec import Json

_ANSWER_TOOL: str = profile("agent").facts["answer_tool"]
_ARGUMENT = "example"
_MOST_DEPTH = 8


def last_word(request: Request) -> Answer:
    if _ANSWER_TOOL in request.tools:
        return Answer(ANSWER, (_ANSWER_TOOL, _example(request.tools[_ANSWER_TOOL], ANSWER)))
    body = request.body
    places = (as_object(body.get(key)).get("format") for key in ("text", "output_config"))
    form = as_object(body.get("response_format") or next(filter(None, places), None))
    if not str(form.get("type")).startswith("json"):
        return Answer(ANSWER)
    return Answer(json.dumps(_example(as_object(form.get("json_schema", form)).get("schema"), ANSWER)))


def tool_call(request: Request, name: str) -> Answer:
    return Answer("I am on it.", (name, _example(request.tools[name], _ARGUMENT)))


def _example(root: Any, text: str) -> Json:
    """The least that fits an object's schema."""

    def value(schema: Json, depth: int) -> Any:
        if depth > _MOST_DEPTH:
            return None
        if "$ref" in schema:
            definitions = as_object(root.get("$defs", root.get("definitions")))
            return value(as_object(definitions.get(str(schema["$ref"]).rpartition("/")[2])), depth + 1)
        for key in ("const", "default", "enum", "examples"):
            if schema.get(key) is not None:
                return next(iter(as_list(schema[key])), None) if key in ("enum", "examples") else schema[key]
        for choice in as_list(schema.get("anyOf", schema.get("oneOf", schema.get("allOf")))):
            return value(as_object(choice), depth + 1)
        kind = next(iter(as_list(schema.get("type"))), schema.get("type"))
        if kind == "object":
            fields = as_object(schema.get("properties"))
            return {name: value(as_object(fields.get(name)), depth + 1) for name in as_list(schema.get("required"))}
        if kind == "array":
            return [value(as_object(schema.get("items")), depth + 1)] * bool(schema.get("minItems"))
        number = schema.get("minimum", 1)
        return {"integer": number, "number": number, "boolean": False, "null": None}.get(str(kind), text)

    return as_object(value(as_object(root), 0))
