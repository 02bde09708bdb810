"""Cases made by rule: each field of a card misreported, each port call struck, each limit met, each schema migrated."""

from collections.abc import Iterator

from mse_conform.runner.case import Case
from mse_conform.runner.plan import scenarios
from mse_conform.suites import suite_for
from mse_conform.suites.evolution.model.terms import LIMITS, SPEC
from mse_ref.spec import Json

_STEPS = SPEC.schemas.get("evolution.case")["$defs"]["steps"]["$defs"]
_SMALL = {"settings": {"minSample": 1, "autonomousRollback": True}}
_JOB = {"situation": "automation:job"}
_REGRESSION: tuple[Json, ...] = ({"do": "adopt", **_JOB}, {"do": "run"})
_REQUESTS: dict[str, tuple[Json, ...]] = {
    "adopt": ({"do": "outcome"}, {"do": "propose", "via": "service"}),
    "analyst": ({"do": "outcome"}, {"do": "analyse"}, {"do": "suggest"}),
    "retire": (*_REGRESSION, {"do": "propose", "retire": True, **_JOB}),
    "undo": ({"do": "adopt"}, {"do": "undo", "operation": "once"}),
}
_FENCE = ("evaluation.enterFence", "evaluation.leaveFence")
_ASKING = ("policy.authorize", "delivery.prepareAgentApproval", *_FENCE, "policy.recoverOrCreateProposal")
_SETTLING = ("policy.getProposal", *_FENCE, "delivery.publish")
_PROJECTING = ("evaluation.getTrustedTaskLearningProjection", "automations.validateQualityEvidence")
_WRITING = ("policy.recoverOrCreateProposal", "delivery.publish")
_DECIDE, _RECONCILE = {"do": "decide", "which": "all"}, {"do": "reconcile"}


def sweep(profile: str, capabilities: frozenset[str]) -> Iterator[Case]:
    operations = ["adopt"] if profile == "quick" else list(_REQUESTS)
    yield from _tampered(operations)
    yield from _declined()
    yield from _rewritten()
    yield from _struck(operations)
    yield from _restarted() if profile == "thorough" else ()
    yield from _flawed()
    yield from _incomplete()
    yield from _gated()
    yield from _limits()
    for schema in range(1, 16):
        steps = ({"do": "review"}, {"do": "session"}, {"do": "propose", "situation": "old"}, _DECIDE, _RECONCILE)
        yield Case(f"legacy/schema-{schema}", steps, {"legacy": schema}, needs=("legacy",), shows=("EV-OPS-03",))


def _choices(step: str, field: str) -> list[str]:
    return list(_STEPS[step]["properties"][field]["enum"])


def _tampered(operations: list[str]) -> Iterator[Case]:
    for operation in operations:
        for field in _choices("decide", "tamper"):
            steps = (*_REQUESTS[operation], {"do": "decide", "tamper": field}, _RECONCILE)
            yield Case(f"tampered/{operation}/{field}", steps, _SMALL, shows=("EV-SETTLE-01", "EV-IMPL-14"))


def _declined() -> Iterator[Case]:
    lapse = {"do": "wait", "ms": LIMITS["proposal_ttl_ms_default"]}
    for operation, request in _REQUESTS.items():
        for ending, step in (("rejected", _DECIDE | {"reject": True}), ("expired", lapse)):
            yield Case(f"declined/{operation}/{ending}", (*request, step, _RECONCILE), _SMALL, shows=("EV-SAFE-01",))


def _rewritten() -> Iterator[Case]:
    for operation in ("adopt", "retire", "undo"):
        for change in _choices("rewrite", "change"):
            steps = (*_REQUESTS[operation], {"do": "rewrite", "change": change}, _DECIDE, _RECONCILE)
            shows = ("EV-SETTLE-03", *["EV-SETTLE-02"] * (change == "guidance-and-hash"))
            yield Case(f"rewritten/{operation}/{change}", steps, _SMALL, needs=("storage",), shows=shows)


def _faults(*ports: str, fenced: bool = True) -> Iterator[Json]:
    """Whether a port acted before it failed matters only if it writes."""
    for port in ports:
        kinds = ["down", "crash", "race", *["lost", "crash-after"] * (port in _WRITING)]
        if fenced or port not in _FENCE:
            yield from ({"at": port, "kind": kind} for kind in kinds + ["refused"] * (port == _FENCE[0]))


