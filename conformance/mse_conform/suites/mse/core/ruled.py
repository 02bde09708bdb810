"""Cases made by rule from the specs: settled wording, the gate's bounds, and the limits that take more than a field."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from mse_conform.runner.case import Case
from mse_conform.suites.mse.core.forbidden import forbidden_moves, lookups
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC
from mse_conform.suites.mse.core.model.gate import DEFAULT_POLICY
from mse_conform.suites.mse.core.shapes import trials_of
from mse_conform.suites.mse.core.twins import ASK, BUDGET, CHECKER, METHOD, PROMPT, RESULT, RULE, TEXT, needs_of, twins
from mse_ref.spec import Json

_SETTLED = SPEC.data("settled")
_STORED = SPEC.schema("store.readable")["properties"]


def ruled_cases(profile: str, capabilities: frozenset[str]) -> Iterator[Case]:
    yield from chain(_wording(), _coverages(), _budgets(), _gate(), lookups(), forbidden_moves())
    yield from chain(_origins(), _sizes(), _lifetimes(), _stores(), twins(profile))


def _wording() -> Iterator[Case]:
    for form in _SETTLED["capture"]["forms"]:
        # Each example has a project of its own, so none meets what another has stored.
        steps = [{"do": "prepare", "projectKey": f"p{at}", "prompt": text} for at, text in enumerate(form["examples"])]
        shows = ("CORE-CAPTURE-01", "CORE-CAPTURE-03") if form["stores"] else ("CORE-CAPTURE-02",)
        yield Case(f"capture/{form['name']}", tuple(steps), shows=("CORE-CAPTURE-04",) if form.get("usual") else shows)
    for pair in _SETTLED["recall"]["pairs"]:
        shown = {"match": "CORE-RECALL-01", "unrelated": "CORE-RECALL-02", "weak": "CORE-RECALL-03"}[pair["affinity"]]
        pair_steps = ({**RULE, "instruction": pair["lesson"]}, {**ASK, "prompt": pair["prompt"]})
        yield Case(f"pairs/{pair['name']}", pair_steps, shows=(shown,))
    formats = _SETTLED["recall"]["formats"]
    bound = [{**RULE, "instruction": f"{TEXT} in {name.upper()}"} for name in formats]
    asked = [{**ASK, "sessionId": name, "prompt": f"{PROMPT} {name.upper()}"} for name in formats]
    yield Case("pairs/formats", (*bound, *asked), shows=("CORE-RECALL-04",))
    unsafe = [{**RULE, "instruction": kind["example"]} for kind in _SETTLED["unsafe"]]
    yield Case("twins/unsafe-text", (*unsafe, RULE), shows=("CORE-WIRE-05",))


def _coverages() -> Iterator[Case]:
    """The shortest texts that come within a tenth of each coverage gate, from above and from below."""
    nouns, gates = _SETTLED["recall"]["nouns"], SPEC.data("language/recall")["gates"]
    shares = [(part, whole) for whole in range(1, len(nouns)) for part in range(gates["keys_min"] + 1, whole)]
    for gate in ("query_coverage_min", "lesson_coverage_min"):
        bound, sure = gates[gate], _SETTLED["recall"]["sure_nouns"]
        above = next(each for each in shares if each[0] >= sure and bound <= each[0] / each[1] < bound * 1.1)
        below = next(each for each in shares if bound * 0.9 < each[0] / each[1] < bound)
        for name, share, shown in (("above", above, "CORE-RECALL-01"), ("below", below, "CORE-RECALL-02")):
            part, whole = (" ".join(nouns[:count]) for count in share)
            lesson, prompt = (part, whole) if gate.startswith("query") else (whole, part)
            steps = ({**RULE, "instruction": lesson}, {**ASK, "prompt": prompt})
            yield Case(f"bounds/{gate}/{name}", steps, shows=(shown,))


def _origins() -> Iterator[Case]:
    """However a lesson comes to be, it belongs to the project and the environment that it was made in."""
    place, registered = {"projectKey": "orchard", "environmentId": "rig"}, {"methodId": CHECKER[0]["methodId"]}
    ticket, export = {"do": "reflectionRequest", **place}, {"do": "exportLesson"}
    ways: dict[str, list[Json]] = {
        "correction": [RULE | place],
        "preference": [RULE | place | {"topicKey": "shed.side", "value": "left"}],
        "captured": [ASK | place | {"prompt": f"From now on {TEXT.lower()}"}],
        "method": [METHOD | place],
        "registered": [CHECKER[0] | place],
        "reflected": [ticket, RESULT],
        "reflected-registered": [ticket, RESULT | {"result": RESULT["result"] | registered}],
        "imported": [METHOD, {"do": "evaluate"}, export, {"do": "importLesson", **place}],
        "imported-registered": [*CHECKER, export, {"do": "importLesson", **place}],
    }
    looks = [ASK | place | {"sessionId": "here"}, *(ASK | {key: place[key], "sessionId": key} for key in place)]
    for name, steps in ways.items():
        needs = tuple(dict.fromkeys(need for step in steps for need in needs_of(step["do"])))
        yield Case(f"origins/{name}", (*steps, *looks), needs=needs)


def _budgets() -> Iterator[Case]:
    """In the usual wording, each context here is one byte too large or fits exactly."""
    texts = SPEC.data("texts")["context"]
    header, line = (len(text.encode()) for text in (texts["header"], texts["line"]["correction"]))

    def offer(project: str, size: int, lessons: int = 1) -> list[Json]:
        each, rest = divmod(size - header - line * lessons, lessons)
        rules = [
            {**RULE, "projectKey": project, "instruction": f"{TEXT} {place}", "size": each + rest * (place == 0)}
            for place in range(lessons)
        ]
        return [*rules, {**ASK, "projectKey": project}]

    turn, session = LIMITS["context_bytes_default"], LIMITS["session_bytes_max"]
    steps = (*offer("over", turn + 1, 2), *offer("exact", turn, 2))
    yield Case("bounds/context_bytes_default", steps, shows=("CORE-BUDGET-01", "CORE-RECALL-10"))
    third = session // 3
    left = session - 2 * third
    steps = (*offer("a", third), *offer("b", third), *offer("over", left + 1), *offer("exact", left))
    yield Case("bounds/session_bytes_max", steps, shows=("CORE-BUDGET-03", "CORE-RECALL-07", "CORE-RECALL-10"))


def _gate() -> Iterator[Case]:
    counts = {"minPairs": "pairs", "minHoldout": "holdout", "minFamilies": "families", "minImproved": "improved"}
    counts |= {"minHoldoutFamilies": "holdoutFamilies", "minHoldoutImproved": "holdoutImproved"}
    for key, count in counts.items():
        bound, limit = DEFAULT_POLICY[key], SPEC.data("gate")["policy"][key]["default"]
        below, above = ({"do": "evaluate", "trials": {count: bound + step}} for step in (-1, 1))
        at = {"do": "evaluate", "trials": {}}
        policies = [{**below, "policy": {key: bound - 1}}, {**at, "policy": {key: bound + 1}}]
        yield Case(f"bounds/{limit}", (METHOD, below, at, above), shows=("CORE-GATE-02", "CORE-GATE-06"))
        yield Case(f"policy/{key}", (METHOD, *policies), shows=("CORE-GATE-07",))
    shares = {"gate_p_value_max": "maxPValue", "gate_p_value_floor": "maxPValue"}
    for limit, key in (shares | {"gate_token_growth_max": "maxTokenGrowth"}).items():
        values = [LIMITS[limit] * factor for factor in ((0.99, 1) if limit.endswith("floor") else (1.01, 1))]
        yield _bounds(limit, METHOD, *({"do": "evaluate", "policy": {key: value}, "edge": True} for value in values))


def _bounds(limit: str, *steps: Json, setup: Json | None = None, needs: tuple[str, ...] = ()) -> Case:
    return Case(f"bounds/{limit}", steps, setup or {}, needs=needs, shows=("CORE-WIRE-07",))


def _around(limit: str) -> list[int]:
    """Outside the bound, then at it, then inside."""
    return [LIMITS[limit] + step * (-1 if limit.endswith("_min") else 1) for step in (1, 0, -1)]


def _sizes() -> Iterator[Case]:
    def check(values: list[Any], name: str = "") -> Json:
        rows = [{"id": f"{name or place}", "value": value} for place, value in enumerate(values)]
        return {"do": "checkArtifact", "source": rows, "artifact": rows}

    def trial(change: Json) -> Json:
        first, *rest = trials_of({})
        return {"do": "evaluate", "trials": [{**first, **change}, *rest]}

    sorter: list[Json] = [{"do": "record", "methodId": "numeric-sort-v1"}, {"do": "evaluateRegistered"}]
    probes: dict[str, tuple[list[Json], Any]] = {
        "request_bytes_max": ([], lambda size: {"do": "raw", "bytes": size}),
        "request_depth_max": ([], lambda size: {"do": "raw", "depth": size}),
        "identity_units_max": ([], lambda size: {**ASK, "sessionId": "🙂" * (size // 2) + "a" * (size % 2)}),
        "lesson_characters_min": ([], lambda size: {**RULE, "instruction": "oak pinewood"[:size]}),
        "lesson_bytes_max": ([], lambda size: {**RULE, "instruction": "walnut lantern", "size": size}),
        "summary_units_min": ([], lambda size: {"do": "reflectionRequest", "taskSummary": "oak pinewood"[:size]}),
        "trial_label_units_max": ([METHOD], lambda size: trial({"caseId": "c" * size})),
        "trial_tokens_max": ([METHOD], lambda size: trial({"baseline": {"passed": False, "tokens": size}})),
        "rows_max": (CHECKER, lambda size: check([None] * size)),
        "row_id_units_max": (CHECKER, lambda size: check([None], "r" * size)),
        "row_text_units_max": (CHECKER, lambda size: check([None, "t" * size])),
        "decimal_exponent_digits_max": (sorter, lambda size: check([f"1e{1:0{size}}"])),
        "decimal_scale_max": (sorter, lambda size: check([f"1e{size}"])),
    }
    for limit, (prelude, probe) in probes.items():
        steps = [{**step, **({} if step["do"] == "raw" else {"edge": True})} for step in map(probe, _around(limit))]
        needs = {"raw": ("transport",), "reflectionRequest": ("reflection",)}.get(steps[0]["do"], ())
        yield _bounds(limit, *prelude, *steps, needs=needs)
    topics = " ".join(_SETTLED["recall"]["nouns"][: LIMITS["diagnose_topics_max"] + 2])
    yield _bounds("diagnose_topics_max", {"do": "diagnose", "prompt": topics})


def _lifetimes() -> Iterator[Case]:
    ticket, cancel, reflect = ({"do": op} for op in ("evaluationRequest", "evaluationCancel", "reflectionRequest"))
    probes: dict[str, tuple[list[Json], Json]] = {
        "receipt_ttl_ms": ([RULE, ASK], {"do": "accept"}),
        "event_ttl_ms": ([{"do": "complete"}], {**ASK, "turnId": "1"}),
        "evaluation_ticket_ttl_ms": ([METHOD, {**ticket, "as": "job"}], {"do": "evaluate", "ticket": "$job.ticket"}),
        "budget_window_ms": ([METHOD, *[ticket, cancel] * LIMITS["evaluation_calls_per_day_default"]], ticket),
        "reflection_gap_ms": ([reflect], reflect),
        "reflection_ticket_ttl_ms": ([reflect], RESULT),
    }
    for limit, (prelude, probe) in probes.items():
        needs = ("clock", *(("reflection",) if limit.startswith("reflection") else ()))
        last = LIMITS[limit] - (limit != "reflection_ticket_ttl_ms")
        for name, wait in (("within", last), ("past", last + 1)):
            yield _bounds(f"{limit}/{name}", *prelude, {"do": "wait", "ms": wait}, probe, setup=BUDGET, needs=needs)
    yield _bounds("reflection_tokens_max", reflect, needs=("reflection",))
    yield _bounds("evaluation_tokens_per_day_default", {"do": "status"})
    yield _bounds(
        "evaluation_jobs_live_max", METHOD, *[ticket] * (LIMITS["evaluation_jobs_live_max"] + 1), setup=BUDGET
    )
    calls = [ticket, cancel] * (LIMITS["evaluation_calls_per_day_default"] + 1)
    yield _bounds("evaluation_calls_per_day_default", METHOD, *calls, setup=BUDGET)
    gaps = [reflect, {"do": "wait", "ms": LIMITS["reflection_gap_ms"]}] * (LIMITS["reflections_per_day_max"] + 1)
    yield _bounds("reflections_per_day_max", *gaps, {"do": "status"}, needs=("clock", "reflection"))


def _stores() -> Iterator[Case]:
    def ledger(**fields: int) -> Json:
        return {"ledgers": [{"sessionId": "chat", **fields}]}

    def lesson(**fields: int) -> Json:
        return {"lessons": [{"instruction": TEXT, **fields}]}

    lists = {part["x-limits"]["maxItems"]: name for name, part in _STORED.items() if "x-limits" in part}
    seeds: dict[str, Any] = {limit: lambda size, n=name: {"fill": {n: size}} for limit, name in lists.items()}
    seeds |= {
        "store_bytes_max": lambda size: {"bytes": size},
        "session_offers_max": lambda size: ledger(offers=size),
        "session_file_bytes_max": lambda size: ledger(bytes=size),
        "stored_terms_min": lambda size: lesson(terms=size),
        "stored_terms_max": lambda size: lesson(terms=size),
        "verified_sessions_max": lambda size: lesson(verifiedSessions=size),
    }
    read = {"do": "diagnose", "sessionId": "chat", "edge": True}
    for limit, seed in seeds.items():
        steps = [step for size in _around(limit)[:2] for step in ({"do": "seed", **seed(size)}, read)]
        yield _bounds(limit, *steps, needs=("store_format",))
    rows = [{"instruction": f"Keep drum {place} dry"} for place in range(LIMITS["list_limit_default"] + 1)]
    yield _bounds("list_limit_default", {"do": "seed", "lessons": rows}, {"do": "list"}, needs=("store_format",))
    history = {"do": "seed", **lesson(), "fill": {"experiments": LIMITS["history_experiments_max"] + 1}}
    yield _bounds("history_experiments_max", history, {"do": "history"}, needs=("store_format",))
