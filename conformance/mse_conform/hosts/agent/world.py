"""The adapter's world, kept to what can happen to an agent that is called for one turn at a time."""

from mse_conform.attach.link import Link
from mse_conform.hosts.agent.host import AgentHost, Habits
from mse_conform.suites.mse.adapter.world.sessions import Session
from mse_conform.suites.mse.adapter.world.world import AdapterWorld
from mse_ref.spec import Json

_NOT_PLAYED = frozenset({"project", "instance", "newProcess", "meanwhile", "refused"})
_MOST_ROUNDS = 8


class AgentWorld(AdapterWorld):
    def __init__(self, link: Link, setup: Json, habits: Habits) -> None:
        setup = {**setup, "project": None, "sharedTurnIds": False, "environment": habits.environment}
        self._agent = AgentHost(link, setup, habits)
        super().__init__(link, setup, self._agent)

    def do(self, step: Json) -> None:
        step = {field: value for field, value in step.items() if field not in _NOT_PLAYED}
        super().do({**step, "reuse": "session"} if "reuse" in step else step)

    def finish(self) -> None:
        super().finish()
        self._agent.tidy_up()

    def _do_wait(self, step: Json) -> None:
        self._agent.let_all_go_on()
        super()._do_wait(step)

    def _do_rounds(self, step: Json) -> None:
        super()._do_rounds({**step, "count": min(step["count"], _MOST_ROUNDS)})

    def _end_session(self, session: Session, reason: str) -> None:
        self._agent.end(session.turn, "interrupted")
        super()._end_session(session, reason)

    def _wind_down(self) -> None:
        super()._wind_down()
        if not self._tap.endless:
            self._agent.ask("exit", {})
