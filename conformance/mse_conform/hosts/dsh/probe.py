"""What a DSH bridge can do. Its methods tell most of it, and a short case tells the rest."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from mse_conform.attach.driven import Driven
from mse_conform.attach.link import Link
from mse_conform.hosts import profile
from mse_conform.runner.report import Status
from mse_conform.runner.suite import Greeting
from mse_conform.runner.trace import Exchange, Trace
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.model.calls import as_object
from mse_conform.suites.mse.adapter.model.reader import view_of
from mse_conform.suites.mse.adapter.probe import as_shown
from mse_ref.spec import Json

_ALWAYS = frozenset({"clock", "steps", "project", "projects", "embedded"})
_STEPS: tuple[Json, ...] = (
    {"do": "turn"},
    {"do": "tool"},
    {"do": "tool", "failed": True},
    {"do": "check", "passed": False},
    {"do": "end"},
    {"do": "turn"},
    {"do": "request"},
    {"do": "check"},
    {"do": "end"},
    {"do": "wait", "ms": 5000},
    {"do": "status"},
)
_STORE = "lessons-v1.json"
_OF_THE_ENTRY = ("MSE-REFLECT-01", "MSE-REFLECT-03", "MSE-REFLECT-06", "MSE-REFLECT-07")
_OF_A_SESSIONS_END = ("MSE-RETRY-05", "MSE-RETRY-08", "MSE-REFLECT-05", "MSE-SETTLE-09")
_OF_THE_ROWS = ("MSE-STATUS-02", "MSE-STATUS-03", "MSE-STATUS-04")


class Probed(NamedTuple):
    greeting: Greeting
    has_entry: bool
    accepted: bool
    took_checks: bool
    shows_reviews: bool
    """False if the entry's `review` asks a core that the kit cannot see."""


def probe(subject: Driven) -> Probed:
    home = Path(tempfile.mkdtemp(dir=subject.scratch))
    link = Link(subject, Trace(_ALWAYS | {"checks", "recallStatus"}, {}), lambda: home)
    world = subject.suite.world(link, {})
    early = link.request("capabilities", {})
    for step in _STEPS:
        world.do(step)
    # A bridge may read an option only when it needs it. One that is stuck by now gives no answer.
    late = link.request("capabilities", {})
    link.stop()
    trace, loaded = link.trace, _loaded(late if late.result else early)
    tickets, models = trace.named("core.reflectionRequest"), trace.named("model.complete")
    found = _ALWAYS | set(loaded["found"])
    greeting = Greeting(
        found,
        {"host": f"scripted {profile('dsh').label}"},
        left_out=tuple(f"the {name} were not judged, since {why}" for name, why in loaded["unloaded"].items()),
        excused=_excused(found, trace, loaded.get("reviewer")),
        fixes=profile("dsh").facts["fixes"],
    )
    is_ticketless = bool(models) and not any(home.rglob(_STORE))
    return Probed(
        as_shown(greeting, trace),
        has_entry=bool(loaded.get("entry")),
        accepted=bool(trace.named("core.accept")),
        took_checks=not any(check.result is False for check in trace.named("check")),
        shows_reviews=loaded.get("reviewer") != "entry" or bool(tickets) or is_ticketless,
    )


def _loaded(answer: Exchange) -> Json:
    if isinstance(answer.result, dict):
        return answer.result
    cause = answer.error.get("message", answer.code) if answer.error else "no list of them came"
    raise Trouble(f"the bridge's methods could not be read: {cause}")


def _excused(found: frozenset[str], trace: Trace, reviewer: str | None) -> dict[str, tuple[Status, str]]:
    excused: dict[str, tuple[Status, str]] = {}
    if reviewer == "kit":
        excused |= dict.fromkeys(_OF_THE_ENTRY, (Status.UNOBSERVABLE, "the kit plays `review`, which does this"))
    if "close" not in found:
        excused |= dict.fromkeys(_OF_A_SESSIONS_END, (Status.NOT_APPLICABLE, "the bridge has no closeSession"))
        if found.isdisjoint({"pause", "dispose"}):
            excused["MSE-REFLECT-02"] = (Status.NOT_APPLICABLE, "nothing can stop the bridge")
    for status in trace.named("status.recall"):
        if not as_object(status.result).get("last"):
            excused |= dict.fromkeys(_OF_THE_ROWS, (Status.NOT_APPLICABLE, "the status has no rows"))
        if "pause" not in found and not view_of(trace).calls_during(status):
            excused["MSE-STATUS-05"] = (Status.NOT_APPLICABLE, "the bridge has no pause, and shows no library")
    return excused
