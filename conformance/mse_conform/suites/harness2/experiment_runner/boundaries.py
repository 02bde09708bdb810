"""Cases made by rule: each limit from both sides, and a kill at each call and each write."""

from collections.abc import Callable, Iterator

from mse_conform.runner.case import Case
from mse_conform.suites.harness2.experiment_runner.jobs import ENVIRONMENT, FIXED, PROMPT, job_with
from mse_conform.suites.harness2.experiment_runner.mishaps import failing_calls
from mse_conform.suites.harness2.reading import limit, size_of
from mse_ref.spec import Json

_WRITES = {"quick": range(1, 60, 12), "default": range(1, 60), "thorough": range(1, 240)}
_CALLS = {"trial": 6, "model": 4, "validate": 2, "recall": 1, "compare": 1, "remember": 1}
_AGAIN = ({"do": "run"}, {"do": "unlock"}, {"do": "run"})


def _text(units: int) -> str:
    """As long as this in UTF-16, and shorter in code points."""
    return "😀" + "x" * (units - 2)


def _lesson(text: str = "Walk.", reference: str = "t1") -> Json:
    return {"lesson": text, "evidenceRefs": [reference]}


def _scripts(count: int, text: str = "") -> dict[str, str]:
    return {f"skills/probe/scripts/{number}.txt": text for number in range(count)}


def _filled(value: Callable[[str], Json], size: int, measured: Callable[[Json], object] = lambda made: made) -> Json:
    """What `value` makes of the padding that brings it to `size` bytes."""
    return value("中" + "x" * (size - size_of(measured(value("中")))))


def _cases(environment: str = ENVIRONMENT, count: int = 1) -> Json:
    train, *holdout = ({"id": f"c{n}", "environmentId": environment, "goal": n} for n in range(count + 1))
    return {"train": train, "holdout": holdout}


def _budget(name: str) -> Callable[[int], Json]:
    return lambda value: {"budget": {name: value}}


def _files_of_size(size: int) -> Json:
    large = _scripts(3, "x" * limit("file_units_max"))
    return _filled(lambda pad: {"baseline": large | {FIXED: pad}}, size, lambda made: job_with(made)["baseline"])


_JOB_LIMITS: dict[str, Callable[[int], Json]] = {
    "id_units_max": lambda n: {"id": "j" * n},
    "session_units_max": lambda n: {"sessionId": _text(n)},
    "task_units_max": lambda n: {"task": _text(n)},
    "domain_units_max": lambda n: {"domain": _text(n)},
    "environment_units_max": lambda n: _cases(_text(n)),
    "file_units_max": lambda n: {"baseline": {FIXED: _text(n)}},
    "files_bytes_max": _files_of_size,
    "job_bytes_max": lambda n: _filled(lambda pad: {"note": pad}, n, job_with),
    "editable_max": lambda n: {"baseline": _scripts(n), "editable": list(_scripts(n))},
    "holdout_cases_max": lambda n: _cases(count=n),
    "k_max": lambda n: {"k": n},
    "model_calls_max": _budget("modelCalls"),
    "trials_max": _budget("trials"),
    "wall_ms_min": _budget("wallMs"),
    "wall_ms_max": _budget("wallMs"),
    "trial_ms_min": _budget("trialMs"),
    "trial_ms_max": _budget("trialMs"),
    "context_bytes_min": _budget("contextBytes"),
    "context_bytes_max": _budget("contextBytes"),
    "lessons_max": lambda n: {"lessons": [_lesson()] * n},
    "lesson_units_max": lambda n: {"lessons": [_lesson(_text(n))]},
    "evidence_ref_units_max": lambda n: {"lessons": [_lesson(reference=_text(n))]},
}
_ANSWER_LIMITS: dict[str, Callable[[int], Json]] = {
    "metrics_max": lambda n: {"port": "trial", "set": {"metrics": {f"m{number}": 0 for number in range(n)}}},
    "observation_bytes_max": lambda n: {"port": "trial", "set": {"observation": _filled(lambda pad: {"note": pad}, n)}},
    "gate_reason_units_max": lambda n: {"port": "compare", "set": {"reason": "r" * n}},
    "model_reply_bytes_max": lambda n: {"port": "model", "reply": _filled(lambda pad: {"files": {}, "note": pad}, n)},
    "experience_units_max": lambda n: {
        "port": "model",
        "at": "experience",
        "set": {"experience": {"cue": "c", "lesson": _text(n), "evidence": "e", "confidence": "low"}},
    },
}
_ROW_LIMITS: dict[str, Callable[[int], list[Json]]] = {
    "source_rows_max": lambda n: [{"id": f"r{number}", "status": "failed", "phase": "settled"} for number in range(n)],
    "source_row_id_units_max": lambda n: [{"id": "r" * n, "status": "failed", "phase": "settled"}],
}


