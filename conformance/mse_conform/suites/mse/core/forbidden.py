"""Cases that try what must not work: each move that a machine lacks, and each lookup with each wrong claim."""

from collections.abc import Iterator
from typing import NamedTuple

from mse_conform.runner.case import Case
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC
from mse_conform.suites.mse.core.twins import BUDGET, CHECKER, METHOD, PROMPT, RESULT, ROWS, RULE
from mse_ref.spec import Json


class Route(NamedTuple):
    """How calls drive one machine."""

    start: list[Json]
    states: dict[str, list[Json]]
    """The steps from the start to each state that calls can bring about."""
    events: dict[str, Json]
    """The call for each event that a caller can ask for. The others are caused by time or by another lesson."""
    shows: tuple[str, ...]
    needs: tuple[str, ...] = ()


def _wait(limit: str, more: int = 0) -> list[Json]:
    return [{"do": "wait", "ms": LIMITS[limit] + more}]


_SETTLE_JOB: Json = {"do": "evaluate", "ticket": "$job.ticket", "trials": {"improved": 4}}
ROUTES = {
    "lesson": Route(
        [],
        {
            "reminder": [RULE],
            "candidate": [METHOD],
            "validated": [METHOD, {"do": "evaluate"}],
            "suspended": [METHOD, {"do": "evaluate"}, {"do": "suspend"}],
        },
        {"promote": {"do": "evaluate"}, "resume": {"do": "resume"}, "withdraw": {"do": "suspend"}},
        ("CORE-GOVERN-06",),
    ),
    "receipt": Route(
        [RULE, {"do": "prepare", "as": "first", "turnId": "1", "prompt": PROMPT}],
        {
            "settled": [{"do": "complete"}],
            "cancelled": [{"do": "cancel"}],
            "replaced": [{"do": "prepare", "turnId": "1", "prompt": "violin barrel"}],
            "expired": _wait("receipt_ttl_ms"),
        },
        {
            "accept": {"do": "accept", "turn": "first"},
            "cancel": {"do": "cancel", "turn": "first"},
            "complete": {"do": "complete", "turn": "first", "checks": [{"passed": True}]},
        },
        ("CORE-RECEIPT-01", "CORE-RECEIPT-04"),
    ),
    "evaluation_ticket": Route(
        [METHOD, {"do": "evaluationRequest", "as": "job"}],
        {
            "settled": [_SETTLE_JOB],
            "cancelled": [{"do": "evaluationCancel"}],
            "expired": _wait("evaluation_ticket_ttl_ms"),
        },
        {"cancel": {"do": "evaluationCancel"}, "settle": {**_SETTLE_JOB, "trials": {}}},
        ("CORE-TICKET-03",),
    ),
    "reflection_ticket": Route(
        [{"do": "reflectionRequest"}],
        {
            "settled": [{**RESULT, "result": {"instruction": None}}],
            "cancelled": [{"do": "reflectionCancel"}],
            "expired": _wait("reflection_ticket_ttl_ms", 1),
        },
        {"cancel": {"do": "reflectionCancel"}, "settle": RESULT},
        ("CORE-REFLECT-02", "CORE-REFLECT-03"),
        ("reflection",),
    ),
}


def forbidden_moves() -> Iterator[Case]:
    """A refused move changes nothing, so one case tries all that a state forbids."""
    for name, route in ROUTES.items():
        for state, steps in route.states.items():
            allowed = {row.event for row in SPEC.machine(name).leaving(state)}
            tries = [step for event, step in route.events.items() if event not in allowed]
            needs = (*route.needs, *["clock"] * any(step["do"] == "wait" for step in steps))
            case = (*route.start, *steps, *tries)
            yield Case(f"forbidden/{name}/{state}", case, BUDGET, needs=needs, shows=route.shows)


def lookups() -> Iterator[Case]:
    """Every operation that names a lesson does its own lookup in some core, so each is tried."""
    claims: dict[str, tuple[Json, str]] = {
        "project": ({"projectKey": "harbour"}, "CORE-SCOPE-02"),
        "environment": ({"environmentId": "rig"}, "CORE-ENV-02"),
        "version": ({"expectedVersion": 99}, "CORE-GATE-08"),
    }
    calls: list[Json] = [
        *({"do": op} for op in ("history", "exportLesson", "evaluate", "evaluateRegistered", "evaluationRequest")),
        {"do": "checkArtifact", **ROWS},
        *({"do": op} for op in ("rollback", "suspend")),
    ]
    for name, (claim, shown) in claims.items():
        # No document gives the two calls that only show a lesson an expected version.
        tried = [{**call, **claim} for call in calls[2 * (name == "version") :]]
        steps = (*CHECKER, *tried, {"do": "suspend"}, {"do": "resume", **claim})
        yield Case(f"lookups/other-{name}", steps, BUDGET, shows=(shown,))
