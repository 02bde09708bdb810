"""LangChain: `create_learning_agent(memory, model, tools)`. A run is a turn, and its `thread_id` the session."""

from collections.abc import Callable, Sequence
from typing import Any
from uuid import UUID

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, ModelRequest
from langchain.agents.middleware.types import ExtendedModelResponse
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import HumanMessage
from langgraph.config import get_config
from langgraph.types import Command

from mse_ref.memory import Memory, Turn

_CONTEXT = "mse_context"
"""Where a prompt's metadata keeps its context. So the history has it, and shows only what the user typed."""


def create_learning_agent(
    memory: Memory, *arguments: Any, project_key: str | None = None, middleware: Sequence[Any] = (), **options: Any
) -> Any:
    """Takes what `create_agent` takes. Middleware is not told that a run has failed, so a callback is added too."""
    runs = _Runs()
    learning = _Learning(memory, project_key, runs)
    return create_agent(*arguments, middleware=[*middleware, learning], **options).with_config(callbacks=[runs])


class _Runs(BaseCallbackHandler):
    def __init__(self) -> None:
        self.parents: dict[UUID | None, UUID | None] = {}
        self.turns: dict[UUID | None, tuple[Turn, HumanMessage]] = {}

    def on_chain_start(self, *_: Any, run_id: UUID, parent_run_id: UUID | None = None, **__: Any) -> None:
        self.parents[run_id] = parent_run_id

    def on_chain_end(self, *_: Any, run_id: UUID, **__: Any) -> None:
        self.on_chain_error(None, run_id=run_id)

    def on_chain_error(self, error: BaseException | None, *, run_id: UUID, **_: Any) -> None:
        self.parents.pop(run_id, None)
        if run_id in self.turns:
            self.turns.pop(run_id)[0].__exit__(None if error is None else type(error))


class _Learning(AgentMiddleware):
    """The innermost middleware, so it sees each request as it leaves."""

    def __init__(self, memory: Memory, project_key: str | None, runs: _Runs) -> None:
        self._memory, self._project_key, self._runs = memory, project_key, runs

    def wrap_model_call(self, request: ModelRequest, handler: Callable[..., Any]) -> Any:
        turn, prompt = self._turn_of(request)
        request, note_success = _with_contexts(request, turn.start(), prompt)
        return note_success(handler(request))

    async def awrap_model_call(self, request: ModelRequest, handler: Callable[..., Any]) -> Any:
        turn, prompt = self._turn_of(request)
        request, note_success = _with_contexts(request, await turn.astart(), prompt)
        return note_success(await handler(request))

    def _turn_of(self, request: ModelRequest) -> tuple[Turn, HumanMessage]:
        config = get_config()
        run_id, place = self._runs.parents.get(config["callbacks"].parent_run_id), config["configurable"]
        if run_id not in self._runs.turns:
            prompt = (request.state["messages"] or [HumanMessage("")])[-1]
            # A model wrote the prompt of an agent that runs inside a tool.
            is_typed = isinstance(prompt, HumanMessage) and "|tools:" not in f"|{place.get('checkpoint_ns')}"
            text, session_id = str(prompt.text) if is_typed else "", place.get("thread_id")
            self._runs.turns[run_id] = (
                self._memory.turn(text, session_id=session_id, project_key=self._project_key),
                prompt,
            )
        return self._runs.turns[run_id]


def _with_contexts(
    request: ModelRequest, turn: Turn, prompt: HumanMessage
) -> tuple[ModelRequest, Callable[[Any], Any]]:
    """The request with each context before its prompt, and what to pass its response through."""
    messages: list[Any] = []
    for message in request.messages:
        context = (message.id == prompt.id and turn.context) or message.response_metadata.get(_CONTEXT)
        messages += [HumanMessage(context), message] if context else [message]

    def note_success(response: Any) -> Any:
        if not turn.context or all(message.id != prompt.id for message in request.messages):
            return response
        turn.sent()
        unmarked = (each for each in request.state["messages"] if each.id == prompt.id)
        marked = [
            each.model_copy(update={"response_metadata": {**each.response_metadata, _CONTEXT: turn.context}})
            for each in unmarked
            if each.response_metadata.get(_CONTEXT) != turn.context
        ]
        return ExtendedModelResponse(response, Command(update={"messages": marked})) if marked else response

    return request.override(messages=messages), note_success
