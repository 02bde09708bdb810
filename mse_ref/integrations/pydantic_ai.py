"""Pydantic AI: `Agent(model, capabilities=[Learning(memory)])`. A run is a turn, and its conversation the session."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from pydantic_ai import RunContext
from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.messages import ModelMessage, ModelResponse, UserPromptPart
from pydantic_ai.models import ModelRequestContext

from mse_ref.memory import Memory, Turn


@dataclass
class _Run:
    turn: Turn
    part: UserPromptPart | None = None
    """The context, once it is in the history."""


_run: ContextVar[_Run] = ContextVar("run")


@dataclass
class Learning(AbstractCapability[Any]):
    memory: Memory
    project_key: str | None = None

    async def wrap_run(self, ctx: RunContext[Any], *, handler: Any) -> Any:
        origin = "subagent" if _run.get(None) else "user"  # A model wrote the prompt of a run inside another.
        prompt = ctx.prompt if isinstance(ctx.prompt, str) else "\n".join(_texts(ctx.prompt or ()))
        turn = self.memory.turn(prompt, session_id=ctx.conversation_id, project_key=self.project_key, origin=origin)
        token = _run.set(_Run(turn))
        try:
            async with turn:
                return await handler()
        finally:
            _run.reset(token)

    async def process_history(self, ctx: RunContext[Any], messages: list[ModelMessage]) -> list[ModelMessage]:
        run = _run.get(None)
        if not run or run.part or not run.turn.context:
            return messages
        *earlier, request = messages
        run.part, parts = UserPromptPart(run.turn.context), list(request.parts)
        prompts = [place for place, part in enumerate(parts) if isinstance(part, UserPromptPart)]
        parts.insert(max(prompts, default=len(parts)), run.part)
        return [*earlier, replace(request, parts=parts)]

    async def after_model_request(
        self, ctx: RunContext[Any], *, request_context: ModelRequestContext, response: ModelResponse
    ) -> ModelResponse:
        run = _run.get(None)
        sent = (part for message in request_context.messages for part in message.parts)
        if run and run.part and response.state == "complete" and run.part in sent:
            run.turn.sent()
        return response


def _texts(prompt: Iterable[Any]) -> Iterable[str]:
    return (part for part in prompt if isinstance(part, str))
