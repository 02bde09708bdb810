"""A job runs at most once, and its memory is read and written at most once."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.harness2.experiment_runner import jobs
from mse_conform.suites.harness2.experiment_runner.model.attempt import MODEL, RECALL, REMEMBER, TRIAL, Attempt, name_of
from mse_conform.suites.harness2.experiment_runner.model.view import View, identity
from mse_conform.suites.harness2.reading import fate, fields, items, limit, misfit, raised, returned, shown, text_of
from mse_ref.spec import Json

checks = Checks()


@checks("H2-REPLAY-01")
def an_unfinished_job_never_runs_again(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        first, damage = _repeated(attempt), _damage(view, attempt)
        if first is None or "removed" in damage:
            continue
        if any((not first.result, first in attempt.beside, damage)):
            again, ungated = attempt.effects, attempt.result and not first.gate
            yield expect(not again, at=[*again, attempt.run][0], otherwise="the job had run before, and ran again")
            yield expect(not ungated, at=attempt.run, otherwise="a job that never met its gate has a result")


@checks("H2-REPLAY-02")
def a_completed_job_is_only_read(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        first, run = attempt.original, attempt.run
        if first and not view.objection(attempt) and not view.conflict(attempt):
            calls = attempt.named(TRIAL, MODEL, RECALL, REMEMBER)
            told = f"reading a completed job led to {name_of(calls[0])}" if calls else ""
            yield expect(not calls, at=calls[0] if calls else run, otherwise=told)
            same = _verdict(attempt.result) == _verdict(first.result)
            yield expect(same, at=run, otherwise=f"for a completed job, run {fate(run)}, not the stored result")


@checks("H2-REPLAY-03")
def another_job_gets_no_stored_result(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for other in view.completed:
            if other.run.began < attempt.run.began and other.job != attempt.job:
                differing = [name for name in attempt.job | other.job if attempt.job.get(name) != other.job.get(name)]
                reused = attempt.result and not attempt.work and _verdict(attempt.result) == _verdict(other.result)
                yield expect(
                    not reused, at=attempt.run, otherwise=f"this is the result of a job with another {differing[0]}"
                )


@checks("H2-REPLAY-04")
def a_conflict_is_refused_and_changes_nothing(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        run, first = attempt.run, attempt.original
        if (conflict := view.conflict(attempt)) and not view.objection(attempt) and not attempt.death:
            # A kill after the last write leaves a job that has completed.
            finished = first is not None and first.death and first.gate and not _damage(view, attempt)
            refused = run.answered and not attempt.effects and (finished or not attempt.result)
            yield expect(refused, at=run, otherwise=f"{conflict.why}, and the run was not refused")
            touched = [] if attempt.beside else run.facts.get("touched")
            yield expect(not touched, at=run, otherwise=f"{conflict.why}, and the run changed {shown(touched)}")


@checks("H2-LESSON-01")
def memory_is_recalled_once(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        recalls = attempt.named(RECALL)
        if _repeated(attempt):
            if recalls and "removed" not in _damage(view, attempt):
                yield expect(False, at=recalls[0], otherwise="the job has recalled before")
        elif attempt.start.params["memory"] and (asks := attempt.named(MODEL)):
            early = recalls and recalls[0].began < asks[0].began
            yield expect(early, at=asks[0], otherwise="the model was asked before memory was recalled")
        # Asking again after an error recalls nothing twice.
        for _, again in pairwise(filter(returned, recalls)):
            yield expect(False, at=again, otherwise="the run has recalled before")
        for recall in recalls:
            named = all(recall.params.get(name) == attempt.job.get(name) for name in ("sessionId", "task"))
            yield expect(named, at=recall, otherwise="recall did not get the job's sessionId and task")


@checks("H2-LESSON-02")
def what_was_recalled_is_on_disk(view: View) -> Iterator[Observation]:
    for attempt in view.completed:
        recalled = any(jobs.RECALLED in text_of(call.result) for call in attempt.named(RECALL))
        if recalled and "lessons" not in attempt.job and "files" in attempt.run.facts:
            kept = any(
                jobs.RECALLED in file["marks"] or not file["text"] for file in attempt.run.facts["files"].values()
            )
            yield expect(kept, at=attempt.run, otherwise="no file in the runner's directory holds the recalled lesson")


@checks("H2-LESSON-03")
def a_completed_run_is_remembered_once(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        writes, result = attempt.named(REMEMBER), attempt.result
        if attempt in view.completed and attempt.start.params["memory"]:
            yield expect(writes, at=attempt.run, otherwise="the run completed, and was not remembered")
        # A write that raised may be made again, since the port is idempotent. The public runner does not.
        for earlier, again in pairwise(writes):
            yield expect(raised(earlier), at=again, otherwise="the run has been remembered before")
        for write in writes if result else ():
            yield expect(
                write.params.get("sessionId") == attempt.job.get("sessionId"),
                at=write,
                otherwise="remember got another session",
            )
            given = fields(write.params, "result")
            kept = _verdict(given) == _verdict(result) and result["gate"].items() <= fields(given, "gate").items()
            yield expect(kept, at=write, otherwise="remember did not get the run hash, gate and evidence of the result")


@checks("H2-LESSON-04")
def lessons_are_merged_cut_and_cleaned(view: View) -> Iterator[Observation]:
    for attempt in view.fresh:
        recalled = [lesson for call in attempt.named(RECALL) for lesson in items(call.result)]
        for ask in attempt.named(MODEL)[:1]:
            for place, lesson in enumerate([*attempt.job.get("lessons", ()), *recalled]):
                given, wanted = str(fields(lesson).get("lesson")) in text_of(ask.params), place < limit("lessons_max")
                yield expect(
                    given == wanted, at=ask, otherwise=f"lesson {place + 1} was {'' if given else 'not '}shown"
                )
        for write in attempt.named(REMEMBER):
            experience = write.params.get("experience")
            problem = misfit("experience", experience)
            yield expect(not problem, at=write, otherwise=problem)
            raw = re.search("[\r\n<>]", "".join(map(str, fields(experience).values())))
            yield expect(not raw, at=write, otherwise="the experience holds a line break or an angle bracket")


def _repeated(attempt: Attempt) -> Attempt | None:
    """The original, if it was this very job on the same ports."""
    first = attempt.original
    return first if first and (first.job, identity(first.start)) == (attempt.job, identity(attempt.start)) else None


def _damage(view: View, attempt: Attempt) -> list[str]:
    notes = view.between("damage", attempt.original, attempt.run) if attempt.original else []
    return [note.params["how"] for note in notes]


def _verdict(result: Json) -> list[Any]:
    return [
        fields(result, "gate").get("eligible"),
        *(result.get(name) for name in ("runHash", "holdout", "evidenceRefs")),
    ]
