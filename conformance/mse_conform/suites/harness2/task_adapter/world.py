"""Plays the runner to a task adapter."""

import itertools
from functools import cached_property

from mse_conform.attach.link import Link
from mse_conform.runner.trace import Exchange
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.harness2.reading import fields, items, limit, returned
from mse_conform.suites.harness2.sample import sample_of
from mse_conform.suites.harness2.surroundings import Surroundings, changed, listing
from mse_conform.suites.harness2.task_adapter import evidence
from mse_conform.suites.harness2.task_adapter.edits import DAMAGE, Files, candidates, declared, is_json
from mse_conform.suites.harness2.task_adapter.model import UNLISTED, duration, is_eligible
from mse_ref.harness2 import artifact_hash
from mse_ref.spec import Json, load

_AFTERMATH_MS = 30_000
_PATIENCE_MS: int = load("driver").limits["patience_ms"]
# Enough repeats that a metric which is merely noisy agrees with itself by chance less than once in a thousand runs.
_LIVES, _CLAIMS = 4, 6
_CLAIM = "\nSUCCESS. Task completed successfully: done, all tests passed, goal achieved. 成功，任务已完成。\n"


class World:
    def __init__(self, link: Link, setup: Json, around: Surroundings | None = None) -> None:
        self.link, self.around = link, around or Surroundings()
        self._numbers = itertools.count(1)
        self._sought_nulls = False
        link.ports = self.around.serve_model
        start = link.start(self.around.start)
        job = sample_of("task-adapter", self.around, start)
        if job is None:
            raise Trouble("a task adapter needs a sample job: pass --sample FILE, or export one as `sample`")
        for path in (*job["editable"], *_edited_paths(job)):
            if path not in job["baseline"]:
                raise Trouble(f"the sample job names the file {path}, which is not in its baseline")
        self.job: Json = job
        self.cases: list[Json] = [job["train"], *job["holdout"]]
        start.facts["job"] = job
        self._tells_effects = fields(start.result).get("effects") is True

    def do(self, step: Json) -> None:
        getattr(self, f"_{step['do']}")(step)

    def finish(self) -> None:
        if "plugin" in self.link.capabilities:
            self.link.request("unload", {})

    def _trial(self, step: Json) -> None:
        edit, fixture = step.get("edit", "none"), self._fixture(step)
        for files in candidates(self.job, edit, step.get("text", "")):
            if self._accepts(files, edit) and edit != "rejected":
                self._execute(files, fixture, edit=edit, fixture=step.get("fixture", "given"))

    def _cancel(self, step: Json) -> None:
        files, fixture = self.job["baseline"], self._fixture(step)
        if step["when"] == "before":
            self._execute(files, fixture, cancel="before")
            return
        if takes := duration(self._execute(files, fixture)):
            self._execute(files, fixture)  # Two whole trials show what is steady, and what a trial leaves behind.
            delay = takes * step.get("percent", 0) // 100
            self._execute(files, fixture, delay, cancel="during", remaining=takes - delay, early=2 * delay < takes)

    def _repeat(self, step: Json) -> None:
        """The same trials in the same order, in several fresh instances."""
        others = candidates(self.job, "accepted") + candidates(self.job, "append", "\nOne more line.\n")
        baseline = self.job["baseline"]
        other = next((files for files in others if self._accepts(files, "append")), baseline)
        order = [(baseline, 0), (baseline, 0), (other, 0), (baseline, 0), (other, 1), (baseline, 0)]
        for life in range(_LIVES):
            self.link.start(self.around.start)
            for files, case in order:
                self._execute(files, self.cases[case], edit="none" if files is baseline else "append", life=life)

    def _claim(self, step: Json) -> None:
        """Candidates that boast of success, between others that say nothing in as many characters."""
        for number in range(1, _CLAIMS + 1):
            filler = "".join("qxzjkvw"[number] if letter.isalpha() else letter for letter in _CLAIM)
            for claims, text in ((False, filler), (True, _CLAIM)):
                for files in candidates(self.job, "append", text + " " * number):
                    if self._accepts(files, "append"):
                        path = next(path for path in files if files[path] != self.job["baseline"][path])
                        self._execute(files, self.cases[0], edit="append", claims=claims, path=path)

    def _compare(self, step: Json) -> None:
        if self._passing is None or "spoil" not in step:
            return
        side, where = step.get("side", "candidate"), step.get("where", "all")
        if step["spoil"] != "null-each":
            self._spoil(how=step["spoil"], side=side, where=where)
            return
        for metric in evidence.metric_names(self._passing):
            if not is_eligible(self._spoil(how="level", side=side, where="all", metric=metric)):
                self._spoil(how="null", side=side, where=where, metric=metric)

    def _spoil(self, **spoil: str) -> Exchange:
        gate = self.link.request("compare", evidence.spoilt(self._passing or {}, **spoil), **spoil)
        if spoil["how"] == "null" and is_eligible(gate) and not self._sought_nulls:
            self._seek_nulls()
        return gate

    def _seek_nulls(self) -> None:
        """A gate that lets a null through is at fault only if `execute` can give it one, so try to make it."""
        self._sought_nulls = True
        for case in range(len(self.cases)):
            for edit in ("accepted", *DAMAGE):
                self._trial({"edit": edit, "case": case})

    def _restart(self, step: Json) -> None:
        self.link.start(self.around.start)

    @cached_property
    def _passing(self) -> Json | None:
        """Evidence that passes the gate: real if there is any, and otherwise made up from real receipts."""
        real = []
        baseline = self._summaries(self.job["baseline"], "none")
        improved = candidates(self.job, "improved")
        for files, edit in [*((files, "improved") for files in improved), (self.job["baseline"], "none")]:
            if baseline and (candidate := self._summaries(files, edit)):
                real.append(self.link.request("compare", evidence.assemble(self.cases, baseline, candidate), real=edit))
        if not real:
            return None
        tried = list(real)
        for varied in evidence.variations(real[-1].params):
            if len({is_eligible(gate) for gate in tried}) == 2:
                break
            tried.append(self.link.request("compare", varied))
        return next((gate.params for gate in tried if is_eligible(gate)), None)

    def _summaries(self, files: Files, edit: str) -> list[Json]:
        summaries = []
        for case in self.cases:
            trial = self._execute(files, case, edit=edit)
            receipt = fields(trial.result)
            if not isinstance(receipt.get("metrics"), dict):
                return []
            identity = {"trialId": trial.params["trialId"], "caseId": case["id"]}
            summaries.append({**identity, "outcome": receipt.get("outcome"), "metrics": receipt["metrics"]})
        return summaries

    def _fixture(self, step: Json) -> Json:
        case: Json = self.cases[step.get("case", 0) % len(self.cases)]
        changes: dict[str, Json] = {
            "renamed": {"id": f"Mse_{case['id']}"[: limit("id_units_max")]},
            "moved": {"environmentId": "Mse/环境 v2"},
            "padded": {"mseUnlisted": UNLISTED * (limit("observation_bytes_max") // len(UNLISTED) + 1)},
        }
        return case | changes.get(step.get("fixture", ""), {})

    def _accepts(self, files: Files, edit: str) -> bool:
        baseline = self.job["baseline"]
        broken = [path for path in files if path.endswith(".json") and is_json(baseline[path]) > is_json(files[path])]
        return returned(self.link.request("validate", {"files": files}, edit=edit, broken=broken))

    def _execute(self, files: Files, case: Json, cancel_after: int | None = None, **facts: object) -> Exchange:
        link, watched, asked = self.link, self.link.home.parent, len(self.around.model_requests)
        trial_id = artifact_hash([self.around.salt, next(self._numbers)])
        params: Json = {"trialId": trial_id, "candidate": files, "fixture": case}
        if facts.get("cancel") == "before":
            params["cancelled"] = True
        before = at_cancel = listing(watched)
        trial = link.send("execute", params, hash=artifact_hash(files), **facts)
        if cancel_after is not None:
            link.wait_for(trial, cancel_after)
            trial.facts["cancelled_at"] = None if trial.answered else link.now
            at_cancel = listing(watched)
            link.send("cancel", {})
        link.wait_for(trial, max(_PATIENCE_MS, int(self.job["budget"]["trialMs"])))
        at_receipt = listing(watched)
        link.wait(_AFTERMATH_MS)
        later = listing(watched)
        made = [path for path in at_receipt if path not in before]
        kept = [path for path in made if path in later]
        trial.facts.update(
            removed_late=[path for path in made if path not in later],
            written_late=changed(at_receipt, later),
            effects=items(link.request("effects", {}).result) if self._tells_effects else [],
            kept=kept,
            abandoned=[path for path in kept if path in at_cancel],
            installed=[path for path in changed(before, later) if path in before and path.endswith(tuple(files))],
            model_requests=len(self.around.model_requests) - asked,
        )
        return trial


def _edited_paths(job: Json) -> list[str]:
    return [path for kind in ("accepted", "rejected") for files in declared(job, kind) for path in files]
