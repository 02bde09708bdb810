"""Which lessons a prompt gets, as what text, and why the others are left out."""

from collections.abc import Mapping
from typing import NamedTuple

from mse_ref.base.js_json import utf8
from mse_ref.core.language.gates import names_another_format
from mse_ref.core.language.keys import Keys, analyse
from mse_ref.core.language.script import is_han
from mse_ref.core.ledger import offer_key
from mse_ref.core.matching import match
from mse_ref.core.registered import check_id
from mse_ref.core.state import State, is_withheld
from mse_ref.spec import Json


class Recall(NamedTuple):
    reason: str
    context: str
    offers: list[Json]
    budget_bytes: int
    """What the turn may use: the smaller of its own budget and what the session has left."""
    counters: Json


def recall(
    state: State,
    query: Keys,
    scope: str,
    environment: str,
    turn: str | None,
    ledger: Json,
    scores: Mapping[str, float],
    *,
    standing_only: bool = False,
) -> Recall:
    """`scores` are a matcher's. With `standing_only`, nothing is offered but the rules that are always on."""
    eligible, counters = _sift(state, scope, environment, turn)
    matches, nearest = _match(query, eligible, scores)
    standing = [row for row in eligible if row.get("always") is True] if state.options.always_on else []
    if standing:
        matches = [*standing, *(row for row in matches if row.get("always") is not True)]
    candidates = [row for row in matches if not is_withheld(row)]
    if withheld := len(matches) - len(candidates):
        counters["withheld"] = withheld
    unoffered = [row for row in candidates if offer_key(row) not in ledger["offered"]]
    counters.update(
        candidates=len(candidates),
        alreadyOffered=len(candidates) - len(unoffered),
        matched=len(unoffered),
        nearest=nearest,
    )
    budget = min(state.config.context_bytes, state.limits["session_bytes_max"] - ledger["bytes"])
    wanted = [row for row in unoffered if row in standing] if standing_only else unoffered
    context, offers = _fit(state, wanted, budget) if budget >= state.limits["context_bytes_min"] else ("", [])
    reasons = {
        "recalled": offers,
        "budget_exhausted": unoffered,
        "already_offered": candidates,
        "match_insufficient": eligible,
        "method_unvalidated": counters["methodUnvalidated"],
        "scope_mismatch": state.lessons and not counters["scopeLessons"],
    }
    reason = next((reason for reason, applies in reasons.items() if applies), "not_learned")
    return Recall(reason, context, offers, budget, counters)


def _sift(state: State, scope: str, environment: str, turn: str | None) -> tuple[list[Json], Json]:
    """The lessons that could be recalled, and a count of the others under the first reason that applies."""
    in_scope = state.in_reach(scope)
    counters = dict.fromkeys(("suspended", "expired", "otherEnvironment", "methodUnvalidated", "sameTurn"), 0)
    eligible = []
    lapsed_by = state.lapsed_by
    for row in in_scope:
        if row["status"] == "suspended":
            counters["suspended"] += 1
        elif row["expiresAt"] <= lapsed_by:
            counters["expired"] += 1
        elif (is_method := row["kind"] == "method") and row["environment"] != environment:
            counters["otherEnvironment"] += 1
        elif is_method and row["status"] != "validated":
            counters["methodUnvalidated"] += 1
        elif turn and row["sourceTurn"] == turn:
            counters["sameTurn"] += 1
        else:
            eligible.append(row)
    total = len(state.lessons)
    sizes = {"libraryLessons": total, "scopeLessons": len(in_scope), "otherScope": total - len(in_scope)}
    return eligible, {**sizes, **counters, "eligible": len(eligible)}


def _match(query: Keys, eligible: list[Json], scores: Mapping[str, float]) -> tuple[list[Json], Json | None]:
    """The lessons that pass the gates or the matcher, best first, and the heaviest that does not."""
    passed, refused = match(query, tuple([row["instruction"] for row in eligible]))

    weights = {position: found.weight for position, found in passed.items()}
    for position, row in enumerate(eligible if scores else ()):
        if row["instruction"] in scores and not names_another_format(query, query, analyse(row["instruction"])):
            weights.setdefault(position, 0)

    def rank(position: int) -> tuple[float, ...]:
        row = eligible[position]
        closeness = -scores.get(row["instruction"], 0), -weights[position]
        return row["kind"] == "method", *closeness, -row["verified"], -row["createdAt"], position

    best_first = [eligible[position] for position in sorted(weights, key=rank)]
    if refused is None or refused[0] in weights:
        return best_first, None
    position, miss = refused
    shared = {"matched": miss.matched, "matchedStrong": miss.matched_strong}
    return best_first, {"lessonId": eligible[position]["id"], "gate": miss.gate, "weight": miss.weight, **shared}


def _fit(state: State, lessons: list[Json], budget: int) -> tuple[str, list[Json]]:
    """Take each lesson whole if it fits, and pass over it if not."""
    context, instructions = "", set()
    offers: list[Json] = []
    for lesson in lessons:
        if not offers:
            texts = _wrapper(state, lesson)
            context = texts["header"]
        line = _line(lesson, texts)
        if len(utf8(context + line)) > budget or lesson["instruction"] in instructions:
            continue
        context += line
        instructions.add(lesson["instruction"])
        identity = {key: lesson[key] for key in ("id", "version", "kind")}
        method = {"methodId": lesson["methodId"], "checkId": check_id(state.spec, lesson["methodId"])}
        offers.append({**identity, "bytes": len(utf8(line)), **method})
        if len(offers) == state.config.lessons_per_turn:
            break
    return context if offers else "", offers


def is_chinese(text: str) -> bool:
    """Whether it has more Chinese characters than other words: 用 pnpm is Chinese, and "Write 元 after it" is not."""
    others = "".join(" " if is_han(character) else character for character in text).split()
    return sum(map(is_han, text)) >= max(1, len(others))


def _wrapper(state: State, first: Json) -> Json:
    in_english = state.options.own_language and not is_chinese(first["instruction"])
    texts: Json = state.spec.data("texts")["english_context" if in_english else "context"]
    return texts


def _line(lesson: Json, texts: Json) -> str:
    words = texts["conditions"]
    conditions = [words[name] + lesson[name] for name in ("applicability", "exclusions") if lesson.get(name)]
    suffix = words["open"] + words["separator"].join(conditions) + words["close"] if conditions else ""
    return f"{texts['line'][lesson['kind']]}{lesson['instruction']}{suffix}"
