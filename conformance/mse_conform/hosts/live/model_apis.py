"""The three model APIs: what a request says, and how an answer is written, whole or streamed."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from uuid import uuid4

from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_ref.spec import Json

MODEL = "scripted-model"
_USAGE = {"input_tokens": 10, "output_tokens": 5}


class Answer(NamedTuple):
    text: str = ""
    tool: tuple[str, Json] | None = None
    status: int = 200
    breaks: bool = False
    """The connection is lost halfway through it."""


class Api(NamedTuple):
    whole: Callable[[Answer], Json]
    streamed: Callable[[Answer], str]


def messages_of(body: Json) -> list[Json]:
    """Each as a role and its text. The first is the system's text, for which two of the APIs have a field."""
    given = body.get("messages", body.get("input"))
    listed = [{"role": "user", "content": given}] if isinstance(given, str) else map(as_object, as_list(given))
    opening = {"role": "system", "content": body.get("system", body.get("instructions"))}
    return [{"role": each.get("role"), "content": _text(each.get("content"))} for each in (opening, *listed)]


def _text(content: Any) -> str:
    if isinstance(content, str):
        return content
    return "\n\n".join(str(part["text"]) for part in map(as_object, as_list(content)) if "text" in part)


def _id(kind: str) -> str:
    return f"{kind}_{uuid4().hex[:24]}"


def _named_events(events: Iterable[Json]) -> str:
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def _completion(answer: Answer, key: str = "message") -> Json:
    message: Json = {"role": "assistant", "content": answer.text}
    if answer.tool:
        function = {"name": answer.tool[0], "arguments": json.dumps(answer.tool[1])}
        message["tool_calls"] = [{"index": 0, "id": _id("call"), "type": "function", "function": function}]
    return {
        "id": _id("chatcmpl"),
        "object": "chat.completion.chunk" if key == "delta" else "chat.completion",
        "created": 0,
        "model": MODEL,
        "choices": [{"index": 0, key: message, "finish_reason": "tool_calls" if answer.tool else "stop"}],
        "usage": {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15},
    }


def _completion_stream(answer: Answer) -> str:
    whole = _completion(answer, "delta")
    first = {**whole, "choices": [{**whole["choices"][0], "finish_reason": None}], "usage": None}
    last = {**whole, "choices": [{**whole["choices"][0], "delta": {}}]}
    return "".join(f"data: {chunk}\n\n" for chunk in (json.dumps(first), json.dumps(last), "[DONE]"))


def _response(answer: Answer) -> Json:
    text = {"type": "output_text", "text": answer.text, "annotations": []}
    output: list[Json] = [{"type": "message", "id": _id("msg"), "role": "assistant", "content": [text]}]
    if answer.tool:
        call = {"call_id": _id("call"), "name": answer.tool[0], "arguments": json.dumps(answer.tool[1])}
        if "." in answer.tool[0]:  # Codex keeps some tools in a namespace.
            call["namespace"], _, call["name"] = answer.tool[0].partition(".")
        output.append({"type": "function_call", "id": _id("fc"), **call})
    details = {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
    return {
        "id": _id("resp"),
        "object": "response",
        "created_at": 0,
        "model": MODEL,
        "status": "completed",
        "output": [{**item, "status": "completed"} for item in output],
        "parallel_tool_calls": False,
        "tool_choice": "auto",
        "tools": [],
        "usage": {**_USAGE, **details, "total_tokens": 15},
    }


def _response_stream(answer: Answer) -> str:
    whole = _response(answer)
    events: list[Json] = [{"type": "created", "response": {**whole, "status": "in_progress", "output": []}}]
    for index, item in enumerate(whole["output"]):
        if item["type"] == "message":
            empty: Json = {"content": []}
            part = item["content"][0]
            inside = [
                {"type": "content_part.added", "content_index": 0, "part": {**part, "text": ""}},
                {"type": "output_text.delta", "content_index": 0, "delta": part["text"], "logprobs": []},
                {"type": "output_text.done", "content_index": 0, "text": part["text"], "logprobs": []},
                {"type": "content_part.done", "content_index": 0, "part": part},
            ]
        else:
            empty = {"arguments": ""}
            inside = [
                {"type": "function_call_arguments.delta", "delta": item["arguments"]},
                {"type": "function_call_arguments.done", "name": item["name"], "arguments": item["arguments"]},
            ]
        added = {"type": "output_item.added", "item": {**item, **empty, "status": "in_progress"}}
        done = {"type": "output_item.done", "item": item}
        events += [{**event, "output_index": index, "item_id": item["id"]} for event in (added, *inside, done)]
    events.append({"type": "completed", "response": whole})
    return _named_events(
        {**event, "type": f"response.{event['type']}", "sequence_number": number} for number, event in enumerate(events)
    )


def _message(answer: Answer) -> Json:
    content: list[Json] = [{"type": "text", "text": answer.text}]
    if answer.tool:
        content.append({"type": "tool_use", "id": _id("toolu"), "name": answer.tool[0], "input": answer.tool[1]})
    return {
        "id": _id("msg"),
        "type": "message",
        "role": "assistant",
        "model": MODEL,
        "content": content,
        "stop_reason": "tool_use" if answer.tool else "end_turn",
        "usage": _USAGE,
    }


def _message_stream(answer: Answer) -> str:
    whole = _message(answer)
    events: list[Json] = [{"type": "message_start", "message": {**whole, "content": [], "stop_reason": None}}]
    for index, block in enumerate(whole["content"]):
        if block["type"] == "text":
            empty, delta = {**block, "text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            empty = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        events += [
            {"type": "content_block_start", "index": index, "content_block": empty},
            {"type": "content_block_delta", "index": index, "delta": delta},
            {"type": "content_block_stop", "index": index},
        ]
    ending = {"type": "message_delta", "delta": {"stop_reason": whole["stop_reason"]}, "usage": _USAGE}
    return _named_events([*events, ending, {"type": "message_stop"}])


APIS = {
    "/chat/completions": Api(_completion, _completion_stream),
    "/responses": Api(_response, _response_stream),
    "/messages": Api(_message, _message_stream),
}
