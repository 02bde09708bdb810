"""An Automations that runs a function as a production run, and can prove afterwards that it did."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mse_ref.base.clock import Clock, system_clock
from mse_ref.base.ids import random_id
from mse_ref.evolution.database import IN_MEMORY, Database, Layout
from mse_ref.evolution.identity import Agent, HostScope, automation_situation
from mse_ref.evolution.service import Evolution
from mse_ref.spec import Json

_LAYOUT = Layout(int.from_bytes(b"MSEa"), 1, "CREATE TABLE runs (id TEXT PRIMARY KEY, proof TEXT NOT NULL)")
_log = logging.getLogger("mse_ref.evolution")


class EmbeddedAutomations:
    def __init__(self, path: str = IN_MEMORY, *, clock: Clock = system_clock) -> None:
        self._db, self._clock = Database(path, _LAYOUT), clock

    def run(
        self, service: Evolution | None, scope: HostScope, automation_id: str, work: Callable[[Agent], object]
    ) -> Json:
        """Give `work` an Agent with its guidance, and return the run's proof.

        The run has failed if `work` raises an Exception. If it is interrupted, nothing is recorded.
        """
        run_id, situation = f"run-{random_id()}", automation_situation(automation_id)
        context = {"mode": "production", "automationId": automation_id, "occurrenceId": run_id}
        agent = Agent(scope.workspace, scope.preset, f"session-{random_id()}", context)
        session = {"automationId": automation_id, "sessionId": agent.session_id}
        where = {"workspace": scope.workspace, "agentPreset": scope.preset, **session}
        exposure, status = None, "succeeded"
        if service:
            with _optional():
                service.session_start(agent)
        try:
            work(agent)
        except Exception:
            _log.warning("%s failed", situation, exc_info=True)
            status = "failed"
        if service:
            with _optional():
                exposure = service.capture_automation_exposure(where)
        run = {"runId": run_id, "situation": situation, "occurredAt": self._clock(), **session, **(exposure or {})}
        proof = run | {
            "executionKind": "agent",
            "status": status,
            "scope": {"workspace": scope.workspace, "preset": scope.preset},
            "evidenceRef": {"kind": "automation-run", "ref": run_id},
        }
        self._db.insert("runs", id=run_id, proof=json.dumps(proof))
        if service:
            with _optional():
                result = {"outcome": status, "detail": f"The run {status}.", "idempotencyKey": run_id}
                service.record_automation_outcome(where | run | result)
        return proof

    def resolve_quality_evidence(self, run_id: str) -> Json | None:
        proof = self._db.value("SELECT proof FROM runs WHERE id = ?", run_id)
        return None if proof is None else dict(json.loads(proof))

    def validate_quality_evidence(self, proof: Json) -> bool:
        return self.resolve_quality_evidence(proof["runId"]) == proof

    def close(self) -> None:
        self._db.close()


@contextmanager
def _optional() -> Iterator[None]:
    """A run goes on whatever becomes of its recorder."""
    try:
        yield
    except Exception:
        _log.warning("the evolution service failed, and the run goes on without it", exc_info=True)
