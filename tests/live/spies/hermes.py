"""Put into a plugin's folder. It writes down each hook call, with the type at each path of its arguments."""

import json
from pathlib import Path

HOOKS = (
    *("on_session_start", "on_session_finalize", "on_session_reset", "subagent_start", "subagent_stop"),
    *("pre_llm_call", "pre_api_request", "post_api_request", "api_request_error", "pre_tool_call", "post_tool_call"),
    *("post_llm_call", "on_session_end"),
)
TELLING = ("platform", "completed", "interrupted", "reason", "retryable", "retry_count", "status", "finish_reason")


def paths(value, path):
    if isinstance(value, list):
        inner = [("[]", item) for item in value]
    else:
        inner = value.items() if isinstance(value, dict) else getattr(value, "__dict__", {}).items()
    kind = "object" if hasattr(value, "__dict__") else type(value).__name__
    yield path, kind
    for key, item in inner if path.count(".") < 3 else ():
        yield from paths(item, f"{path}.{key}")


def watch(ctx, log):
    def note(hook, given):
        row = {
            "event": " ".join([hook, *(f"{key}={given[key]}" for key in TELLING if key in given)]),
            "turn": given.get("turn_id"),
            "prompt": given.get("user_message") if hook == "pre_llm_call" else None,
            "paths": sorted({pair for key, value in given.items() for pair in paths(value, key)}),
        }
        with Path(log).open("a") as file:
            file.write(json.dumps(row) + "\n")

    for hook in HOOKS:
        ctx.register_hook(hook, lambda hook=hook, **given: note(hook, given))
