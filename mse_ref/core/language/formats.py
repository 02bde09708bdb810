"""Whether a lesson is bound to one file format and the task asks for another."""

from mse_ref.core.language import data
from mse_ref.core.language.keys import Keys


def names_another_format(query: Keys, task: Keys, lesson: Keys) -> bool:
    """Of the protocol's own formats, or within a further family. A PNG lesson still suits a task about a PDF."""
    if _differ(query.formats | task.formats, lesson.formats):
        return True
    asked, bound = query.family_formats | task.family_formats, lesson.family_formats
    families = data.read("recall")["format_families"].values() if asked and bound else ()
    return any(_differ(asked.intersection(family), bound.intersection(family)) for family in families)


def _differ(asked: frozenset[str], bound: frozenset[str]) -> bool:
    return bool(asked and bound) and asked.isdisjoint(bound)
