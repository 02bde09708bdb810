"""The search: propose two kinds of edit, probe each, compose them, select a final version, and reflect.

It is given a brief and two kinds of call, so it cannot see a holdout case. What it selects is a trial that was made.
"""

import json
import re
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, Protocol

from mse_ref.harness2 import missions
from mse_ref.harness2.candidates import apply_edit
from mse_ref.harness2.contract import constant, limit, require
from mse_ref.harness2.job import Brief
from mse_ref.harness2.ports import Files
from mse_ref.harness2.receipts import Trial
from mse_ref.spec import Json

Trials = dict[str, Trial]


class SearchCalls(Protocol):
    def probe(self, label: str, candidate: Files, role: str = ...) -> Trial: ...

    def ask(self, event: str, stage: str, mission: str, files: Files) -> Json: ...


@dataclass(frozen=True)
class Finding:
    baseline: Trial
    selected: Trial
    experience: Json | None


@dataclass(frozen=True)
class Search:
    brief: Brief
    lessons: list[Json]
    calls: SearchCalls

    def run(self) -> Finding:
        steps = range(1, self.brief.k + 1)
        baselines = {f"base{i}": self.calls.probe(f"base{i}", self.brief.baseline, "baseline") for i in steps}
        finals = (self._parallel if self.brief.mode == "parallel" else self._sequential)(baselines, steps)
        token = f"{constant('modes')[self.brief.mode]}{self.brief.k}"
        selected = self._select(f"select.{token}", list(finals.values()))
        context = self._context(selected.candidate, {"base1": baselines["base1"], "selected": selected})
        reply = self.calls.ask("reflect", f"experience.{token}", missions.REFLECT, context)
        return Finding(baselines["base1"], selected, _experience(reply))

    def _parallel(self, baselines: Trials, steps: range) -> Trials:
        current = self.brief.baseline
        edits: Trials = {}
        for step in steps:
            edits |= self._propose(step, current, baselines)
        return {f"agg{step}": self._compose(f"agg{step}", current, baselines, edits) for step in steps}

    def _sequential(self, baselines: Trials, steps: range) -> Trials:
        current, known, finals = self.brief.baseline, baselines, {}
        for step in steps:
            label = f"c{step}"
            finals[label] = self._compose(label, current, known, self._propose(step, current, known))
            current, known = finals[label].candidate, {"base1": baselines["base1"], label: finals[label]}
        return finals

    def _propose(self, step: int, current: Files, known: Trials) -> Trials:
        context = self._context(current, known)
        kinds = {f"inv{step}": missions.GENERAL_EDIT, f"dom{step}": missions.DOMAIN_EDIT}
        edits = {label: self._edit("propose", label, mission, current, context) for label, mission in kinds.items()}
        return {label: self.calls.probe(label, candidate) for label, candidate in edits.items()}

    def _compose(self, label: str, current: Files, known: Trials, edits: Trials) -> Trial:
        context = self._context(current, known | edits)
        for name, trial in edits.items():
            context |= {f"edits/{name}/{path}": text for path, text in _changes(current, trial.candidate).items()}
        return self.calls.probe(label, self._edit("compose", label, missions.COMPOSE, current, context))

    def _edit(self, event: str, label: str, mission: str, current: Files, context: Files) -> Files:
        complaint = ""
        for attempt in range(1, limit("edit_attempts_max") + 1):
            reply = self.calls.ask(event, f"{label}.a{attempt}", mission + complaint, context)
            try:
                return apply_edit(current, reply, self.brief.editable)
            except ValueError as error:
                complaint = f"\nYour last reply was refused: {error}."
        return current

    def _select(self, stage: str, finals: list[Trial]) -> Trial:
        if len(finals) == 1:
            return finals[0]
        # Letters, not labels: a later round should not win for being later.
        lettered = dict(zip(ascii_uppercase, finals, strict=False))
        context = self._context(self.brief.baseline, {})
        for letter, trial in lettered.items():
            shown = {"changedFiles": _changes(self.brief.baseline, trial.candidate), "trial": _observed(trial)}
            context[f"candidates/{letter}.md"] = _text(shown)
        choice = self.calls.ask("select", stage, missions.SELECT, context).get("choice")
        if not isinstance(choice, str) or choice not in lettered:
            raise ValueError(f"the model chose {choice!r:.40}, which is not one of {', '.join(lettered)}")
        return lettered[choice]

    def _context(self, current: Files, trials: Trials) -> Files:
        return {
            "task.md": f"Domain: {self.brief.domain}\n\n{self.brief.task}",
            "case.json": _text(self.brief.train),
            "lessons.json": _text(self.lessons),
            **{f"current/{path}": text for path, text in current.items()},
            **{f"trials/{label}.json": _text(_observed(trial)) for label, trial in trials.items()},
        }


def _changes(before: Files, after: Files) -> Files:
    return {path: text for path, text in after.items() if text != before[path]}


def _observed(trial: Trial) -> Json:
    return {"outcome": trial.outcome, "metrics": trial.metrics, "observation": trial.observation}


def _text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _experience(reply: Json) -> Json | None:
    given = reply.get("experience")
    if given is None:
        return None
    if not isinstance(given, dict):
        raise ValueError("the experience is not an object")
    fields = {name: given.get(name, "") for name in ("cue", "lesson", "evidence", "confidence")}
    require("experience", fields, "the experience")
    # A lesson is pasted into later prompts, where it must not open a line or a tag of its own.
    experience = {name: re.sub("[\r\n<>]", " ", text).strip() for name, text in fields.items()}
    return experience if experience["cue"] and experience["lesson"] and experience["evidence"] else None
