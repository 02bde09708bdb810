"""What a person does to the rules of every scope: add, edit and restore them. The protocol has no such operations."""

from mse_ref.core import hashes, lifecycle
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError
from mse_ref.core.language.keys import analyse
from mse_ref.core.learning import make_room
from mse_ref.core.operations.forgetting import erase
from mse_ref.core.operations.record import lesson_text, require_specific
from mse_ref.core.state import TEXTS, State
from mse_ref.core.stating import apply_options, state_rule
from mse_ref.core.validator import fits
from mse_ref.spec import Json

_COUNTERS = ("adopted", "verified", "failed", "inconclusive")


def add(state: State, text: object, scope: str, wishes: Json) -> Json:
    """The rule's row. Adding is stating, so it brings back a suspended or expired one. `wishes` are as `record`'s."""
    text = lesson_text(text)
    require_specific(text, "correction")
    event_id, environment = hashes.of_text(state.new_id()), hashes.DEFAULT_ENVIRONMENT
    learned = state_rule(state, text, scope, event_id, environment=environment, turn=None, replacing=True)
    apply_options(state, learned, wishes)
    return named(state, learned["id"])


def edit(core: Core, state: State, old: Json, text: object, scope: str, wishes: Json) -> Json:
    """A lesson's id comes from its text, so this makes a new one with the old one's counts. The old text is erased."""
    if old["kind"] != "correction":
        raise MseError("invalid_input", "a method cannot be edited, since it was evaluated as it is")
    if (text, scope) == (old["instruction"], old["scope"]):
        return state.update(state.lessons, old, always=wishes.get("always", old.get("always", False)))
    require_specific(lesson_text(text), "correction")
    erase(core, state, old["id"])
    new = add(state, text, scope, {"always": old.get("always"), **wishes})
    return state.update(state.lessons, new, **{name: new[name] + old[name] for name in _COUNTERS})


def restore(state: State, row: Json) -> Json:
    """Put back an exported row, which lacks only its terms. One that the store already has is left as it is."""
    identity = ("scope", "kind", *TEXTS, *(("environment",) if row["kind"] == "method" else ()))
    for known in state.lessons:
        if known["id"] == row["id"] or all(known.get(key) == row.get(key) for key in identity):
            return known
    for key in filter(row.get, TEXTS):
        lesson_text(row[key])
    if "value" in row and not fits(state.spec, "topicValue", row["value"]):
        raise MseError("invalid_topic_value")
    make_room(state)
    # Terms only have to be well formed. Another core, or other word lists, may have found two where these do not.
    terms = analyse(row["instruction"]).terms()
    terms += [hashes.of_text(row["instruction"])] * (state.limits["stored_terms_min"] - len(terms))
    return state.add(state.lessons, {**row, "terms": terms})


def set_suspended(state: State, row: Json, suspended: bool) -> Json:
    if suspended == (row["status"] == "suspended"):
        return row
    return lifecycle.withdraw(state, row, "manual")[0] if suspended else lifecycle.resume(state, row)


def named(state: State, lesson_id: str) -> Json:
    if (row := state.lesson(lesson_id)) is None:
        raise MseError("lesson_unavailable", "no lesson has this id")
    return row
