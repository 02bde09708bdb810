"""The built-in task: total a list of signed amounts. The baseline forgets the refunds.

A candidate only names one of four rules, which this module applies. Nothing that a model wrote is ever run.
"""

import json
from collections.abc import Callable

from mse_ref.harness2.contract import limit, require
from mse_ref.harness2.hashing import artifact_hash
from mse_ref.harness2.ports import Files, Signal
from mse_ref.harness2.receipts import all_succeeded, pairs
from mse_ref.harness2.scripted_model import ScriptedModel
from mse_ref.spec import Json

SKILL = "skills/experiment/SKILL.md"
PARAMS = "skills/experiment/scripts/params.json"
_FRONT_MATTER = "---\nname: experiment\ndescription: Total the amounts of a ledger.\n---\n"
_PUBLIC_FRONT_MATTER = "---\nname: experiment\ndescription: Bounded isolated task experiment\n---\n"
_ENVIRONMENT = "ledger/v1"
_RULES: dict[str, Callable[[int], int]] = {
    "signed": lambda amount: amount,
    "positive-only": lambda amount: max(amount, 0),
    "negative-only": lambda amount: min(amount, 0),
    "absolute": abs,
}


class LedgerAdapter:
    """It runs `ledger_job` and the public plugin's `ledgerJob`, and has the public adapter's id and version."""

    id = "ledger"
    version = "1"
    former_versions = ("ledger/v1",)
    isolated = True

    def validate(self, files: Files) -> None:
        if set(files) != {SKILL, PARAMS}:
            raise ValueError(f"a ledger candidate has exactly the files {SKILL} and {PARAMS}")
        if not files[SKILL].startswith((_FRONT_MATTER, _PUBLIC_FRONT_MATTER)):
            raise ValueError(f"{SKILL} must keep its front matter")
        require("ledger#/$defs/params", json.loads(files[PARAMS]), PARAMS)

    def execute(self, trial: Json, signal: Signal) -> Json:
        signal.raise_if_cancelled()
        candidate, case = trial["candidate"], trial["fixture"]
        self.validate(candidate)
        amounts = case.get("amounts", case.get("values"))
        require("ledger#/$defs/amounts", amounts, "the case's amounts")
        include = json.loads(candidate[PARAMS])["include"]
        total = sum(map(_RULES[include], amounts))
        return {
            "trialId": trial["trialId"],
            "candidateHash": artifact_hash(candidate),
            "caseId": case["id"],
            "environmentId": case["environmentId"],
            "cleanup": "settled",
            "outcome": "success",
            "metrics": {"absoluteError": abs(total - sum(amounts)), "rows": len(amounts)},
            "observation": {"include": include, "total": total},
        }

    def compare(self, evidence: Json) -> Json:
        errors = [[trial["metrics"].get("absoluteError") for trial in pair] for pair in pairs(evidence)]
        if not all_succeeded(evidence) or any(None in pair for pair in errors):
            return {"eligible": False, "reason": "unknown-evidence"}
        if any(after > before for before, after in errors):
            return {"eligible": False, "reason": "regression"}
        if all(after == before for before, after in errors):
            return {"eligible": False, "reason": "no-observed-improvement"}
        return {"eligible": True, "reason": "isolated-cases-improved"}


def ledger_job(session_id: str = "demo", *, id: str = "ledger", mode: str = "parallel", k: int = 1) -> Json:
    """A complete job for the ledger adapter."""
    return {
        "id": id,
        "sessionId": session_id,
        "adapter": LedgerAdapter.id,
        "domain": "bookkeeping",
        "task": (
            f"Report the net total of a ledger. {PARAMS} has the one key `include`, which is one of "
            f"{', '.join(_RULES)}. Keep the front matter of {SKILL}."
        ),
        "baseline": {SKILL: f"{_FRONT_MATTER}Add up the payments.\n", PARAMS: '{"include":"positive-only"}'},
        "editable": [SKILL, PARAMS],
        "train": {"id": "train", "environmentId": _ENVIRONMENT, "values": [10025, -2010, 500]},
        "holdout": [{"id": "holdout", "environmentId": _ENVIRONMENT, "values": [3550, -1025, -500]}],
        "mode": mode,
        "k": k,
        "budget": {
            # Three edits for each step, a selection and a reflection.
            "modelCalls": 3 * k * limit("edit_attempts_max") + 2,
            "trials": limit("trials_per_step") * k + limit("trials_per_holdout_case"),
            "wallMs": 600_000,
            "trialMs": 5_000,
            "contextBytes": 100_000,
        },
    }


def ledger_model() -> ScriptedModel:
    """A scripted model that finds the fix."""
    experience = {
        "cue": "totalling a ledger that has refunds",
        "lesson": "Keep the sign of every amount.",
        "evidence": "The error fell to 0 when negative amounts were included.",
        "confidence": "high",
    }
    return ScriptedModel(
        {
            "select.*": {"choice": "A"},
            "experience.*": {"experience": experience},
            "inv*": {"files": {SKILL: f"{_FRONT_MATTER}Account for every row, then check the total.\n"}},
            "*": {"files": {PARAMS: '{"include":"signed"}'}},
        }
    )
