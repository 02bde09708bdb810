"""Hermes's ways to ask a model, all of which ask the kit."""

import json
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from mse_conform.child.binding import Json, Kit
from mse_conform.hosts.hermes.signatures import taking

_TIMEOUT_SECONDS = 30
_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
_OVERRIDES = ("provider", "model", "agent_id", "profile")


def auxiliary_client(kit: Kit, parameters: Json) -> Json:
    """The members of `agent.auxiliary_client`."""

    def respond(given: Json) -> Any:
        answer = _ask(kit, given["messages"], given)
        choice = SimpleNamespace(message=SimpleNamespace(content=answer.text, role="assistant"), finish_reason="stop")
        return SimpleNamespace(choices=[choice], usage=answer.usage, model=answer.model)

    call_llm = taking("call_llm", parameters["call_llm"], respond)
    return {
        "call_llm": call_llm,
        "async_call_llm": _awaitable(call_llm),
        "extract_content_or_reasoning": lambda response: response.choices[0].message.content,
    }


def plugin_llm(kit: Kit, parameters: Json) -> Any:
    """`ctx.llm`."""

    def complete(given: Json) -> Any:
        for name in filter(given.get, _OVERRIDES):
            raise PermissionError(f"a plugin may not choose the {name} unless the user's config.yaml allows it")
        return _ask(kit, given["messages"], given)

    def structured(given: Json) -> Any:
        texts = (part.get("text", "") if isinstance(part, dict) else part.text for part in given["input"])
        system = [
            {"role": "system", "content": text} for text in (given.get("system_prompt"), given["instructions"]) if text
        ]
        answer = complete({**given, "messages": [*system, *({"role": "user", "content": text} for text in texts)]})
        answer.parsed, answer.content_type = None, "text"
        if given.get("json_mode") or given.get("json_schema"):
            with suppress(ValueError):
                answer.parsed, answer.content_type = json.loads(answer.text), "json"
        return answer

    works = {"complete": complete, "complete_structured": structured}
    calls = {name: taking(name, parameters[name], work) for name, work in works.items()}
    return SimpleNamespace(**calls, **{f"a{name}": _awaitable(call) for name, call in calls.items()})


def _awaitable(call: Callable[..., Any]) -> Callable[..., Any]:
    async def later(*arguments: Any, **options: Any) -> Any:
        import asyncio

        return await asyncio.to_thread(call, *arguments, **options)

    return later


def _ask(kit: Kit, messages: list[Json], options: Json) -> Any:
    def said(*roles: str) -> str:
        return "\n\n".join(str(message.get("content")) for message in messages if message.get("role") in roles)

    if unknown := [message.get("role") for message in messages if message.get("role") not in _ROLES]:
        raise ValueError(f"the provider refuses a message with the role {unknown[0]!r}")
    request = {
        "system": said("system", "developer"),
        "text": said("user", "assistant"),
        "maxTokens": options.get("max_tokens"),
    }
    answer = kit.call("model.complete", request, options.get("timeout") or _TIMEOUT_SECONDS)
    usage = SimpleNamespace(total_tokens=answer.get("tokens"), input_tokens=0, output_tokens=answer.get("tokens"))
    return SimpleNamespace(text=answer["text"], provider="custom", model="scripted", usage=usage)
