"""The order and number of a run's calls, and the result that reports them."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.experiment_runner.model.attempt import MODEL, Attempt, case_of, files_of
from mse_conform.suites.harness2.experiment_runner.model.obstacles import is_sound_edit
from mse_conform.suites.harness2.experiment_runner.model.view import View
from mse_conform.suites.harness2.reading import fields, limit, misfit, shown, text_of
from mse_ref.spec import load

checks = Checks()


@checks("H2-RUN-06")
def calls_follow_the_schedule(view: View) -> Iterator[Observation]:
    for attempt in view.fresh:
        for earlier, later in pairwise(attempt.work):
            alone = earlier.ended is not None and earlier.ended < later.began
            yield expect(alone, at=later, otherwise="this call began before the one before it had ended")
        if attempt.result:
            yield from _counts(attempt)
            yield from _attempts_at_each_edit(attempt)
            yield from _rounds_build_on_each_other(attempt)


def _counts(attempt: Attempt) -> Iterator[Observation]:
    k, run = attempt.job["k"], attempt.run
    search = [trial for trial in attempt.trials if not attempt.held_out(trial)]
    wanted = limit("trials_per_step") * k
    yield expect(len(search) == wanted, at=run, otherwise=f"the search made {len(search)} trials, not {wanted}")
    stages = {str(call.params.get("stage")).partition(".a")[0]: attempt.phase_of(call) for call in attempt.named(MODEL)}
    made, wanted = Counter(stages.values()), Counter(propose=2 * k, compose=k, select=int(k > 1), reflect=1)
    # The public runner's own tests select among one candidate.
    fits = made in (+wanted, wanted | Counter(select=1))
    yield expect(fits, at=run, otherwise=f"the model's stages were {shown(made)}, not {shown(+wanted)}")
    held_out = [trial for trial in attempt.trials if attempt.held_out(trial)]
    cases = [case for case in attempt.holdout_ids for _ in range(limit("trials_per_holdout_case"))]
    ordered = [case_of(trial)["id"] for trial in held_out] == cases
    ordered = ordered and all(files_of(trial) == attempt.baseline for trial in held_out[::2])
    yield expect(ordered, at=run, otherwise="the holdout cases were not tried in order, the baseline first in each")


def _attempts_at_each_edit(attempt: Attempt) -> Iterator[Observation]:
    edits: dict[str, list[Exchange]] = {}
    for call in attempt.named(MODEL):
        if labelled := re.fullmatch(r"(\w+)\.a\d+", str(call.params.get("stage"))):
            edits.setdefault(labelled[1], []).append(call)
    for label, calls in edits.items():
        sound = (place for place, call in enumerate(calls, 1) if is_sound_edit(attempt, call))
        wanted = min(next(sound, limit("edit_attempts_max")), limit("edit_attempts_max"))
        yield expect(len(calls) == wanted, at=calls[-1], otherwise=f"{label} took {len(calls)} calls, not {wanted}")


def _rounds_build_on_each_other(attempt: Attempt) -> Iterator[Observation]:
    """A sound edit lies over the baseline, or in sequential mode over the previous round's composition."""
    current, tried = attempt.baseline, [files_of(trial) for trial in attempt.trials]
    for call in attempt.named(MODEL):
        phase = attempt.phase_of(call)
        if phase in ("propose", "compose") and is_sound_edit(attempt, call):
            edited = current | fields(call.result, "files")
            yield expect(edited in tried, at=call, otherwise="this edit was not tried over the files of its round")
            current = edited if (phase, attempt.job["mode"]) == ("compose", "sequential") else current


@checks("H2-RUN-07")
def the_result_reports_the_run(view: View) -> Iterator[Observation]:
    for attempt in view.completed:
        run, result = attempt.run, attempt.result
        problem = misfit("result", result)
        yield expect(not problem, at=run, otherwise=problem)
        if problem:
            continue
        by_id = {text_of(trial.params.get("trialId")): trial for trial in attempt.trials}
        selected = by_id.get(text_of(result["train"]["candidate"]["trialId"]))
        wanted = {
            "jobId": attempt.job.get("id"),
            "upstreamRevision": load("harness2").data("protocol")["upstream_revision"],
            "modelCalls": len(attempt.named(MODEL)),
            "trials": len(attempt.trials),
            "evidenceRefs": [trial.params.get("trialId") for trial in by_id.values()],
            "artifactHash": selected and selected.facts["hash"],
        }
        for name, value in wanted.items():
            yield expect(
                result[name] == value, at=run, otherwise=f"{name} is {shown(result[name])}, not {shown(value)}"
            )
        for pair in result["holdout"]:
            for side in ("baseline", "candidate"):
                derived = _hash({"label": f"holdout:{pair['caseId']}:{side}", "runHash": result["runHash"]})
                yield expect(
                    pair[side]["trialId"] == derived,
                    at=run,
                    otherwise="a holdout trialId is not derived from its label",
                )


@checks("H2-RUN-07")
def model_requests_name_their_session(view: View) -> Iterator[Observation]:
    for attempt in view.fresh:
        opening = f"harness2:{_hash(attempt.job['sessionId'])[: limit('model_session_digits')]}:"
        for call in attempt.named(MODEL):
            problem = misfit("model#/$defs/request", call.params)
            yield expect(not problem, at=call, otherwise=problem)
            named = str(call.params.get("sessionId")).startswith(opening)
            yield expect(named, at=call, otherwise=f"the model's sessionId does not start with {opening}")


def _hash(value: Any) -> str:
    """Right for a string, and for an object of strings whose keys are in order."""
    return hashlib.sha256(text_of(value).encode(errors="backslashreplace")).hexdigest()
