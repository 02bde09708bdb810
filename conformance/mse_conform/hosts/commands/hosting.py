"""A host in the kit's own process, behind the driver protocol. Each event is played on a thread, in real time."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from queue import SimpleQueue

from mse_conform.attach.process import scratch_environment
from mse_conform.attach.target import Target
from mse_conform.hosts.commands.core_tap import CoreTap
from mse_conform.hosts.commands.folder import HookFolder, Installation
from mse_conform.hosts.commands.output import Effect
from mse_conform.hosts.commands.processes import Processes
from mse_conform.suites.mse.adapter.world.texts import TOPICS
from mse_ref.spec import Json, load

_STALL_MS = 1000
"""A call that has no answer by then is left unanswered, and the hook goes on without one."""
_BLOCKED = {"UserPromptSubmit": "blocked the user's prompt", "Stop": "kept the turn from ending"}
_FIX = "Exit with status 0 whatever happens, and print no decision. Status 2, which argument parsers use, blocks."


class Blocked(Exception):
    """A hook has kept the host waiting for longer than the kit's patience."""


class Hosting(ABC):
    def __init__(self, folder: HookFolder, target: Target, scratch: Path) -> None:
        self.folder, self.host, self.target = folder, folder.host, target
        self._frames: SimpleQueue[Json | Exception] = SimpleQueue()
        self.tap = CoreTap(scratch, self._frames.put)
        self.processes = Processes(target.timeout, lambda: self.tap.is_answering)
        self._is_busy = False
        self._failures: list[str] = []
        self._added: dict[str, list[str]] = {}
        """By session: what hooks have added, and no event's answer has told yet."""

    @abstractmethod
    def play(self, method: str, params: Json) -> None:
        """Make the host do what one of the kit's events says, and pass on the hooks' effects to `take`."""

    @abstractmethod
    def forget_sessions(self) -> None: ...

    def take(self, session: str, effects: Iterable[Effect]) -> None:
        for effect in effects:
            if effect.block:
                blocked = _BLOCKED.get(effect.event, "blocked the turn")
                told = {"message": f"the {effect.event} hook {blocked}: it {effect.block}", "fix": _FIX}
                self.tap.ask("host.rejected", told)
            self._failures += [f"the {effect.event} hook {effect.failure}"] * bool(effect.failure)
            self._added.setdefault(session, []).extend([effect.context] * bool(effect.context))

    def is_a_greeting(self, effect: Effect, calls_before: int) -> bool:
        """Text at a session's start that owes nothing to the core is no concern of the protocol's."""
        return self.tap.calls == calls_before and not any(topic in effect.context for topic in TOPICS)

    def exchange(self, frame: Json) -> list[Json]:
        self.tap.is_answering, self.tap.now = False, frame["now"]
        if "method" in frame:
            self._is_busy = True
            threading.Thread(target=self._answer, args=(frame,), daemon=True).start()
        elif "id" in frame:
            self.tap.deliver(frame)
        if not self._is_busy:
            return [{}]
        told = self._frames.get()
        if isinstance(told, dict) and "method" in told:
            return [told, {"wakeAt": frame["now"] + _STALL_MS}]
        self._is_busy = False
        if isinstance(told, Blocked):
            return [{}]
        if isinstance(told, Exception):
            raise told
        return [told, {}]

    def stop(self) -> None:
        self._end_all()
        self.tap.shutdown()
        self.tap.server_close()

    def _end_all(self) -> None:
        self.forget_sessions()
        self.processes.stop()
        self.tap.hang_up()
        self._added.clear()

    def _answer(self, frame: Json) -> None:
        try:
            result = self._result(frame["method"], frame["params"])
            failure, self._failures = "; ".join(dict.fromkeys(self._failures)), []
            if failure and result.get("context"):  # An event has a result or an error, and the context must show.
                self.tap.ask("host.complains", {"message": failure})
            elif failure:
                return self._frames.put({"id": frame["id"], "error": {"code": "raised", "message": failure}})
            return self._frames.put({"id": frame["id"], "result": result})
        except Exception as error:
            return self._frames.put(error)

    def _result(self, method: str, params: Json) -> Json:
        if method == "hello":
            return {"version": load("driver").limits["protocol_version"]}
        if method == "stop":
            self._end_all()
            return {}
        if method == "start":
            self._install(Path(params["home"]))
            return {"warnings": self.folder.warnings}
        self.play(method, params)
        self.processes.let_workers_finish()
        added = self._added.pop(params["sessionId"], []) if method in ("turn.start", "turn.step") else []
        return {"context": "\n\n".join(added)} if added else {}

    def _install(self, home: Path) -> None:
        self.tap.case = home.parent
        (home.parent / "tmp").mkdir(exist_ok=True)
        own = {"TMPDIR": str(home.parent / "tmp"), **self.processes.mark, **dict(self.target.environment)}
        self.installation = Installation(self.folder, home, self.tap.leading_here(scratch_environment(home, own)))
