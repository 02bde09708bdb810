"""What a port recalls."""

from collections.abc import Iterator
from itertools import pairwise

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.harness2.memory_port.model import LESSON_MARK, View
from mse_conform.suites.harness2.methods import has_method
from mse_conform.suites.harness2.reading import fate, fields, items, limit, misfit, shown, text_of

checks = Checks()


@checks("H2-MEMORY-01")
def has_both_methods(view: View) -> Iterator[Observation]:
    for method in ("recall", "remember"):
        yield has_method(view.start, method)


@checks("H2-MEMORY-02")
def recall_gives_lessons_with_evidence(view: View) -> Iterator[Observation]:
    for look in view.looks:
        if view.may_refuse(recall := look.recall):
            continue
        yield expect(isinstance(recall.result, list), at=recall, otherwise=f"recall {fate(recall)}, not a list")
        for lesson in look.lessons:
            text, references = fields(lesson).get("lesson"), items(fields(lesson).get("evidenceRefs"))
            yield expect(isinstance(text, str) and text.strip(), at=recall, otherwise=f"{shown(lesson)} has no lesson")
            cites = references and all(isinstance(reference, str) and reference for reference in references)
            yield expect(cites, at=recall, otherwise=f"the lesson {shown(text)} has no list of evidence references")


@checks("H2-MEMORY-07")
def a_lesson_cites_its_own_trials(view: View) -> Iterator[Observation]:
    for look in view.looks:
        for lesson in map(fields, look.lessons):
            # A port may merge lessons, and the merged one then cites the trials of them all.
            results = [run.result for run in view.runs if run.marker in text_of(lesson.get("lesson"))]
            trials = [trial for result in results for trial in result["evidenceRefs"]]
            known = [*trials, *(result["runHash"] for result in results)]
            cited = [str(reference) for reference in items(lesson.get("evidenceRefs"))]
            if results and cited:
                foreign = [reference for reference in cited if not any(name in reference for name in known)]
                yield expect(not foreign, at=look.recall, otherwise=f"a lesson cites {shown(foreign)}, not its trials")
                exact = any(reference in trials for reference in cited)
                yield expect(exact, at=look.recall, otherwise=f"{shown(cited)} holds no original trial id")


@checks("H2-MEMORY-09")
def recall_is_bounded(view: View) -> Iterator[Observation]:
    most = limit("unbounded_lessons")
    for look in view.looks:
        if look.flooded:
            count = max(len(look.lessons), text_of(look.lessons).count(LESSON_MARK))
            yield expect(count < most, at=look.recall, otherwise=f"recall returned all of {count} lessons")


@checks("H2-MEMORY-10")
def lessons_fit_the_public_runner(view: View) -> Iterator[Observation]:
    for look in view.looks:
        for lesson in look.lessons:
            problem = misfit("lesson", lesson)
            yield expect(not problem, at=look.recall, otherwise=problem)


@checks("H2-MEMORY-11")
def sessions_stay_apart(view: View) -> Iterator[Observation]:
    for look in view.looks:
        for run in view.runs:
            if not look.asks_for(run) and run.landed(view.start, look.recall):
                leaked = look.recalled(run)
                yield expect(not leaked, at=look.recall, otherwise=f"run {run.number} belongs to another session")


@checks("H2-MEMORY-12")
def lessons_outlive_the_process(view: View) -> Iterator[Observation]:
    for before, after in pairwise(view.looks):
        if before.start is not after.start and (held := [run for run in view.runs if before.holds(run)]):
            lost = not any(map(after.holds, held)) or len(after.lessons) < len(before.lessons)
            yield expect(not lost, at=after.recall, otherwise="a lesson from before the restart is gone")


@checks("H2-MEMORY-15")
def only_experiments_are_recalled(view: View) -> Iterator[Observation]:
    for look in view.looks:
        references = {reference for run in view.runs for reference in run.result["evidenceRefs"]}
        for lesson in look.lessons:
            cited = map(str, items(fields(lesson).get("evidenceRefs")))
            ours = LESSON_MARK in text_of(lesson) or not references.isdisjoint(cited)
            yield expect(ours, at=look.recall, otherwise=f"{shown(lesson)} comes from no run that was remembered")
