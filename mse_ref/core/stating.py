"""A rule in the user's own words, and what it does to the rules before it."""

from mse_ref.core import hashes, lifecycle
from mse_ref.core.learning import Proposal, learn
from mse_ref.core.state import State
from mse_ref.spec import Json


def state_rule(
    state: State, text: str, scope: str, event_id: str, *, environment: str, turn: str | None, replacing: bool
) -> Json:
    """`replacing` says that it is worded as a change of mind."""
    from mse_ref.core.language.preferences import slot_of  # `record` is told its slot.

    topic_key, value = slot_of(text) or (None, None)
    proposal = Proposal(
        event_id=event_id,
        fingerprint=hashes.of_json([scope, text, topic_key, value]),
        scope=scope,
        environment=environment,
        kind="correction",
        instruction=text,
        hypothesis=hashes.of_json([text, environment]),
        source_turn=turn,
        topic_key=topic_key,
        value=value,
        replacement_cue=replacing or state.options.take_back,
        from_prompt=True,
    )
    return learn(state, proposal)


def apply_options(state: State, learned: Json, request: Json) -> None:
    """What the options add to a lesson that has just been stored, or stated again."""
    lesson, options = state.lesson(learned.get("id")), state.options
    is_replay = learned.get("duplicate") and "reason" not in learned
    if lesson is None or is_replay or not state.is_active(lesson):
        return
    changes = lifecycle.renewal(state, lesson)
    if options.keep_names and "projectKey" in request:
        changes["projectKey"] = request["projectKey"]
    if options.always_on and isinstance(request.get("always"), bool):
        changes["always"] = request["always"]
    if changes:
        lesson = state.update(state.lessons, lesson, **changes)
    if options.take_back and lesson["kind"] == "correction":
        _displace_opposites(state, lesson)


def _displace_opposites(state: State, rule: Json) -> None:
    """A project's rule only overrides a shared one, which the other projects may still want."""
    from mse_ref.core.language.reversal import opposes

    shared = state.config.shared_scope if state.options.shared_rules else None
    rules = [row for row in state.lessons if row["kind"] == "correction" and state.is_active(row)]
    for other in (row for row in rules if row["id"] != rule["id"]):
        can_meet = len({rule["scope"], other["scope"]} - {shared}) <= 1
        if not can_meet or not (_are_rivals(rule, other) or opposes(rule["instruction"], other["instruction"])):
            continue
        if other["scope"] == rule["scope"]:
            lifecycle.retire(state, other, rule["id"])
        elif other["scope"] == shared:
            rule = _override(state, rule, other)
        else:
            _override(state, other, rule)


def _are_rivals(rule: Json, other: Json) -> bool:
    return "topicKey" in rule and rule["topicKey"] == other.get("topicKey") and rule["value"] != other["value"]


def _override(state: State, rule: Json, shared: Json) -> Json:
    return state.update(state.lessons, rule, overrides=sorted({*rule.get("overrides", ()), shared["id"]}))