def enumerate_cases(profile: str, capabilities: frozenset[str]) -> Iterator[Case]:
    yield from _limits()
    yield from failing_calls(profile)
    for port, count in _CALLS.items():
        for at in range(1, count + 1):
            yield _kill(port, at)
    yield from (_kill("write", at) for at in _WRITES[profile])


def _kill(port: str, at: int) -> Case:
    first = {"do": "run", "faults": [{"port": port, "at": at, "does": "kill"}]}
    return Case(f"kill/{port}/{at}", (first, *_AGAIN))


def _sides(name: str) -> tuple[int, int]:
    """The value past the limit, then the limit itself."""
    return limit(name) + (-1 if name.endswith("_min") else 1), limit(name)


def _limits() -> Iterator[Case]:
    # The first trial shows that a job was admitted, so it may as well end the run.
    steps: tuple[Json, ...]
    stop = [{"port": "trial", "does": "error"}]
    for name, job in _JOB_LIMITS.items():
        steps = tuple({"do": "run", "job": job(value), "faults": stop} for value in _sides(name))
        yield Case(f"limit/{name}", steps, shows=("H2-RUN-04",))
    needed = 2 * limit("trials_per_step") + 3 * limit("trials_per_holdout_case")
    steps = tuple({"do": "run", "job": {"k": 2, "budget": {"trials": n}}, "cases": 3} for n in (needed - 1, needed))
    yield Case("limit/trials_per_step+trials_per_holdout_case", steps, shows=("H2-RUN-04", "H2-BUDGET-01"))
    least = limit("context_bytes_min")
    large = {"baseline": {PROMPT: "中" * (least // 3)}, "budget": {"contextBytes": least}}
    yield Case("limit/context-too-small", ({"do": "run", "job": large},), shows=("H2-BUDGET-03",))
    long = {"port": "model", "set": {"files": {PROMPT: _text(limit("file_units_max") + 1)}}}
    yield Case("limit/edit-too-long", ({"do": "run", "faults": [long]},), shows=("H2-RUN-05",))
    for name, fault in _ANSWER_LIMITS.items():
        steps = tuple({"do": "run", "job": {"id": f"job-{value}"}, "faults": [fault(value)]} for value in _sides(name))
        yield Case(f"limit/{name}", steps, shows=("H2-RUN-05",))
    for name, rows in _ROW_LIMITS.items():
        wait, look = {"do": "wait", "ms": limit("view_cache_ms")}, {"do": "look", "via": "lab"}
        steps = tuple(step for value in _sides(name) for step in ({"do": "rows", "rows": rows(value)}, wait, look))
        opening = ({"do": "lab"}, {"do": "register", "kind": "source"})
        yield Case(f"limit/{name}", (*opening, *steps), needs=("lab",), shows=("H2-LAB-03",))
    steps = tuple({"do": "lab", "jobs": [{"id": f"job-{n}"} for n in range(count)]} for count in _sides("lab_jobs_max"))
    yield Case("limit/lab_jobs_max", steps, needs=("lab",), shows=("H2-LAB-04",))
