"""Which lessons a prompt gets, as what text, and why the others are left out."""

from mse_ref.base.js_json import utf8
from mse_ref.core.language.keys import Keys
from mse_ref.core.matching import match
from mse_ref.core.registered import check_id
from mse_ref.core.state import State, is_withheld
from mse_ref.spec import Json
from mse_ref.spec.hints import NamedTuple


class Recall(NamedTuple):
    reason: str
    context: str
    offers: list[Json]
    budget_bytes: int
    """What the turn may use: the smaller of its own budget and what the session has left."""
    counters: Json


def recall(state: State, query: Keys, scope: str, environment: str, turn: str | None, ledger: Json) -> Recall:
    eligible, counters = _sift(state, scope, environment, turn)
    matches, nearest = _match(query, eligible)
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
    context, offers = _fit(state, unoffered, budget) if budget >= state.limits["context_bytes_min"] else ("", [])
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


def offer_key(lesson: Json) -> str:
    """How a session's ledger names one version of a lesson."""
    return f"{lesson['id']}:{lesson['version']}"


def _sift(state: State, scope: str, environment: str, turn: str | None) -> tuple[list[Json], Json]:
    """The lessons that could be recalled, and a count of the others under the first reason that applies."""
    in_scope = [row for row in state.lessons if row["scope"] == scope]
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


def _match(query: Keys, eligible: list[Json]) -> tuple[list[Json], Json | None]:
    """The lessons that pass the gates, best first, and the heaviest that does not."""
    passed, refused = match(query, tuple([row["instruction"] for row in eligible]))

    def rank(position: int) -> tuple[float, ...]:
        row = eligible[position]
        return row["kind"] == "method", -passed[position].weight, -row["verified"], -row["createdAt"], position

    best_first = [eligible[position] for position in sorted(passed, key=rank)]
    if refused is None:
        return best_first, None
    position, miss = refused
    shared = {"matched": miss.matched, "matchedStrong": miss.matched_strong}
    return best_first, {"lessonId": eligible[position]["id"], "gate": miss.gate, "weight": miss.weight, **shared}


def _fit(state: State, lessons: list[Json], budget: int) -> tuple[str, list[Json]]:
    """Take each lesson whole if it fits, and pass over it if not."""
    if not lessons:
        return "", []
    texts = state.spec.data("texts")["context"]
    context, instructions = texts["header"], set()
    room = budget - len(utf8(context))
    offers: list[Json] = []
    for lesson in lessons:
        line = _line(lesson, texts)
        if (size := len(utf8(line))) > room or lesson["instruction"] in instructions:
            continue
        context, room = context + line, room - size
        instructions.add(lesson["instruction"])
        identity = {key: lesson[key] for key in ("id", "version", "kind")}
        method = {"methodId": lesson["methodId"], "checkId": check_id(state.spec, lesson["methodId"])}
        offers.append({**identity, "bytes": size, **method})
        if len(offers) == state.config.lessons_per_turn:
            break
    return context if offers else "", offers


def _line(lesson: Json, texts: Json) -> str:
    words = texts["conditions"]
    conditions = [words[name] + lesson[name] for name in ("applicability", "exclusions") if lesson.get(name)]
    suffix = words["open"] + words["separator"].join(conditions) + words["close"] if conditions else ""
    return f"{texts['line'][lesson['kind']]}{lesson['instruction']}{suffix}"
