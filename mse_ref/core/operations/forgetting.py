"""Deleting a lesson for good. The protocol has no such operation."""

from mse_ref.core.core import Core, only_declared_errors
from mse_ref.core.errors import MseError
from mse_ref.core.state import State
from mse_ref.spec import Json


def forget(core: Core, lesson_id: str) -> None:
    with only_declared_errors(), core.write() as state:
        erase(core, state, lesson_id)


def erase(core: Core, state: State, lesson_id: str) -> None:
    """Events stay. They hold only hashes, and they keep a replay from bringing the lesson back."""
    erased = [row for row in state.lessons if row["id"] == lesson_id]

    def scrub(backup: Json) -> Json:
        erased.extend(row for row in backup["lessons"] if row["id"] == lesson_id)  # It may have been evicted since.
        return {**backup, **_without(erased, backup["lessons"], backup["receipts"])}

    # The copies go first, so that after a failure the lesson is still there to be forgotten again.
    core.store.purge(scrub)
    if not erased:
        raise MseError("lesson_unavailable", "no lesson has this id")
    state.lessons, state.receipts = _without(erased, state.lessons, state.receipts).values()
    state.jobs = [job for job in state.jobs if job.get("lessonId") != lesson_id]
    state.experiments = [entry for entry in state.experiments if entry.get("lessonId") != lesson_id]
    for successor in [row for row in state.lessons if row.get("replaces") == lesson_id]:
        state.update(state.lessons, successor, replaces=None)  # Or it could never be promoted.


def _without(erased: list[Json], lessons: list[Json], receipts: list[Json]) -> Json:
    ids, texts = {row["id"] for row in erased}, {row["instruction"] for row in erased}
    return {
        "lessons": [row for row in lessons if row["id"] not in ids],
        "receipts": [row for row in receipts if not any(text in row["context"] for text in texts)],
    }
