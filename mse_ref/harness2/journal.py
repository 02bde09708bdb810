"""The durable record of a run. Each change is on disk before the next effect starts."""

from contextlib import suppress

from mse_ref.base.clock import Clock
from mse_ref.harness2.contract import after, constant, initial
from mse_ref.harness2.folder import JobFolder
from mse_ref.harness2.hashing import artifact_hash
from mse_ref.harness2.job import Job, public_budget
from mse_ref.spec import Json

_COUNTERS = {"model": "modelCalls", "trial": "trials"}


class Journal:
    def __init__(self, folder: JobFolder, job: Job, context: Json, clock: Clock, *, has_memory: bool) -> None:
        self._folder, self._clock = folder, clock
        self._record: Json = {
            "schema": constant("tag"),
            "id": job.id,
            "adapter": job.adapter,
            "configurationHash": context["configurationHash"],
            "runHash": context["runHash"],
            "sessionHash": artifact_hash(job.session_id),
            "status": initial("status"),
            "phase": initial("phase"),
            "startedAt": clock(),
            "endedAt": None,
            "mode": job.brief.mode,
            "k": job.brief.k,
            "budget": public_budget(job),
            "modelCalls": 0,
            "trials": 0,
            "calls": [],
            "memory": initial("memory"),
            "result": None,
        }
        self._step("status", "start")
        if has_memory:
            self._step("memory", "attach")
        self.save()

    def count(self, kind: str) -> int:
        return int(self._record[_COUNTERS[kind]])

    def trial_ids(self) -> list[str]:
        return [call["id"] for call in self._record["calls"] if call["kind"] == "trial" and call["phase"] == "returned"]

    def begin_call(self, kind: str, call_id: str, event: str, details: Json) -> None:
        self._step("phase", event)
        self._record[_COUNTERS[kind]] += 1
        call = {"id": call_id, "kind": kind, "phase": initial("call")}
        self._record["calls"].append({**call, "startedAt": self._clock(), "endedAt": None, **details})
        self.save()

    def end_call(self, details: Json) -> None:
        call = self._record["calls"][-1]
        call.update(details, phase=after("call", call["phase"], "return"), endedAt=self._clock())
        self.save()

    def begin_remembering(self, result: Json) -> None:
        """The result goes first, so that a write of unknown effect can be reconciled by its run hash."""
        self._record["result"] = result
        self._step("phase", "remember")
        self.save()

    def end_remembering(self) -> None:
        self._step("memory", "store")

    def complete(self, result: Json) -> None:
        self._record["result"] = result
        self._settle("finish")

    def stop(self, reason: str) -> None:
        """If this cannot be saved, the journal goes stale, and the job is still never replayed."""
        self._record["reason"] = reason
        with suppress(OSError):
            self._settle(reason)

    def save(self) -> None:
        self._record["updatedAt"] = self._clock()
        self._folder.write("journal", self._record)

    def _settle(self, event: str) -> None:
        status, phase = after("status", self._record["status"], event), after("phase", self._record["phase"], "settle")
        now = self._clock()
        self._folder.write(
            "journal", self._record | {"status": status, "phase": phase, "updatedAt": now, "endedAt": now}
        )

    def _step(self, machine: str, event: str) -> None:
        self._record[machine] = after(machine, self._record[machine], event)
