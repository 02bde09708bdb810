"""A first reading of a trace, which finds what must be known before any of it is judged."""

from collections import OrderedDict
from dataclasses import dataclass, field

from mse_conform.runner.trace import Exchange, Kind
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_conform.suites.mse.adapter.traces.file import TraceFile

RECENT_TURNS = 10
_NAMES_MAX = 100_000
_SHOWN_BY = {
    "check": "checks",
    "artifact": "artifacts",
    "pause": "pause",
    "session.rotate": "rotation",
    "core.reflectionRequest": "reflection",
}


@dataclass
class Survey:
    host: str = "an unnamed host"
    capabilities: set[str] = field(default_factory=set)
    notes: dict[str, Exchange] = field(default_factory=dict)
    """The first of each kind."""
    lives: int = 0
    turns: int = 0
    calls: int = 0
    exchanges: int = 0
    adds_text: bool = False
    late: dict[int, int] = field(default_factory=dict)
    """For each name that comes up again after many turns, the last line on which it does."""
    cut_at: int | None = None


def names_in(exchange: Exchange, life: int) -> list[int]:
    """The turn and the receipt that an exchange is about, as numbers. `life` is the line of the host's start."""
    params = exchange.params
    turn = (str(params.get("sessionId")), str(params["turnId"])) if "turnId" in params else None
    receipt = params.get("receipt") or as_object(exchange.result).get("receipt")
    return [hash((life, name)) for name in (turn, receipt and str(receipt)) if name]


def survey(file: TraceFile) -> Survey:
    found, life = Survey(), 0
    seen: OrderedDict[int, int] = OrderedDict()
    for exchange, _ in file.exchanges():
        if exchange.answered:
            _read_answer(found, exchange)
        else:
            life = exchange.step if exchange.method == "start" else life
            _read_question(found, exchange)
        for name in names_in(exchange, life):
            is_late = name in found.late or found.turns - seen.setdefault(name, found.turns) > RECENT_TURNS // 2
            if is_late and (name in found.late or len(found.late) < _NAMES_MAX):
                found.late[name] = exchange.step
            if len(seen) > _NAMES_MAX:
                seen.popitem(last=False)
    found.cut_at = file.cut_at
    return found


def _read_question(found: Survey, exchange: Exchange) -> None:
    found.exchanges += 1
    found.lives += exchange.method == "start"
    found.turns += exchange.method == "turn.start"
    found.calls += exchange.kind is Kind.CALL
    if exchange.method in _SHOWN_BY:
        found.capabilities.add(_SHOWN_BY[exchange.method])
    if "$wire" in exchange.params:
        found.capabilities.add("config")
    if exchange.method in ("host.rejected", "host.unfit", "host.command"):
        found.notes.setdefault(exchange.method, exchange)


def _read_answer(found: Survey, exchange: Exchange) -> None:
    result = as_object(exchange.result)
    if exchange.method == "start":
        found.host = str(result.get("host", found.host))[:60]
        found.capabilities.update(
            {"steps", "project", "environment", "embedded", "editsRequests", "secondTries"} & _claims(result)
        )
        found.capabilities.update({"legacy"} if exchange.params.get("legacy") else ())
    elif exchange.kind is Kind.EVENT:
        found.adds_text |= bool(result.get("context"))


def _claims(result: dict[str, object]) -> set[str]:
    return set(map(str, as_list(result.get("capabilities"))))
