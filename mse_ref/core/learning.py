"""Storing a lesson, whether it comes from a prompt, `record`, an import or a reflection."""

from typing import NamedTuple

from mse_ref.core import hashes, lifecycle
from mse_ref.core.errors import MseError
from mse_ref.core.language.keys import analyse
from mse_ref.core.state import State, find
from mse_ref.spec import Json


class Proposal(NamedTuple):
    event_id: str
    fingerprint: str
    scope: str
    environment: str
    kind: str
    instruction: str
    hypothesis: str
    method_id: str | None = None
    applicability: str = ""
    exclusions: str = ""
    source_turn: str | None = None
    topic_key: str | None = None
    value: str | None = None
    replacement_cue: bool = False
    supersedes: object = None
    superseded_version: int | None = None
    new_generation: bool | None = None
    condition: tuple[int, int] | None = None
    """The version and generation that the caller saw when it decided to re-open the lesson."""
    from_prompt: bool = False
    from_user: bool = True


def learn(state: State, proposal: Proposal) -> Json:
    if replay := _replay(state, proposal):
        return replay
    if proposal.kind == "method" and _is_refuted(state, proposal):
        return state.skipped("refuted_hypothesis")
    slot = {"topicKey": proposal.topic_key, "value": proposal.value}
    holders = lifecycle.slot_holders(state, proposal.scope, proposal.kind, proposal.topic_key)
    if same := _same_preference(holders, proposal):
        lifecycle.remember_event(state, same, proposal.event_id)
        state.add_event(proposal.event_id, proposal.fingerprint, lessonId=same["id"])
        reason = "same_preference" if same["instruction"] == proposal.instruction else "same_preference_synonym"
        return {"duplicate": True, "id": same["id"], **slot, "reason": reason}
    rivals = [row for row in holders if row["value"] != proposal.value]
    if rivals:
        named = find(rivals, "id", proposal.supersedes)
        if not named and not proposal.replacement_cue:
            return state.skipped("conflict_unresolved", **slot, existing=rivals[0]["id"])
        _require_version(named or rivals[0], proposal)
        if earlier := _earlier_preference(state, proposal):
            return _reactivate(state, earlier, proposal, rivals)
    return _store(state, proposal, rivals)


def _replay(state: State, proposal: Proposal) -> Json | None:
    event_id = proposal.event_id
    if event := find(state.events, "id", event_id):
        if event["fingerprint"] != proposal.fingerprint:
            raise MseError("event_conflict")
        return {"duplicate": True, "id": event.get("lessonId")}
    for row in state.lessons:
        if event_id in row.get("eventIds", ()) or event_id in (row.get("originEvent"), row.get("generationEvent")):
            return {"duplicate": True, "id": row["id"]}
    return None


def _is_refuted(state: State, proposal: Proposal) -> bool:
    refutation = (proposal.scope, "suspended", "regression")
    return any(
        (row["scope"], row["status"], row.get("suspensionReason")) == refutation and not state.is_expired(row)
        for row in state.lessons
        if row["hypothesis"] == proposal.hypothesis
    )


def _same_preference(rows: list[Json], proposal: Proposal) -> Json | None:
    """The first row that already says what the proposal says."""
    rows = [row for row in rows if row["value"] == proposal.value]
    if not proposal.from_prompt:
        return rows[0] if rows else None
    # The slot of a captured rule is only a guess at its topic. Folding a rule that says more would lose it.
    topics = analyse(proposal.instruction).strong
    synonyms = (row for row in rows if topics <= analyse(row["instruction"]).strong)
    return find(rows, "instruction", proposal.instruction) or next(synonyms, None)


def _earlier_preference(state: State, proposal: Proposal) -> Json | None:
    wanted = (proposal.topic_key, proposal.scope, proposal.kind, "suspended")
    rows = [row for row in state.lessons if (row.get("topicKey"), row["scope"], row["kind"], row["status"]) == wanted]
    return _same_preference(sorted(rows, key=lambda row: row["createdAt"])[::-1], proposal)


def _store(state: State, proposal: Proposal, rivals: list[Json]) -> Json:
    known = next((row for row in state.lessons if _is_same_lesson(row, proposal)), None)
    if known:
        return _store_again(state, known, proposal, _targets(state, proposal, known["id"], rivals))
    lesson_id = hashes.lesson_id(*_identity(proposal))
    targets = _targets(state, proposal, lesson_id, rivals)
    if proposal.kind == "correction":  # A method replaces another only once it is validated itself.
        for row in targets:
            lifecycle.retire(state, row, lesson_id)
    return _stored(state, _create(state, proposal, lesson_id, targets[0]["id"] if targets else None), proposal)


def _store_again(state: State, lesson: Json, proposal: Proposal, targets: list[Json]) -> Json:
    suspension = lesson.get("suspensionReason")
    # What an operator suspended, no model's or host's proposal brings back.
    if (lesson["status"], suspension) == ("suspended", "manual") and not proposal.from_user:
        return _stored(state, lifecycle.remember_event(state, lesson, proposal.event_id), proposal)
    expired = state.is_expired(lesson)
    if expired and (refusal := _refusal_to_reopen(state, lesson, proposal)):
        return state.skipped(refusal, id=lesson["id"])
    if expired or targets:
        lesson = _take_links(state, lesson, proposal, targets)
    retiring = targets
    if proposal.kind == "method":
        is_in_use = lesson["status"] == "validated" and not expired
        retiring = [row for row in targets if is_in_use and row["status"] == "validated"]
    is_asked_for = proposal.from_prompt or (targets and suspension != "regression")
    if lesson["status"] == "suspended" and (expired or is_asked_for):
        return _reactivate(state, lesson, proposal, retiring)
    for row in retiring:
        lifecycle.retire(state, row, lesson["id"])
    if expired:
        return _stored(state, lifecycle.reopen(state, lesson, proposal.event_id, proposal.source_turn), proposal)
    return _stored(state, lifecycle.remember_event(state, lesson, proposal.event_id), proposal)


