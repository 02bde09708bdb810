"""What a port makes of the runs that it is given."""

from collections.abc import Callable, Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.harness2.memory_port.model import Look, Run, View
from mse_conform.suites.harness2.reading import claims_adoption, fate, items, returned

checks = Checks()


@checks("H2-MEMORY-03")
def every_record_is_taken(view: View) -> Iterator[Observation]:
    for run in view.runs:
        write = run.writes[0]
        if "cancel" in write.facts:
            yield expect(write.answered, at=write, otherwise="a cancelled remember never answered")
        elif not view.may_refuse(write):
            yield expect(returned(write), at=write, otherwise=f"remember {fate(write)}")


@checks("H2-MEMORY-04")
def the_first_lesson_is_kept(view: View) -> Iterator[Observation]:
    """A later one may be crowded out of a bounded recall."""
    for look in view.looks:
        given = [run for run in view.runs if run.writes[0].began < look.recall.began]
        if len(given) == 1 and view.owed(look):
            advice = "the lesson is neither recalled nor in a file; if it is stored elsewhere, export stored()"
            yield expect(look.holds(given[0]), at=look.recall, otherwise=advice)


@checks("H2-MEMORY-05")
def a_repeat_adds_nothing(view: View) -> Iterator[Observation]:
    for run in view.runs:
        for write in run.writes[1:]:
            # A port may refuse other words under a hash that it knows.
            excused = view.may_refuse(write) or any("reworded" in other.facts for other in run.writes)
            if "cancel" not in write.facts and not excused:
                yield expect(returned(write), at=write, otherwise=f"remembering the run again {fate(write)}")
    yield from _grows(view, "lessons in recall", lambda look, run: len(look.recalled(run)))
    yield from _grows(view, "references in recall", _references)
    yield from _grows(view, "copies in the store", lambda look, run: look.told * look.store.count(run.marker))


@checks("H2-MEMORY-06")
def no_run_displaces_another(view: View) -> Iterator[Observation]:
    for place, look in enumerate(view.looks):
        owed = view.owed(look)
        if len(owed) > 1 and not look.flooded:
            later = [other for other in view.looks[place:] if other.recall.params == look.recall.params]
            has_room = any(len(other.lessons) > len(look.lessons) for other in later)
            if has_room or any(run.marker in look.store for run in owed) or all(map(look.holds, owed)):
                for run in owed:
                    yield expect(look.holds(run), at=look.recall, otherwise=f"run {run.number} is lost")


@checks("H2-MEMORY-07")
def the_store_holds_every_reference(view: View) -> Iterator[Observation]:
    for run, look in _stored(view):
        lost = [reference for reference in run.result["evidenceRefs"] if reference not in look.store]
        yield expect(not lost, at=run.writes[0], otherwise=f"the store lacks {len(lost)} of the run's references")


@checks("H2-MEMORY-08")
def the_store_holds_gate_and_holdout(view: View) -> Iterator[Observation]:
    for run, look in _stored(view):
        gate, write = run.result["gate"], run.writes[0]
        yield expect(gate["reason"] in look.store, at=write, otherwise="the store lacks the gate's reason")
        held_out = run.result["holdout"][0]["caseId"] in look.store or "holdout" in look.store.lower()
        yield expect(held_out, at=write, otherwise="the store says nothing of the holdout evidence")
        for part in look.stored_objects():
            if gate["reason"] in part.values():
                same = part.get("eligible", gate["eligible"]) == gate["eligible"]
                yield expect(same, at=write, otherwise="the stored gate has another `eligible` than the run's")
            if run.result["runHash"] in part.values():
                yield expect(not claims_adoption(part), at=write, otherwise="the stored run is marked as adopted")


@checks("H2-MEMORY-13")
def a_run_without_a_lesson_is_kept(view: View) -> Iterator[Observation]:
    for run in view.runs:
        look = view.around(run.writes[0])[1]
        if look and not run.taught and run.landed(look.start, look.recall):
            kept = run.result["gate"]["reason"] in look.store or look.holds(run)
            yield expect(kept, at=run.writes[0], otherwise="the run is not in the store")


@checks("H2-MEMORY-14")
def a_repeat_adds_nothing_to_a_file(view: View) -> Iterator[Observation]:
    return _grows(view, "copies in the store", lambda look, run: look.store.count(run.marker))


@checks("H2-MEMORY-16")
def overlapping_writes_are_each_kept_once(view: View) -> Iterator[Observation]:
    if whole := view.overlapping:
        yield from every_record_is_taken(whole)
        yield from no_run_displaces_another(whole)
        look = whole.looks[-1]
        for run in whole.runs:
            copies = len(look.recalled(run))
            yield expect(copies <= 1, at=look.recall, otherwise=f"run {run.number} is recalled {copies} times")


def _grows(view: View, what: str, count: Callable[[Look, Run], int]) -> Iterator[Observation]:
    for run in view.runs:
        for write in run.writes[1:]:
            before, after = view.around(write)
            if before and after and (old := count(before, run)):
                new = count(after, run)
                yield expect(new <= old, at=after.recall, otherwise=f"run {run.number} had {old} {what}, and now {new}")


def _references(look: Look, run: Run) -> int:
    return sum(len(items(lesson.get("evidenceRefs"))) for lesson in look.recalled(run))


def _stored(view: View) -> Iterator[tuple[Run, Look]]:
    """Each run whose lesson can be read in the store, with the look that follows its last write."""
    for run in view.runs:
        write = run.writes[-1]
        look = view.around(write)[1]
        finished = returned(write) and not write.facts.keys() & {"cancel", "flood"}
        if finished and look and run.record["experience"] and run.marker in look.store:
            yield run, look
