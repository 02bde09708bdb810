"""The records of made-up runs. Each part that a port must keep carries a marker of its run."""

from mse_conform.suites.harness2.reading import limit
from mse_ref.harness2 import artifact_hash
from mse_ref.spec import Json, load

# A port may match the task against a lesson's words, so they share most of theirs.
TASK = "Total a ledger that has refunds, and keep the sign of each amount."


def record_of(name: str, session: str, kind: str, job: str, lesson: str) -> Json:
    """`job` and `lesson` name the runs whose job and whose lesson this one has."""
    references = [artifact_hash([name, trial]) for trial in range(limit("trials_max") if kind == "long" else 6)]

    def pair(case: str, first: int) -> Json:
        errors = {"baseline": 2010, "candidate": 0 if kind != "ineligible" else None}
        return {
            side: {
                "trialId": references[first + place],
                "caseId": case,
                "outcome": "success",
                "metrics": {"error": error},
            }
            for place, (side, error) in enumerate(errors.items())
        }

    result = {
        "jobId": f"job-{job}",
        "runHash": artifact_hash(name),
        "upstreamRevision": load("harness2").data("protocol")["upstream_revision"],
        "modelCalls": 4,
        "trials": len(references),
        "train": pair("train", 0),
        "holdout": [{"caseId": f"mse-case-{name}x", **pair(f"mse-case-{name}x", 4)}],
        "gate": {"eligible": kind != "ineligible", "reason": f"mse-reason-{name}x", "adopted": False},
        "artifactHash": artifact_hash(["candidate", job]),
        "evidenceRefs": references,
        "lessonAvailable": kind != "bare",
        "adopted": False,
    }
    return {"sessionId": session, "result": result, "experience": None if kind == "bare" else _experience(lesson, kind)}


def reworded(record: Json) -> Json:
    experience = record["experience"]
    if experience is not None:
        experience = experience | {"lesson": experience["lesson"].replace("Keep", "Mind")}
    return {
        "experience": experience,
        "result": dict(reversed(record["result"].items())),
        "sessionId": record["sessionId"],
    }


def _experience(name: str, kind: str) -> Json:
    experience = {
        "cue": TASK,
        "lesson": f'mse-lesson-{name}x Keep the sign of each amount when you total a ledger: it\'s "−5", 退款 😀.',
        "evidence": "The error fell from 2010 to 0.",
        "confidence": "high",
    }
    if kind == "long":  # The emoji takes two units.
        return {key: text.ljust(limit("experience_units_max") - 1, ".") for key, text in experience.items()}
    return experience
