"""Plays the runner to a memory port."""

from mse_conform.attach.link import Link
from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.memory_port.records import TASK, record_of, reworded
from mse_conform.suites.harness2.memory_port.store import read_store
from mse_conform.suites.harness2.reading import limit, returned, text_of
from mse_conform.suites.harness2.sample import declaration, sample_of
from mse_conform.suites.harness2.surroundings import Surroundings
from mse_ref.spec import Json

_BETWEEN_WRITES_MS = 1000


class World:
    def __init__(self, link: Link, setup: Json, around: Surroundings | None = None) -> None:
        self.link, self.around = link, around or Surroundings()
        link.ports = self.around.serve_model
        start = link.start(self.around.start)
        self._shows_store = declaration(start).get("stored") is True
        sample = sample_of("memory-port", self.around, start) or {}
        own = sample.get("sessionId", f"会话/{self.around.salt}:1")
        start.facts["only_session"] = sample.get("sessionId")
        self._sessions = {"own": own, "other": f"{own}0"}
        self._records: dict[int, Json] = {}

    def do(self, step: Json) -> None:
        getattr(self, f"_{step['do']}")(step)

    def finish(self) -> None:
        pass

    def _remember(self, step: Json) -> None:
        record, cancel = self._record(step), step.get("cancel")
        params = reworded(record) if step.get("reworded") else record
        write = self._send(params | ({"cancelled": True} if cancel == "before" else {}), step)
        if cancel == "during" and not write.answered:
            self.link.send("cancel", {})
        self.link.wait_for(write)
        self._look(record["sessionId"])

    def _together(self, step: Json) -> None:
        *first, last = ({"run": run} for run in step["runs"])
        writes = [self._send(self._record(one) | {"withNext": True}, one, overlaps=True) for one in first]
        for write in (*writes, self._send(self._record(last), last, overlaps=True)):
            self.link.wait_for(write)
        self._look(self._sessions["own"])

    def _flood(self, step: Json) -> None:
        for run in range(-limit("unbounded_lessons"), 0):
            self.link.wait_for(self._send(self._record({"run": run}), {"run": run}, flood=True))
        self._look(self._sessions["own"])

    def _recall(self, step: Json) -> None:
        self._look(self._sessions[step.get("session", "own")])

    def _restart(self, step: Json) -> None:
        self._look(self._sessions["own"])
        self.link.start(self.around.start)
        self._look(self._sessions["own"])

    def _record(self, step: Json) -> Json:
        run, salt = step["run"], self.around.salt
        if run not in self._records:
            session, job = self._sessions[step.get("session", "own")], f"{salt}{step.get('like', run)}"
            lesson = f"{salt}{step.get('lessonOf', run)}"
            self._records[run] = record_of(f"{salt}{run}", session, step.get("kind", "eligible"), job, lesson)
        return self._records[run]

    def _send(self, params: Json, step: Json, **facts: bool) -> Exchange:
        known = {name: step[name] for name in ("run", "cancel", "reworded") if name in step}
        return self.link.send("remember", params, **known, **facts)

    def _look(self, session: str) -> None:
        self.link.wait(_BETWEEN_WRITES_MS)
        recall = self.link.request("recall", {"sessionId": session, "task": TASK})
        if self._shows_store and returned(stored := self.link.request("stored", {})):
            recall.facts["store"] = {"texts": [text_of(stored.result)], "others": [], "told": True}
        else:
            recall.facts["store"] = read_store(self.link.home.parent)
