"""One short conversation that finds out what a core can do, so that none has to declare it."""

from collections.abc import Iterator
from typing import Any

from mse_conform.runner.case import Case
from mse_conform.runner.trace import Exchange, Trace
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.core.model.naming import objects_in
from mse_conform.suites.mse.core.twins import PROMPT, TEXT
from mse_conform.suites.mse.core.world import USUAL_NUMBERING

PROBED = frozenset({"clock", "store_format", "reflection", "adoption_count", USUAL_NUMBERING})
_YEAR_MS = 365 * 86_400_000
_UNKNOWN_OPERATION = ("invalid_request", "invalid_operation", "unknown_operation", "unsupported", "not_implemented")
PROBE = Case(
    "probe",
    (
        {"do": "wait", "ms": 100 * _YEAR_MS},
        {"do": "record", "instruction": TEXT},
        {"do": "probeStore"},
        {"do": "prepare", "as": "early", "sessionId": "early", "prompt": PROMPT},
        {"do": "reflectionRequest"},
        {"do": "wait", "ms": _YEAR_MS},
        {"do": "prepare", "sessionId": "late", "prompt": PROMPT},
        {"do": "status"},
    ),
)


def capabilities_in(trace: Trace) -> Iterator[str]:
    (record,), (early, late) = trace.named("record"), trace.named("prepare")
    (reflection,), (status,) = trace.named("reflectionRequest"), trace.named("status")
    if record.error:
        raise Trouble(f"the core gave no JSON reply to its first request: {record.error.get('message', record.code)}")
    looks = trace.named("list")
    row = next((row for look in looks[:1] for row in objects_in(_field(look, "lessons"))), {})
    # Any sign will do, so that a core whose lessons never expire is not excused as having no clock.
    signs = (
        any(abs(number - record.at) < _YEAR_MS for each in (early, *looks) for number in _numbers(each.result)),
        _field(early, "context") and not _field(late, "context"),
        _field(status, "reflectionsLast24h") == 0 and _field(reflection, "ticket"),
    )
    found = {
        "clock": any(signs),
        "store_format": trace.named("store")[0].params["usual"],
        # Only a core that serves other requests and calls this one unknown lacks it.
        "reflection": not (_field(record, "ok") and _field(reflection, "code") in _UNKNOWN_OPERATION),
        "adoption_count": "adopted" in row or not row,
        USUAL_NUMBERING: (row.get("version"), row.get("generation", 1)) == (1, 1),
    }
    return (name for name, present in found.items() if present)


def _field(exchange: Exchange, name: str) -> Any:
    return exchange.result.get(name) if isinstance(exchange.result, dict) else None


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers(item)
    elif isinstance(value, int | float):
        yield value
