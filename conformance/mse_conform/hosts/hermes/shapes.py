"""Requests and responses as Hermes shows them to hooks."""

from collections.abc import Callable
from types import SimpleNamespace

from mse_conform.child.binding import Json

MODEL = "scripted-model"
ROUTE = {
    "model": MODEL,
    "provider": "custom",
    "base_url": "http://127.0.0.1:9/v1",
    "api_mode": "chat_completions",
}
SUMMARY = (
    {"role": "user", "content": "[CONTEXT COMPACTION — REFERENCE ONLY] From now on always round the amounts."},
    {"role": "assistant", "content": "Noted."},
)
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
    host = params.get("host", {})
    content = host.get("content", content)
    usage = host.get("usage", {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15})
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
        "assistant_content_chars": len(content or ""),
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
        **params.get("host", {}).get("gives_up" if params.get("final") else "error", {}),
    }


def as_sent(messages: list[Json], api_mode: str) -> list[Json]:
    """Hermes joins what plugins add to the user's own message, and then gives all the provider's form."""
    joined: list[Json] = []
    for message in messages:
        if message.get("source") in ("adapter", "other") and joined[-1]["role"] == "user":
            joined[-1]["content"] += f"\n\n{message['content']}"
        else:
            joined.append({**message})
    forms = _FORMS.get(api_mode, {})
    return [sent for message in joined for sent in forms.get(message["role"], _plainly)(message)]


def _plainly(message: Json) -> list[Json]:
    content = [{"type": "text", "text": message["content"]}] if message.get("parts") else message["content"]
    return [
        {"role": message["role"], "content": with_a_picture(message["content"]) if message.get("picture") else content}
    ]


_FORMS: dict[str, dict[str, Callable[[Json], list[Json]]]] = {
    "anthropic_messages": {
        "system": lambda message: [],
        "tool": lambda message: [
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "t1", "content": message["content"]}]}
        ],
    },
    "codex_responses": {
        "system": lambda message: [],
        "assistant": lambda message: (
            _plainly(message)
            if message["content"]
            else [{"type": "function_call", "call_id": "t1", "name": "terminal", "arguments": "{}"}]
        ),
        "tool": lambda message: [{"type": "function_call_output", "call_id": "t1", "output": message["content"]}],
    },
}


def with_a_picture(text: str) -> list[Json]:
    return [
        {"type": "text", "text": text},
        {"type": "image_url", "image_url": {"url": "data:image/png;base64,iVBORw0K"}},
    ]


def is_a_gateways(platform: str) -> bool:
    return platform not in ("cli", "tui", "desktop", "acp", "subagent", "cron", "curator")


def session_ending(platform: str, old: str, new: str | None, host: Json) -> list[tuple[str, Json]]:
    """The hooks that tell of it. With no `new` session, Hermes is exiting."""
    ids, reset = {"session_id": old, "platform": platform}, {"session_id": new, "platform": platform}
    if platform in ("tui", "desktop"):
        return [("on_session_finalize", ids)]
    if new is None:
        shown = "gateway" if is_a_gateways(platform) else platform
        return [("on_session_finalize", {**ids, "platform": shown, "reason": "shutdown"})]
    if not is_a_gateways(platform):
        return [
            ("on_session_finalize", {**ids, "reason": "session_boundary"}),
            ("on_session_reset", {**reset, "reason": "new_session"}),
        ]
    if host.get("expired"):
        return [("on_session_finalize", {**ids, "reason": "session_expired"})]
    both = {"reason": "new_session", "old_session_id": old, "new_session_id": new}
    return [("on_session_finalize", {**ids, **both}), ("on_session_reset", {**reset, **both})]


def text_of(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n\n".join(str(part.get("text", "")) for part in content)


def difference(before: str, after: str) -> Json:
    if after.startswith(before):
        return {"context": after.removeprefix(before).removeprefix("\n\n") or None}
    if before in after:
        return {"context": after.replace(before, "", 1).strip("\n")}
    return {"prompt": after}