def _identity(proposal: Proposal) -> tuple[str | None, ...]:
    common = (proposal.scope, proposal.instruction, proposal.kind)
    if proposal.kind == "correction":
        return common
    return (*common, proposal.environment, proposal.method_id, proposal.applicability, proposal.exclusions)


def _is_same_lesson(row: Json, proposal: Proposal) -> bool:
    """By content and not by id, because a migrated row keeps an id that was derived differently."""
    if row["instruction"] != proposal.instruction:
        return False
    stored = (row["scope"], row["instruction"], row["kind"], row["environment"], row["methodId"])
    identity = _identity(proposal)
    return (*stored, row.get("applicability", ""), row.get("exclusions", ""))[: len(identity)] == identity


def _targets(state: State, proposal: Proposal, lesson_id: str, rivals: list[Json]) -> list[Json]:
    """The lessons that the proposal supersedes: the one it names, and those that hold its slot."""
    targets = rivals
    if proposal.supersedes is not None:
        if (named := state.lesson(proposal.supersedes)) is None:
            raise MseError("invalid_replacement", "no lesson has the id in supersedes")
        targets = [named, *(row for row in rivals if row is not named)]
    for row in targets:
        elsewhere = row["kind"] == "method" and row["environment"] != proposal.environment
        if row["id"] == lesson_id or elsewhere or (row["scope"], row["kind"]) != (proposal.scope, proposal.kind):
            raise MseError("invalid_replacement", "supersedes must name another lesson of this scope and kind")
    if proposal.supersedes is not None:
        _require_version(targets[0], proposal)
        successor = state.lesson(targets[0].get("replacedBy"))
        if successor and state.is_active(successor):
            raise MseError("invalid_replacement", f"{successor['id']} has already replaced it")
    return targets


def _require_version(target: Json, proposal: Proposal) -> None:
    if proposal.superseded_version not in (None, target["version"]):
        raise MseError("stale_replacement")


def _refusal_to_reopen(state: State, lesson: Json, proposal: Proposal) -> str | None:
    if proposal.condition not in (None, (lesson["version"], lesson.get("generation", 0))):
        return "stale_generation"
    unconditional = not proposal.from_prompt and proposal.condition is None and proposal.new_generation is not False
    evidence = {
        "user_turn": proposal.from_prompt,
        "condition_met": proposal.condition is not None and proposal.new_generation is True,
        "unseen_event": unconditional and lesson.get("historyComplete") is True,
    }
    generation = state.spec.machine("generation")
    reached = generation.target("lapsed", "observe", {guard for guard, holds in evidence.items() if holds})
    return None if reached == generation.initial else "new_observation_required"


def _take_links(state: State, lesson: Json, proposal: Proposal, targets: list[Json]) -> Json:
    """A known lesson that takes over from others needs the same links as a new one would get."""
    links = _slot(proposal)
    if targets and proposal.kind == "method":
        links["replaces"] = targets[0]["id"]
    return state.update(state.lessons, lesson, **links)


def _reactivate(state: State, lesson: Json, proposal: Proposal, retiring: list[Json]) -> Json:
    for row in retiring:
        lifecycle.retire(state, row, lesson["id"])
    replaced = [row["id"] for row in retiring]
    revived = lifecycle.reactivate(state, lesson, proposal.event_id, proposal.source_turn, replaced)
    return {
        **_stored(state, revived, proposal),
        "reactivated": True,
        "previousVersion": lesson["version"],
        "replacedIds": replaced,
        "replaced": replaced[0] if replaced else None,
    }


def make_room(state: State) -> None:
    if len(state.lessons) >= state.limits["lessons_max"]:
        if not (idle := [row for row in state.lessons if not state.is_active(row)]):
            full = f"the store holds {len(state.lessons)} active lessons, which is its limit"
            raise MseError("capacity", f"{full}; forget or suspend one, or wait until one expires")
        state.lessons.remove(min(idle, key=lambda row: row["createdAt"]))


def _create(state: State, proposal: Proposal, lesson_id: str, replaces: str | None) -> Json:
    make_room(state)
    lesson = {
        "id": lesson_id,
        "scope": proposal.scope,
        "kind": proposal.kind,
        "instruction": proposal.instruction,
        "terms": analyse(proposal.instruction).terms(),
        "version": 1,
        "generation": 1,
        "status": lifecycle.status_after(state, state.spec.machine("lesson").initial, "create", proposal.kind),
        "createdAt": state.now,
        "expiresAt": state.now + state.limits["lesson_ttl_ms"],
        "sourceTurn": proposal.source_turn,
        **dict.fromkeys(("adopted", "verified", "failed", "inconclusive"), 0),
        "verifiedSessions": [],
        "methodId": proposal.method_id,
        "applicability": proposal.applicability,
        "exclusions": proposal.exclusions,
        "hypothesis": proposal.hypothesis,
        "environment": proposal.environment,
        "replaces": replaces,
        "eventIds": [proposal.event_id],
        "originEvent": proposal.event_id,
        "generationEvent": proposal.event_id,
        "historyComplete": True,
        **_slot(proposal),
    }
    return state.add(state.lessons, lesson)


def _slot(proposal: Proposal) -> Json:
    return {} if proposal.topic_key is None else {"topicKey": proposal.topic_key, "value": proposal.value}


def _stored(state: State, lesson: Json, proposal: Proposal) -> Json:
    state.add_event(proposal.event_id, proposal.fingerprint, lessonId=lesson["id"])
    return {"id": lesson["id"], "status": lesson["status"], "duplicate": False}
