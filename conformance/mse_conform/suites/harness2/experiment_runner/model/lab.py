"""The state of a lab at each event, as the public lab would have it."""

from dataclasses import dataclass, field, replace

from mse_conform.runner.trace import Exchange, Trace
from mse_conform.suites.harness2.experiment_runner.model.admission import flaw_in
from mse_conform.suites.harness2.reading import limit, misfit, returned
from mse_ref.spec import Json

Entry = tuple[str, str]
"""The kind and id of a registration."""


@dataclass(frozen=True)
class LabState:
    jobs: list[Json] = field(default_factory=list)
    enabled: bool = False
    entries: frozenset[Entry] = frozenset()
    disposed: frozenset[Entry] = frozenset()
    running: tuple[Exchange, ...] = ()

    def refusal(self, event: Exchange) -> str | None:
        """The code with which the public lab refuses this event."""
        params = event.params
        if event.method == "lab.open":
            keys = {(job.get("sessionId"), job.get("id")) for job in params["jobs"]}
            fits = len(keys) == len(params["jobs"]) <= limit("lab_jobs_max")
            return None if fits and not any(map(flaw_in, params["jobs"])) else "invalid-job"
        if event.method == "lab.register":
            exposed = params["kind"] == "adapter" and not params["isolated"]
            flaws = (misfit("common#/$defs/id", params["id"]), exposed, entry_of(event) in self.entries)
            return "invalid-registration" if any(flaws) else None
        busy = any(run.ended is None or run.ended > event.began for run in self.running)
        if event.method == "lab.dispose":
            return "busy" if all((busy, params["kind"] == "adapter", entry_of(event) in self.entries)) else None
        if event.method != "lab.run":
            return None
        adapters = {(job["sessionId"], job["id"]): job["adapter"] for job in reversed(self.jobs)}
        adapter = adapters.get((params["sessionId"], params["jobId"]))
        grounds = {
            "disabled": not self.enabled,
            "unknown-job": adapter is None,
            "unknown-adapter": ("adapter", adapter) not in self.entries,
            "busy": busy,
        }
        return next((code for code, holds in grounds.items() if holds), None)

    def after(self, event: Exchange) -> "LabState":
        if event.method == "lab.run":
            return replace(self, running=(*self.running, event))
        if not returned(event):
            return self
        if event.method == "lab.open":
            return LabState(event.params["jobs"], event.params["enabled"])
        if event.method == "lab.register":
            return replace(self, entries=self.entries | {entry_of(event)}, disposed=self.disposed - {entry_of(event)})
        if event.method == "lab.dispose":
            return replace(self, entries=self.entries - {entry_of(event)}, disposed=self.disposed | {entry_of(event)})
        return replace(self, enabled=False) if event.method == "lab.close" else self


def entry_of(event: Exchange) -> Entry:
    return event.params["kind"], event.params["id"]


def lab_states(trace: Trace) -> dict[Exchange, LabState]:
    """Each lab event, with the state that it met."""
    states, state = {}, LabState()
    for event in trace.exchanges:
        if event.method.startswith("lab."):
            states[event] = state
            state = state.after(event)
    return states
