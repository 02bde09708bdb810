"""Plays the lab to a source, and the engine behind it if the source will take one."""

from mse_conform.attach.link import Link
from mse_conform.runner.trace import Exchange
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.harness2.reading import fate, items, raised
from mse_conform.suites.harness2.sample import sample_of
from mse_conform.suites.harness2.source.model import PRIVATE
from mse_conform.suites.harness2.surroundings import Surroundings, changed, listing
from mse_ref.spec import Json

_OFFERED_SESSION = "Session-1"
# What the engine of the contract's example puts beside its jobs.
_HEADING = {"schema": "agent-mc.experiments/v1", "scope": "isolated-practice-only"}
_LIVES = 3
_AFTERMATH_MS = 100
_PHASES = {"not-started": "preparing", "running": "probe"}


class World:
    def __init__(self, link: Link, setup: Json, around: Surroundings | None = None) -> None:
        self.link, self.around = link, around or Surroundings()
        link.ports = self.around.serve_model
        self._jobs: dict[int, Json] = {}
        for number, status in enumerate(("not-started", "running", "completed", "completed")):
            self._jobs[number] = self._engine_job(number, status, eligible=number == 2)
        self._sample = self.around.sample or {}
        start = self._start()
        self._sample = start.facts["sample"] = sample_of("source", self.around, start) or {}
        if (self._own, self._heading) != (start.params["sessionId"], start.params["engine"]):
            self._start()

    @property
    def _own(self) -> str:
        return str(self._sample.get("sessionId", _OFFERED_SESSION))

    @property
    def _heading(self) -> Json:
        return dict(self._sample.get("engine", _HEADING))

    def do(self, step: Json) -> None:
        getattr(self, f"_{step['do']}")(step)

    def finish(self) -> None:
        if "plugin" in self.link.capabilities:
            self.link.request("unload", {})

    def _read(self, step: Json, aftermath: int = _AFTERMATH_MS, **facts: int) -> None:
        link, kind, asked = self.link, step.get("session", "own"), len(self.around.model_requests)
        session = self._session(kind)
        if kind != "own" and session == self._own:
            return
        before = listing(link.home.parent)
        read = link.request("snapshot", {"sessionId": session}, session=kind, **facts)
        link.wait(aftermath)
        effects = items(link.request("effects", {}).result) + ["model"] * (len(self.around.model_requests) - asked)
        read.facts.update(effects=effects, written=changed(before, listing(link.home.parent)))
        if kind == "own" and read.result == [] and "sessionId" not in self._sample and not self._reads_engine():
            raise Trouble("a source needs a session that it owns: pass --sample FILE, or export `sample`")
        if kind == "own" and raised(read) and "engine.snapshot" in effects and "engine" not in self._sample:
            self._require_a_known_engine(read)

    def _require_a_known_engine(self, read: Exchange) -> None:
        """A source that raises even when the engine has no job objects to the engine itself, which the kit made up."""
        self.link.request("engine", {"jobs": []})
        if raised(self.link.request("snapshot", read.params, session="own", effects=[], written=[])):
            advice = "put what it wants beside `jobs` in the sample's `engine`, or `engine: {}` if it wants nothing"
            raise Trouble(f"on the kit's engine, snapshot {fate(read)}; {advice}")
        self.link.request("engine", {"jobs": list(self._jobs.values())})

    def _repeat(self, step: Json) -> None:
        for life in range(_LIVES):
            self._start()
            for aftermath in (0, _AFTERMATH_MS, 0, 0):
                self._read({}, aftermath, life=life)

    def _job(self, step: Json) -> None:
        if "status" in step:
            self._jobs[step["job"]] = self._engine_job(step["job"], step["status"], step.get("eligible", False))
        elif len(self._jobs) > 1:
            self._jobs.pop(step["job"], None)
        self.link.request("engine", {"jobs": list(self._jobs.values())})

    def _wait(self, step: Json) -> None:
        self.link.wait(step["ms"])

    def _restart(self, step: Json) -> None:
        self._start()

    def _start(self) -> Exchange:
        offered = {"sessionId": self._own, "engine": self._heading, "jobs": list(self._jobs.values())}
        start = self.link.start(self.around.start | offered)
        start.facts["effects"] = items(self.link.request("effects", {}).result)
        return start

    def _reads_engine(self) -> bool:
        return any("engine.snapshot" in exchange.facts.get("effects", ()) for exchange in self.link.trace.exchanges)

    def _session(self, kind: str) -> str | None:
        own = self._own
        alike = {
            "own": own,
            "longer": f"{own}0",
            "shorter": own[:-1],
            "other-case": own.swapcase(),
            "spaced": f"{own} ",
        }
        return {**alike, "other": "mse-other", "empty": "", "wildcard": "*", "inherited": "constructor"}.get(kind)

    def _engine_job(self, number: int, status: str, eligible: bool) -> Json:
        """It has the fields of the contract's example, and those of a monitor's job view."""
        gate = {"eligible": eligible, "adopted": False}
        result = {**gate, "evidenceCount": 2, "gate": gate, "evidenceRefs": ["t1", "t2"], "lesson": PRIVATE}
        return {
            "id": f"job-{number}",
            "status": status,
            "phase": _PHASES.get(status, "settled"),
            "updatedAt": None if status == "not-started" else self.link.now,
            "result": result if status == "completed" else None,
            "task": PRIVATE,
        }
