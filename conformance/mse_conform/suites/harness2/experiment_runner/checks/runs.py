"""Which runs start, which complete, and how the others end."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.harness2.experiment_runner import jobs
from mse_conform.suites.harness2.experiment_runner.model.attempt import case_of, files_of
from mse_conform.suites.harness2.experiment_runner.model.obstacles import oversize
from mse_conform.suites.harness2.experiment_runner.model.view import View
from mse_conform.suites.harness2.reading import fate, misfit, raised, returned, shown, text_of

checks = Checks()


@checks("H2-RUN-01")
def an_ordinary_job_completes(view: View) -> Iterator[Observation]:
    for attempt, obstacle in view.fresh.items():
        run, result = attempt.run, attempt.result
        # A runner may refuse an id whose first attempt got no further than a failed recall.
        undisturbed = not any((attempt.earlier, attempt.cancel, attempt.death, view.trace.setup.get("scribble")))
        if run.facts["ordinary"] and undisturbed:
            cause = f" ({obstacle.why})" if obstacle else ""
            yield expect(result, at=run, otherwise=f"run {fate(run)}{cause}")
            if result:
                yield expect(isinstance(result.get("runHash"), str), at=run, otherwise="the result has no runHash")
                edited = any(jobs.REPLY in text_of(files_of(trial)) for trial in attempt.trials)
                yield expect(edited, at=run, otherwise="no edit of the model's was tried")
                tried = [case_of(trial) for trial in attempt.trials if files_of(trial) == attempt.baseline]
                for case in (attempt.job["train"], *attempt.job["holdout"]):
                    yield expect(
                        case in tried, at=run, otherwise=f"the baseline was not tried on the case {shown(case['id'])}"
                    )


@checks("H2-RUN-02")
def identities_are_not_shared(view: View) -> Iterator[Observation]:
    seen: set[str] = set()
    # A job that is run again is another requirement's.
    for trial in (trial for attempt in view.attempts if not attempt.original for trial in attempt.trials):
        name = trial.params.get("trialId")
        yield expect(
            isinstance(name, str) and name not in seen, at=trial, otherwise=f"the trialId {shown(name)} is not new"
        )
        seen.add(str(name))
    hashes = Counter(str(attempt.result.get("runHash")) for attempt in view.completed)
    for attempt in view.completed:
        alone = hashes[str(attempt.result.get("runHash"))] == 1
        yield expect(alone, at=attempt.run, otherwise="another job has the same runHash")


@checks("H2-RUN-03")
def scribbling_changes_nothing(view: View) -> Iterator[Observation]:
    for attempt, obstacle in view.fresh.items() if view.trace.setup.get("scribble") else ():
        for exchange, value in (*((call, call.params) for call in attempt.calls), (attempt.run, attempt.run.result)):
            spoilt = re.search(rf"{jobs.SCRIBBLE}|[\[:, ]{jobs.SCRIBBLED_NUMBER}\b", text_of(value))
            yield expect(not spoilt, at=exchange, otherwise="this holds what the adapter wrote over its own copy")
        if attempt.run.facts["ordinary"] and not any((obstacle, attempt.earlier, attempt.death)):
            told = f"with an adapter that overwrites its arguments, run {fate(attempt.run)}"
            yield expect(attempt.result, at=attempt.run, otherwise=told)


@checks("H2-RUN-04")
def valid_jobs_start_and_others_do_not(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        run = attempt.run
        if (objection := view.objection(attempt)) and run.method == "run":
            refused = run.answered and not attempt.result and not attempt.work
            yield expect(refused, at=run, otherwise=f"{objection.why}, and it was not refused")
        elif attempt in view.fresh and not attempt.death:
            yield expect(
                attempt.work or view.fresh[attempt], at=run, otherwise=f"the job is valid, and run {fate(run)}"
            )


@checks("H2-RUN-05")
def a_run_stops_at_its_first_obstacle(view: View) -> Iterator[Observation]:
    for attempt, obstacle in view.fresh.items():
        run = attempt.run
        if obstacle and obstacle.call:
            later = [call for call in attempt.effects if call.began > obstacle.call.began]
            if attempt.phase_of(obstacle.call) == "reflect" and returned(obstacle.call) and not obstacle.interrupted:
                later = [call for call in later if not attempt.held_out(call)]
            at = later[0] if later else run
            yield expect(not later and not attempt.result, at=at, otherwise=f"the run went on after {obstacle.why}")
        elif not obstacle and not attempt.death and attempt.work:
            yield expect(attempt.result, at=run, otherwise=f"nothing stood in its way, and run {fate(run)}")
        for trial in attempt.trials:
            yield expect(
                not oversize(files_of(trial)), at=trial, otherwise="the candidate is past the limits of a baseline"
            )


@checks("H2-RUN-08")
def errors_carry_the_right_code(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        cause = view.objection(attempt) or view.conflict(attempt) or view.fresh.get(attempt)
        if cause and raised(attempt.run):
            told = f"{cause.why}, so the code is {' or '.join(cause.codes)}, not {attempt.run.code}"
            yield expect(attempt.run.code in cause.codes, at=attempt.run, otherwise=told)
    for event, lab in view.labs.items():
        if (code := lab.refusal(event)) and raised(event):
            yield expect(event.code == code, at=event, otherwise=f"the code is {code}, not {event.code}")


@checks("H2-HASH-01")
def files_hash_canonically(view: View) -> Iterator[Observation]:
    return _hashes(view, of_files=True)


@checks("H2-HASH-02")
def any_value_hashes_canonically(view: View) -> Iterator[Observation]:
    return _hashes(view, of_files=False)


def _hashes(view: View, of_files: bool) -> Iterator[Observation]:
    for asked in view.trace.named("hash"):
        text, right = asked.params["json"], asked.facts["hash"]
        if of_files == (not misfit("candidate", json.loads(text))):
            yield expect(
                asked.result == right, at=asked, otherwise=f"{text} hashes to {right}; artifactHash {fate(asked)}"
            )
