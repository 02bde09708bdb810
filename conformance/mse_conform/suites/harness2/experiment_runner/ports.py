"""The adapter, model and memory that the kit plays during one run, and the faults that it injects."""

import re
from collections import Counter
from typing import Any

from mse_conform.attach.link import Answer
from mse_conform.runner.trace import Exchange
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.harness2.experiment_runner import jobs
from mse_conform.suites.harness2.reading import fields, items, objects_in, text_of
from mse_ref.harness2 import artifact_hash
from mse_ref.spec import Json

PORTS = {
    "adapter.execute": "trial",
    "model.generate": "model",
    "adapter.validate": "validate",
    "adapter.compare": "compare",
    "memory.recall": "recall",
    "memory.remember": "remember",
    "disk.write": "write",
}
# Each piece is printed wrongly by some hash that is nearly right.
_AWKWARD_TEXT = 'é e\u0301 中 😀 \u2028\x7f\x1f\t"\\/<&>\r\n'


class Ports:
    def __init__(self, job: Json, faults: list[Json]) -> None:
        self._job, self._faults = job, faults
        self._counts: Counter[str] = Counter()
        self._tries: Counter[str] = Counter()
        self._previous: dict[str, Json] = {}

    def serve(self, call: Exchange) -> tuple[Answer, Json]:
        """The answer, and the fault that applies to this call, if any."""
        if call.method not in PORTS:
            raise Trouble(f"the subject called {call.method}, which this role has no port for")
        port = PORTS[call.method]
        self._counts[port] += 1
        usual = getattr(self, f"_{port}")(call)
        fault = next((fault for fault in self._faults if fault["port"] == port and self._aims_at(fault, call)), {})
        reply = fault.get("reply", usual)
        if isinstance(reply, dict):
            earlier, self._previous[port] = self._previous.get(port, {}), reply
            reply = reply | fault.get("set", {}) | {name: earlier.get(name) for name in fault.get("stale", ())}
            reply = {name: value for name, value in reply.items() if name not in fault.get("drop", ())}
        if fault.get("does") == "error" or (port == "validate" and jobs.REJECTED in text_of(call.params)):
            return Answer(
                error={"code": "port_error", "message": f"the {port} failed"}, delay=fault.get("ms", 0)
            ), fault
        return Answer(reply, delay=fault.get("ms", 0)), fault

    def _aims_at(self, fault: Json, call: Exchange) -> bool:
        at = fault.get("at", 1)
        if isinstance(at, int) or at == "all":
            return at in ("all", self._counts[fault["port"]])
        if fault["port"] != "trial":
            return str(call.params.get("stage")).startswith(at)
        case, held_out = _case_id(call), [fields(case).get("id") for case in items(self._job.get("holdout"))]
        cases, nth = (held_out[:1], 1) if at == "holdout" else (held_out[-1:], 2)
        return case in cases and self._tries[case] == nth

    def _trial(self, call: Exchange) -> Json:
        files, case = fields(call.params, "candidate"), fields(call.params, "fixture")
        self._tries[_case_id(call)] += 1
        call.facts["hash"] = artifact_hash(call.params.get("candidate"))
        distance = 5.5 if files == self._job.get("baseline") else 0
        return {
            "trialId": call.params.get("trialId"),
            "candidateHash": call.facts["hash"],
            "caseId": case.get("id"),
            "environmentId": case.get("environmentId"),
            "cleanup": "settled",
            "outcome": "success",
            "metrics": {"distance": distance, "unmeasured": None, "serial": self._counts["trial"]},
            "observation": {"note": jobs.OBSERVATION, "goal": case.get("goal")},
        }

    def _model(self, call: Exchange) -> Json:
        number, stage = self._counts["model"], str(call.params.get("stage"))
        editable = [path for path in items(self._job.get("editable")) if isinstance(path, str)] or [jobs.PROMPT]
        path = editable[number % len(editable)]
        text = f"{fields(self._job, 'baseline').get(path, '')}{jobs.REPLY} {number} {_AWKWARD_TEXT}"
        lesson = {"cue": "far from the goal", "lesson": f"{jobs.EXPERIENCE} <b>Walk</b>\r\nstraight."}
        replies: dict[str, Json] = {
            "edit": {"files": {path: text}},
            "select": {"choice": "B" if self._job.get("k") != 1 else "A"},
            "experience": {"experience": lesson | {"evidence": "The distance fell.", "confidence": "high"}},
        }
        # A runner with stage labels of its own gets every kind of answer at once.
        kind = "edit" if re.fullmatch(r"(inv|dom|agg|c)\d+\.a\d+", stage) else stage.partition(".")[0]
        reply = replies.get(kind) or replies["edit"] | replies["select"] | replies["experience"]
        return reply | {"usage": {"inputTokens": 100 + number, "outputTokens": 10, "cachedTokens": 0}}

    def _compare(self, call: Exchange) -> Json:
        sound = all(part.get("outcome", "success") == "success" for part in objects_in(call.params))
        return {"eligible": sound, "reason": "nearer" if sound else "unknown-evidence"}

    def _recall(self, call: Exchange) -> list[Json]:
        return [{"lesson": f"{jobs.RECALLED} Look before you walk.", "evidenceRefs": ["earlier-trial"]}]

    def _validate(self, call: Exchange) -> Any:
        return None

    _remember = _write = _validate


def _case_id(call: Exchange) -> str:
    return str(fields(call.params, "fixture").get("id"))