def _struck(operations: list[str]) -> Iterator[Case]:
    def case(name: str, fault: Json, steps: tuple[Json, ...], *shows: str) -> Case:
        shows = ("EV-SETTLE-09",) if fault["kind"] == "race" else shows
        return Case(f"struck/{name}/{fault['at']}/{fault['kind']}", steps, _SMALL, shows=shows)

    later = {"do": "wait", "ms": 1000}
    for operation in operations:
        *before, request = _REQUESTS[operation]
        for fault in _faults(*_ASKING, fenced=operation != "undo"):
            steps = (*before, request | {"fault": fault}, later, _RECONCILE, request, _DECIDE, _RECONCILE)
            yield case(operation, fault, steps, "EV-CARD-07")
            if fault["kind"] in ("lost", "crash-after"):  # The card exists, and nobody asks for it again.
                yield case(f"{operation}-once", fault, (*before, request | {"fault": fault}, _DECIDE), "EV-CARD-07")
        for fault in _faults(*_SETTLING, fenced=operation != "undo"):
            steps = (*before, request, _DECIDE, _RECONCILE | {"fault": fault}, later, _RECONCILE)
            yield case(f"{operation}-settling", fault, steps, "EV-SETTLE-06")
    for fault in _faults(*_PROJECTING):
        yield case("vote", fault, ({"do": "run", "fault": fault},), "EV-VOTE-06")


def _restarted() -> Iterator[Case]:
    """Each written case, with the subject killed between every two steps."""
    for case in scenarios(suite_for("evolution")):
        plain = ({key: value for key, value in step.items() if key != "expect"} for step in case.steps)
        steps = tuple(each for step in plain for each in (step, {"do": "restart"}))
        yield Case(f"restarted/{case.name}", steps, case.setup, needs=case.needs)


def _flawed() -> Iterator[Case]:
    shown = {"untrusted": "EV-VOTE-02", "unversioned": "EV-VOTE-09", "verification": "EV-VOTE-04"}
    for step in ("outcome", "run", "repeat"):
        for flaw in _choices(step, "flaw"):
            steps = ({"do": "outcome", "results": "FS"}, {"do": "revise", "results": "F"}, {"do": step, "flaw": flaw})
            shows = (shown[flaw],) if flaw in shown else ()
            yield Case(f"flawed/{step}/{flaw}", steps, _SMALL, shows=shows)


def _incomplete() -> Iterator[Case]:
    """The session saw the rule, so only the missing field stands against an attribution."""
    seen = ({"do": "adopt", **_JOB}, {"do": "session", "automation": "job"})
    for field in _choices("record", "omits"):
        yield Case(f"incomplete/{field}", (*seen, {"do": "record", "omits": field}), _SMALL, shows=("EV-INJECT-07",))


def _gated() -> Iterator[Case]:
    """Each call is refused at a gate, and then made properly, to show that only the gate stood against it."""
    calls = {
        **_REQUESTS,
        "adopt": ({"do": "outcome"}, {"do": "propose"}),
        "observe": ({"do": "observe"},),
        "review": ({"do": "review"},),
        "analyse": ({"do": "outcome"}, {"do": "analyse"}),
        "rollback": (*_REGRESSION, {"do": "rollback", **_JOB}),
    }
    denials: list[Json] = [{"deny": True}, {"fault": {"at": "policy.authorize", "kind": "down"}}]
    for name, (*before, call) in calls.items():
        flaws = [*denials, *({"caller": flaw} for flaw in ("no-workspace", "relative-workspace", "no-preset"))]
        steps = (*before, *(call | flaw for flaw in flaws), call, call | {"deny": True})
        yield Case(f"gated/tool/{name}", steps, _SMALL, shows=("EV-TRUST-04", "EV-SAFE-02"))
    for name in ("review", "rules", "rollback"):
        call = {"do": name, "via": "host", **(_JOB if name == "rollback" else {})}
        callers = ("copied-token", "serialised-token", "no-principal", "no-operation")
        flaws = [*denials, *({"caller": caller} for caller in callers)]
        steps = (*_REGRESSION, *(call | flaw for flaw in flaws), call, call | {"deny": True, "repeats": True})
        yield Case(f"gated/host/{name}", steps, _SMALL, shows=("EV-TRUST-06", "EV-TRUST-07"))


def _limits() -> Iterator[Case]:
    crowd = [{"do": "propose", "wording": f"number {n}"} for n in range(LIMITS["reconcile_limit_default"] + 1)]
    yield Case("limit/reconcile_limit_default", ({"do": "outcome"}, *crowd, _RECONCILE), _SMALL, shows=("EV-OPS-04",))
    for limit in _choices("edge", "limit"):
        edges = ({"do": "edge", "limit": limit, "over": True}, {"do": "edge", "limit": limit})
        yield Case(f"limit/{limit}", (*_REGRESSION, *edges), _SMALL, shows=("EV-IMPL-11",))
    for name, schema in SPEC.schemas.get("settings")["properties"].items():
        if limit := schema.get("x-limits", {}).get("maximum"):
            values = (0, LIMITS[limit], LIMITS[limit] + 1)
            loads = tuple({"do": "load", "settings": {name: value}} for value in values)
            yield Case(f"limit/{limit}", loads, shows=("EV-IMPL-11",))
