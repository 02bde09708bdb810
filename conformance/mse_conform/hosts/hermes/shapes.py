"""Requests and responses as Hermes shows them to hooks."""

from types import SimpleNamespace

from mse_conform.child.binding import Json

MODEL = "scripted-model"
ROUTE = {
    "model": MODEL,
    "provider": "custom",
    "base_url": "http://127.0.0.1:9/v1",
    "api_mode": "chat_completions",
}
_TRIES = 3
_REFUSAL = (400, "format_error", "BadRequestError")
_RETRIED = (
    (500, "server_error", "InternalServerError"),
    (429, "rate_limit", "RateLimitError"),
    (None, "timeout", "APITimeoutError"),
    (408, "timeout", "APIStatusError"),
    (529, "overloaded", "InternalServerError"),
)


def success(params: Json, message_count: int) -> Json:
    calls = [SimpleNamespace(id="call_1", name="terminal", arguments="{}")] if params.get("toolCalls") else []
    content, reason = ("", "tool_calls") if calls else ("Done.", "stop")
    usage = {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}
    return {
        "finish_reason": reason,
        "message_count": message_count,
        "response_model": MODEL,
        "response": {
            "model": MODEL,
            "finish_reason": reason,
            "assistant_message": {"content": content},
            "usage": usage,
        },
        "usage": usage,
        "assistant_message": SimpleNamespace(content=content, tool_calls=calls or None, finish_reason=reason),
        "assistant_content_chars": len(content),
        "assistant_tool_call_count": len(calls),
    }


def failure(params: Json, earlier_failures: int, request_number: int) -> Json:
    refused = params.get("final") and earlier_failures < _TRIES - 1
    status, reason, kind = _REFUSAL if refused else _RETRIED[(request_number - 1 + earlier_failures) % len(_RETRIED)]
    return {
        "status_code": status,
        "retry_count": earlier_failures,
        "max_retries": _TRIES,
        "retryable": not refused,
        "reason": reason,
        "error": {"type": kind, "message": "scripted failure"},
        "request": {"method": "POST", "body": {"model": MODEL}},
    }


def as_sent(messages: list[Json]) -> list[Json]:
    """Hermes joins what plugins add to the user's own message."""
    sent: list[Json] = []
    listed: list[Json] = []
    for message in messages:
        if message.get("source") in ("adapter", "other") and sent[-1]["role"] == "user":
            sent[-1]["content"] += f"\n\n{message['content']}"
        else:
            sent.append({"role": message["role"], "content": message["content"]})
            listed += sent[-1:] * message.get("parts", False)
    for message in listed:
        message["content"] = [{"type": "text", "text": message["content"]}]
    return sent


def text_of(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n\n".join(str(part.get("text", "")) for part in content)


def difference(before: str, after: str) -> Json:
    if after.startswith(before):
        return {"context": after.removeprefix(before).removeprefix("\n\n") or None}
    if before in after:
        return {"context": after.replace(before, "", 1).strip("\n")}
    return {"prompt": after}
