"""An adapter that is nothing but `Memory`, with the kit's core in place of its own."""

from mse_ref import Memory, MseError

ENDINGS = {"completed": "completed", "interrupted": "interrupted"}


class Adapter:
    def __init__(self, core, environment_id=None):
        def call(op, input):
            try:
                reply = core(op, input, 2)
            except Exception as error:
                raise MseError("runtime_unavailable", repr(error)) from error
            if not isinstance(reply, dict) or reply.get("ok") is not True:
                raise MseError(
                    reply.get("code", "invalid_runtime_response") if isinstance(reply, dict) else "runtime_unavailable"
                )
            return reply

        self.memory, self.carrying = Memory(environment_id=environment_id), {}
        self.memory._core.call = call

    def start_turn(self, session_id, turn_id, prompt, origin="user", project_key=None):
        if self.memory.resume(session_id, turn_id):
            return None
        ids = {"session_id": session_id, "turn_id": turn_id, "project_key": project_key}
        return self.memory.turn(prompt, origin=origin, **ids).start().context or None

    def start_request(self, session_id, turn_id, request_id, messages):
        if turn := self.memory.resume(session_id, turn_id):
            first = max((at for at, each in enumerate(messages) if each.get("source") == "user"), default=0)
            own = [each["content"] for each in messages[first:] if each["role"] == "user"]
            self.carrying[session_id, turn_id, request_id] = any(turn.context in text for text in own)

    def end_request(self, session_id, turn_id, request_id, ok, final=False):
        carried = self.carrying.pop((session_id, turn_id, request_id), False)
        if turn := self.memory.resume(session_id, turn_id):
            if ok and carried:
                turn.sent()
            elif final:
                turn.finish("failed")

    def end_turn(self, session_id, turn_id, status):
        if turn := self.memory.resume(session_id, turn_id):
            turn.finish(ENDINGS.get(status, "failed"))

    def end_session(self, session_id):
        self.memory.end_session(session_id)
