"""Two places at which many mutants change the reference bridge."""

from typing import Any

from mse_ref.bridge import Bridge
from mse_ref.spec import Json


class EditsCalls(Bridge):
    op = ""

    def edit(self, input: Json) -> Json:
        raise NotImplementedError

    def _call(self, op: str, input: Json) -> Json:
        return super()._call(op, self.edit(input) if op == self.op else input)


class EditsContext(Bridge):
    def edit(self, context: str, prompt: str) -> Any:
        raise NotImplementedError

    def start_turn(
        self, session_id: str, turn_id: str, prompt: str, origin: str = "user", project_key: str | None = None
    ) -> Any:
        context = super().start_turn(session_id, turn_id, prompt, origin, project_key)
        return self.edit(context, prompt) if context else None
