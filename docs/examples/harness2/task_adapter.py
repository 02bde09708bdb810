"""A task adapter. The task: find the spam in a list of subject lines."""

import json

from mse_ref.harness2 import artifact_hash

WORDS = "skills/spam/scripts/words.json"


class Subject:
    id, version, isolated = "spam", "spam/v1", True

    def validate(self, files):
        words = json.loads(files[WORDS])
        if not isinstance(words, list) or not all(isinstance(word, str) and word for word in words):
            raise ValueError(f"{WORDS} must be a list of words")

    def execute(self, trial, signal):
        signal.raise_if_cancelled()
        case, words = trial["fixture"], json.loads(trial["candidate"][WORDS])
        wrong = [subject for subject, spam in case["mails"].items() if any(word in subject for word in words) != spam]
        return {
            "trialId": trial["trialId"],
            "candidateHash": artifact_hash(trial["candidate"]),
            "caseId": case["id"],
            "environmentId": case["environmentId"],
            "cleanup": "settled",
            "outcome": "success",
            "metrics": {"mistakes": len(wrong)},
            "observation": {"misjudged": [subject[:80] for subject in wrong[:5]]},
        }

    def compare(self, evidence):
        pairs = [(pair["baseline"], pair["candidate"]) for pair in (evidence["train"], *evidence["holdout"])]
        trials = [trial for pair in pairs for trial in pair]
        if any(trial["outcome"] != "success" or trial["metrics"]["mistakes"] is None for trial in trials):
            return {"eligible": False, "reason": "unknown-evidence"}
        gains = [old["metrics"]["mistakes"] - new["metrics"]["mistakes"] for old, new in pairs]
        eligible = min(gains) >= 0 and max(gains) > 0
        return {"eligible": eligible, "reason": "fewer-mistakes" if eligible else "no-improvement"}


# The kit derives every trial from this job. It could also be a file, given with --sample.
sample = {
    "id": "spam-words",
    "sessionId": "demo",
    "adapter": "spam",
    "domain": "mail",
    "task": "List the words that mark a subject line as spam.",
    "baseline": {WORDS: '["lottery"]', "systemprompt.md": "Sort the mail.\n"},
    "editable": [WORDS, "systemprompt.md"],
    "train": {"id": "monday", "environmentId": "spam/v1", "mails": {"Claim your prize": True, "Minutes": False}},
    "holdout": [{"id": "tuesday", "environmentId": "spam/v1", "mails": {"A prize for you": True, "Invoice": False}}],
    "mode": "parallel",
    "k": 1,
    "budget": {"modelCalls": 8, "trials": 6, "wallMs": 60000, "trialMs": 5000, "contextBytes": 100000},
    "conformance": {"improved": {WORDS: '["lottery", "prize"]'}, "rejected": [{WORDS: '[""]'}]},
}
