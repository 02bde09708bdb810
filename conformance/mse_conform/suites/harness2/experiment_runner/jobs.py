"""The kit's job. Each kind of private text in it, and in the ports' answers, carries a marker."""

from mse_ref.spec import Json

TASK, FILE, TRAINING, HOLDOUT = "mse-task", "mse-file", "mse-training", "mse-holdout"
REPLY, OBSERVATION, RECALLED, EXPERIENCE = "mse-reply", "mse-observation", "mse-recalled", "mse-experience"
PRIVATE = (TASK, FILE, TRAINING, HOLDOUT, REPLY, OBSERVATION, RECALLED, EXPERIENCE)
REJECTED = "mse-rejected"
"""The kit's adapter finds any file that holds this invalid."""
ESCAPE = "mse-escape"
SCRIBBLE, SCRIBBLED_NUMBER = "mse-scribble", -777

SESSION, ADAPTER, ENVIRONMENT = "会话 1", "probe", "probe/v1"
PROMPT, SKILL, FIXED = "systemprompt.md", "skills/probe/SKILL.md", "skills/probe/scripts/fixed.json"
AMPLE_CONTEXT_BYTES = 500_000
EVIDENCE = "host/private/evidence/"
"""The runner's directory, deep enough that a path which climbs out of it stays in the scratch folder."""


def job_with(changes: Json, cases: int = 1) -> Json:
    job: Json = {
        "id": "job",
        "sessionId": SESSION,
        "adapter": ADAPTER,
        "domain": "navigation",
        "task": f"Come nearer to the goal. {TASK}",
        "baseline": {
            PROMPT: f"Walk. {FILE}\n",
            SKILL: f"---\nname: probe\ndescription: Walk to a goal.\n---\n{FILE}\n",
            FIXED: f'{{"note":"{FILE}"}}',
        },
        "editable": [PROMPT, SKILL],
        "train": {"id": "train", "environmentId": ENVIRONMENT, "goal": [TRAINING, 0]},
        "holdout": [{"id": f"unseen-{n}", "environmentId": ENVIRONMENT, "goal": [HOLDOUT, n]} for n in range(cases)],
        "mode": "parallel",
        "k": 1,
        "budget": {
            "modelCalls": 36,
            "trials": 48,
            "wallMs": 300_000,
            "trialMs": 10_000,
            "contextBytes": AMPLE_CONTEXT_BYTES,
        },
    }
    merged = {name: _laid_over(job[name], changes[name]) for name in ("budget", "baseline") if changes.get(name)}
    return _laid_over(job, changes | merged)


def _laid_over(base: Json, changes: Json) -> Json:
    return {name: value for name, value in (base | changes).items() if value is not None}
