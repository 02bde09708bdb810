"""The only way to a trial or the model: within budget, journalled first, one at a time, and never retried."""

from dataclasses import dataclass

from mse_ref.harness2.candidates import check_size
from mse_ref.harness2.contract import fits, require_size
from mse_ref.harness2.deadline import Deadline, Interrupted
from mse_ref.harness2.errors import Stopped, describe
from mse_ref.harness2.hashing import artifact_hash, canonical_bytes, copied
from mse_ref.harness2.job import Job
from mse_ref.harness2.journal import Journal
from mse_ref.harness2.ports import Files, Model, TaskAdapter
from mse_ref.harness2.receipts import Trial, bind
from mse_ref.spec import Json

TOKEN_COUNTS = ("inputTokens", "outputTokens", "cachedTokens")


@dataclass(frozen=True)
class Calls:
    job: Job
    context: Json
    adapter: TaskAdapter
    model: Model
    journal: Journal
    deadline: Deadline

    def probe(self, label: str, candidate: Files, role: str = "candidate") -> Trial:
        return self._trial("probe", label, candidate, self.job.brief.train, "train", role)

    def hold_out(self, case: Json, candidate: Files, role: str) -> Trial:
        return self._trial("holdout", f"holdout:{case['id']}:{role}", candidate, case, "holdout", role)

    def ask(self, event: str, stage: str, mission: str, files: Files) -> Json:
        budget = self.job.budget
        self.deadline.check()
        if self.journal.count("model") >= budget.model_calls:
            raise Interrupted(f"budget.modelCalls ({budget.model_calls}) ran out before {stage}")
        if (size := canonical_bytes({"mission": mission, "files": files})) > budget.context_bytes:
            raise Interrupted(f"{stage} needs {size} bytes of context; budget.contextBytes is {budget.context_bytes}")
        request_id = f"worker:{self.journal.count('model') + self.journal.count('trial') + 1}"
        call_id = artifact_hash({"runHash": self.context["runHash"], "requestId": request_id})
        request = {"id": call_id, "sessionId": self.context["modelSessionId"], "stage": stage, "mission": mission}
        request |= {"files": files, "editable": list(self.job.brief.editable)}
        self.journal.begin_call("model", call_id, event, {"requestId": request_id, "stage": stage})
        reply = self.deadline.call(self.model.generate, request, self.journal.save)
        if not isinstance(reply, dict):
            raise ValueError(f"the model's reply to {stage} is not an object")
        require_size("model_reply_bytes_max", reply, f"the model's reply to {stage}")
        reply = copied(reply)
        self.journal.end_call({"usage": _usage(reply.get("usage")), "replyHash": artifact_hash(reply)})
        return reply

    def _trial(self, event: str, label: str, candidate: Files, case: Json, group: str, role: str) -> Trial:
        check_size(candidate)
        self.adapter.validate(dict(candidate))
        self.deadline.check()
        if self.journal.count("trial") >= self.job.budget.trials:
            raise Interrupted(f"budget.trials ({self.job.budget.trials}) ran out before {label}")
        trial_id = artifact_hash({"runHash": self.context["runHash"], "label": label})
        request = {"trialId": trial_id, "candidate": candidate, "fixture": case}
        details = {"caseId": case["id"], "group": group, "role": role, "candidateHash": artifact_hash(candidate)}
        self.journal.begin_call("trial", trial_id, event, details)
        try:
            reply = self.deadline.call(self.adapter.execute, request, self.journal.save, self.job.budget.trial_ms)
            trial = bind(request, reply)
        except Exception as error:
            raise Stopped("trial-effect-or-cleanup-unknown", f"trial {label}: {describe(error)}") from error
        self.journal.end_call({"outcome": trial.outcome, "metrics": trial.metrics})
        return trial


def _usage(reported: object) -> Json:
    counts = reported if isinstance(reported, dict) else {}
    return {name: counts[name] if fits("common#/$defs/count", counts.get(name)) else None for name in TOKEN_COUNTS}
