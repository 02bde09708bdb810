"""The sample of a subject: the one given by `--sample`, or else the one that the subject exports."""

from mse_conform.runner.trace import Exchange
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.harness2.surroundings import Surroundings
from mse_ref.spec import Json, load


def declaration(start: Exchange) -> Json:
    if start.error or not start.answered:
        raise Trouble(f"the subject did not start: {(start.error or {}).get('message', start.code or 'no answer')}")
    return start.result if isinstance(start.result, dict) else {}


def sample_of(role: str, around: Surroundings, start: Exchange) -> Json | None:
    exported: Json | None = declaration(start).get("sample")
    if around.sample is not None or exported is None:
        return around.sample
    for problem in load("harness2").schemas.problems(f"{role}.sample", exported):
        raise Trouble(f"the subject's `sample` is not valid: {problem}")
    return exported
