"""The OpenAI Agents SDK. Its hooks hear of no failure and no interruption, so a block goes around the run:

async with Learning(memory, prompt, session_id=session_id) as learning:
    result = await Runner.run(agent, learning.input, hooks=learning)
"""

from typing import Any, Self

from agents import RunHooks

from mse_ref.memory import Memory


class Learning(RunHooks[Any]):
    """One turn, for `run`, `run_streamed` or, in a plain `with` block, `run_sync`."""

    def __init__(
        self, memory: Memory, prompt: str, *, session_id: object = None, project_key: str | None = None
    ) -> None:
        self.turn = memory.turn(prompt, session_id=session_id, project_key=project_key)
        self._prompt = prompt
        self._is_carried = False

    @property
    def input(self) -> list[Any]:
        """The context, if there is one, and the prompt. Put your own history before them, or use a session."""
        texts = [self.turn.context, self._prompt] if self.turn.context else [self._prompt]
        return [{"role": "user", "content": text} for text in texts]

    async def on_llm_start(self, context: Any, agent: Any, system_prompt: str | None, input_items: list[Any]) -> None:
        texts = [item.get("content") for item in input_items if item.get("role") == "user"]
        self._is_carried = self.turn.context in texts[-2:]  # An earlier turn may have had the same text.

    async def on_llm_end(self, context: Any, agent: Any, response: Any) -> None:
        if self._is_carried:
            self.turn.sent()

    def __enter__(self) -> Self:
        self.turn.start()
        return self

    def __exit__(self, *ending: Any) -> None:
        self.turn.__exit__(*ending)

    async def __aenter__(self) -> Self:
        await self.turn.astart()
        return self

    async def __aexit__(self, *ending: Any) -> None:
        await self.turn.__aexit__(*ending)
