"""The adapter's world, kept to what can happen in a host whose hooks are commands."""

import time
from collections.abc import Iterator
from typing import Any

from mse_conform.attach.link import Answer, Link
from mse_conform.hosts import Profile
from mse_conform.hosts.commands.core_tap import store_for
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.world.host import Host
from mse_conform.suites.mse.adapter.world.sessions import Turn
from mse_conform.suites.mse.adapter.world.texts import RULE
from mse_conform.suites.mse.adapter.world.world import AdapterWorld
from mse_ref import Engine
from mse_ref.spec import Json

_NEAREST = {("reuse", "turn"): "session", ("status", "capped"): "completed", ("wording", "blank"): "task"}
_NEVER = ("twice", "overtaken")
_ROUNDS_MAX = 3
_CONFIG = {
    "adapterId": "adapter_id",
    "instanceId": "instance_id",
    "maxContextBytes": "max_context_bytes",
    "maxLessons": "max_lessons",
}


class _HookHost(Host):
    def __init__(self, link: Link, setup: Json) -> None:
        super().__init__(link, {**setup, "sharedTurnIds": False})
        self._carried: dict[Turn, str] = {}

    def request(self, turn: Turn, step: Json) -> None:
        """A context is in the transcript or it is not, so every request of a turn carries the same."""
        super().request(turn, {**step, "carries": self._carried.setdefault(turn, step.get("carries", "all"))})

    def internal_turn(self, step: Json) -> None:
        """A task that the model has scheduled runs in the session that scheduled it."""
        if "schedules" not in step.get("host", ()):
            return super().internal_turn(step)
        self.end((session := self.session(step)).turn)
        return self.end(self.begun(*self.begin(session, step)))

    def tool(self, turn: Turn, step: Json) -> None:
        super().tool(turn, step)
        self.later_step(turn, {})  # What the tool's hooks add shows there.

    def end(self, turn: Turn | None, status: str = "completed", step: Json | None = None) -> None:
        super().end(turn, _NEAREST.get(("status", status), status), step)


class HookWorld(AdapterWorld):
    def __init__(self, profile: Profile, link: Link, setup: Json) -> None:
        self._profile = profile
        link.now = time.time_ns() // 10**6  # A hook holds a receipt's expiry against its own clock.
        host = _HookHost(link, setup)
        host.tap.open_engine, link.ports = self._engine, self._serve
        super().__init__(link, setup, host)

    def do(self, step: Json) -> None:
        nearest = {key: _NEAREST.get((key, str(value)), value) for key, value in step.items() if key not in _NEVER}
        for each in self._as_played(nearest):
            super().do(each)

    def _as_played(self, step: Json) -> Iterator[Json]:
        origin, prompts = step.get("origin", "user"), self._profile.facts["turns"]
        if step["do"] == "rounds":
            yield {**step, "count": min(step["count"], _ROUNDS_MAX)}
        elif step["do"] == "fault":  # A slow core holds up no other process, so its delay would show nothing.
            yield {key: value for key, value in step.items() if key != "ms"}
        elif origin in ("user", "subagent") or "schedules" in step.get("host", ()):
            yield step
        elif origin in prompts:
            yield {**step, "apart": False, "prompt": prompts[origin].replace("{rule}", RULE)}
        elif not prompts:
            yield {**step, "origin": "subagent"}

    def _start(self, anew: bool = False) -> None:
        super()._start()
        self._link.trace.named("start")[-1].facts["hides"] = self._profile.hides

    def _do_restart(self, step: Json) -> None:
        """A hook's state is on disk, and outlives the host's process. Only another store begins another life."""
        host = self._host
        project = step.get("project", host.project) if "project" in host.has else None
        moves = project != host.project
        if step.get("instance", self._instance) != self._instance or (moves and "projects" not in host.has):
            return super()._do_restart(step)
        host.end_lingering()
        sessions = dict(host.sessions)
        for session in sessions.values():
            self._end_session(session, "shutdown")
        host.sessions, host.project = {} if moves else sessions, project
        host.ended.clear()
        return self._tap.unsettled.clear()

    def _engine(self, config: Json, **surroundings: Any) -> Engine:
        """On disk, where `Memory` in a hook finds the turns that are open."""
        named = {keyword: config[key] for key, keyword in _CONFIG.items() if key in config}
        return Engine(store_for(self._link.home, config), keep_turns=True, **named, **surroundings)

    def _serve(self, call: Exchange) -> Answer | None:
        if call.method == "host.rejected":
            call.facts |= {"fix": call.params.pop("fix"), "cause": call.params["message"].partition(":")[0]}
        return self._tap.serve(call)
