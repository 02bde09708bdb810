"""The experiment runner: each job runs at most once, and its candidate is never adopted."""

import os
import threading

from mse_ref.base.clock import Clock, system_clock
from mse_ref.base.ids import IdSource, random_id
from mse_ref.harness2.calls import Calls
from mse_ref.harness2.contract import constant, limit, require
from mse_ref.harness2.deadline import Deadline, Interrupted
from mse_ref.harness2.errors import Refused, Stopped, describe
from mse_ref.harness2.folder import JobFolder, run_hash
from mse_ref.harness2.hashing import artifact_hash, copied
from mse_ref.harness2.job import Job, parse_job
from mse_ref.harness2.journal import Journal
from mse_ref.harness2.ports import MemoryPort, Model, Signal, TaskAdapter
from mse_ref.harness2.receipts import read_gate
from mse_ref.harness2.search import Finding, Search
from mse_ref.spec import Json


class ExperimentRunner:
    def __init__(
        self,
        directory: str | os.PathLike[str],
        *,
        model: Model,
        adapter: TaskAdapter,
        memory: MemoryPort | None = None,
        clock: Clock = system_clock,
        ids: IdSource = random_id,
    ) -> None:
        """`directory` is the private folder for evidence. `memory` defaults to the adapter's own, if it has one."""
        check_adapter(adapter)
        self._directory, self._model, self._adapter, self._clock = directory, model, adapter, clock
        self._memory: MemoryPort | None = getattr(adapter, "memory", None) if memory is None else memory
        self._ids = ids
        self._busy = threading.Lock()

    def run(self, job: Json, signal: Signal | None = None) -> Json:
        """The job's result; the stored one if it has completed before. Raises Refused or Stopped."""
        signal = signal or Signal()
        parsed = self._admit(job)
        if signal.cancelled:
            raise Refused("already-cancelled", "the signal was cancelled before the run began")
        if not self._busy.acquire(blocking=False):
            raise Refused("busy", "this runner is running another job")
        try:
            folder = JobFolder(self._directory, parsed)
            with folder.locked():
                if folder.is_empty():
                    return self._start(parsed, folder, Deadline(signal, self._clock, parsed.budget.wall_ms))
                return folder.stored_result(self._configuration_hashes(parsed))
        except OSError as error:
            raise Refused("storage-failed", describe(error)) from error
        finally:
            self._busy.release()

    def selection(self, job: Json) -> Json | None:
        """`{runHash, artifacts, experience}` for the host to review, or None if the search has selected nothing."""
        folder = JobFolder(self._directory, parse_job(job))
        return folder.read("journal") and folder.read("selection")

    def _configuration_hash(self, job: Job) -> str:
        return job.configuration_hash(self._model.id, self._adapter.version)

    def _configuration_hashes(self, job: Job) -> list[str]:
        """Those under which stored evidence is this runner's own."""
        return [self._configuration_hash(job), *former_hashes(job, self._model, self._adapter)]

    def _admit(self, wire: Json) -> Job:
        job = parse_job(wire)
        if job.adapter != self._adapter.id:
            raise Refused("adapter-mismatch", f"the job is for {job.adapter}, and this runner has {self._adapter.id}")
        try:
            self._adapter.validate(dict(job.brief.baseline))
        except Exception as error:
            raise Refused("invalid-baseline", describe(error)) from error
        return job

    def _start(self, job: Job, folder: JobFolder, deadline: Deadline) -> Json:
        lessons = self._recall(job, deadline)
        configuration, evidence_id = self._configuration_hash(job), self._ids()
        session = artifact_hash(job.session_id)[: limit("model_session_digits")]
        context = {
            "configurationHash": configuration,
            "runHash": run_hash(configuration, evidence_id),
            "modelSessionId": f"harness2:{session}:{self._ids()}",
            "evidenceId": evidence_id,
            "lessons": lessons,
        }
        with folder.beginning():
            folder.write("context", context)
            journal = Journal(folder, job, context, self._clock, has_memory=self._memory is not None)
        try:
            result = self._experiment(Calls(job, context, self._adapter, self._model, journal, deadline), folder)
            journal.complete(result)
        except Stopped as stopped:
            journal.stop(stopped.code)
            raise
        except Exception as error:
            reason = "cancelled-or-budget-exhausted" if isinstance(error, Interrupted) else "experiment-failed"
            journal.stop(reason)
            raise Stopped(reason, describe(error)) from error
        return result

    def _recall(self, job: Job, deadline: Deadline) -> list[Json]:
        query = {"sessionId": job.session_id, "task": job.brief.task}
        try:
            recalled = [] if self._memory is None else deadline.call(self._memory.recall, query)
            if not isinstance(recalled, list):
                raise ValueError("recall did not return a list")
            lessons = copied([*job.lessons, *recalled][: limit("lessons_max")])
            require("memory#/$defs/recalled", lessons, "the recalled lessons")
        except Exception as error:
            raise Refused("recall-failed", describe(error)) from error
        return [{"lesson": lesson["lesson"], "evidenceRefs": lesson["evidenceRefs"]} for lesson in lessons]

    def _experiment(self, calls: Calls, folder: JobFolder) -> Json:
        finding = Search(calls.job.brief, calls.context["lessons"], calls).run()
        selection = {"artifacts": finding.selected.candidate, "experience": finding.experience}
        folder.write("selection", {"runHash": calls.context["runHash"], **selection})
        evidence = _gather_evidence(calls, finding)
        result = {
            "jobId": calls.job.id,
            "runHash": calls.context["runHash"],
            "upstreamRevision": constant("upstream_revision"),
            "modelCalls": calls.journal.count("model"),
            "trials": calls.journal.count("trial"),
            **evidence,
            "gate": read_gate(self._adapter.compare(copied(evidence)), evidence),
            "artifactHash": artifact_hash(finding.selected.candidate),
            "evidenceRefs": calls.journal.trial_ids(),
            "lessonAvailable": finding.experience is not None,
            "adopted": False,
        }
        calls.deadline.check()
        if self._memory is not None:
            calls.journal.begin_remembering(result)
            record = {"sessionId": calls.job.session_id, "result": result, "experience": finding.experience}
            calls.deadline.call(self._memory.remember, record, calls.journal.save)
            calls.journal.end_remembering()
        return result


def former_hashes(job: Job, model: Model, adapter: TaskAdapter) -> list[str]:
    return [job.configuration_hash(model.id, version) for version in getattr(adapter, "former_versions", ())]


def check_adapter(adapter: TaskAdapter) -> None:
    try:
        declared = copied({name: getattr(adapter, name, None) for name in ("id", "version", "isolated")})
        require("adapter", declared, "the adapter")
        for method in ("validate", "execute", "compare"):
            if not callable(getattr(adapter, method, None)):
                raise ValueError(f"the adapter has no {method} method")
    except ValueError as error:
        raise Refused("invalid-registration", str(error)) from None


def _gather_evidence(calls: Calls, finding: Finding) -> Json:
    """The training pair was tried during the search. Each holdout case gets its pair now, baseline first."""
    sides = {"baseline": finding.baseline, "candidate": finding.selected}
    holdout = [
        {"caseId": case["id"]}
        | {role: calls.hold_out(case, trial.candidate, role).summary() for role, trial in sides.items()}
        for case in calls.job.holdout
    ]
    return {"train": {role: trial.summary() for role, trial in sides.items()}, "holdout": holdout}
