"""A trace as the short story that a finding tells."""

import json
import math
import os.path
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from mse_conform.runner.trace import Exchange, Kind, Trace

_MOST_LINES = 40
_MOST_COUNTED = 6
_SHORTEST_WAIT_MS = 100
_UNITS = (("days", 86_400_000), ("h", 3_600_000), ("min", 60_000), ("s", 1000), ("ms", 1))


@dataclass(frozen=True)
class Line:
    source: str
    target: str
    text: str
    detail: str = ""
    marked: bool = False
    """The line at which the requirement was broken."""
    tampering: str = ""
    """What the kit did to the answer."""


def brief(value: Any, limit: int = 60) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(", ", ": "))
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def departure(right: str, found: str) -> str:
    """Where two texts first differ, to follow the name of the text."""
    if right == found:
        return "is unchanged"
    same = len(os.path.commonprefix([right, found]))  # noqa: RUF071 (texts, not paths)
    has = f"has {brief(found[same:], 24)} at" if found[same:] else "ends before"
    return f"{has} character {same + 1}, where {brief(right[same:], 24)} belongs"


def narrate_plainly(exchange: Exchange) -> Line | None:
    if exchange.method == "start" and not exchange.error:
        return None
    text = f"{exchange.method} {brief(exchange.params)}" if exchange.params else exchange.method
    if exchange.kind is Kind.NOTE:
        return Line("kit", "kit", text)
    answer = (exchange.code or brief(exchange.result)) if exchange.answered else "no answer"
    ends = ("kit", "subject") if exchange.kind is Kind.EVENT else ("subject", "kit")
    return Line(*ends, text, answer)


def tell(trace: Trace, fault: Exchange | None, narrate: Callable[[Exchange], Line | None]) -> tuple[Line, ...]:
    """The lines up to the fault, and what happened before it was answered."""
    lines: list[Line] = []
    awaited: Exchange | None = None
    told_until: float = math.inf
    for exchange in trace.exchanges:
        line = narrate(exchange) if exchange is fault or fault is None or _belongs(exchange, fault) else None
        if exchange is fault:
            line = replace(line or narrate_plainly(exchange) or Line("kit", "subject", exchange.method), marked=True)
        if line:
            if exchange.at - told_until >= _SHORTEST_WAIT_MS:
                lines.append(Line("kit", "kit", f"{duration(exchange.at - told_until)} later"))
            lines.append(_overlapping(line, exchange, awaited))
            told_until = exchange.at
        awaited = exchange if exchange.kind is Kind.CALL else awaited
    if len(lines) <= _MOST_LINES:
        return tuple(lines)
    half = _MOST_LINES // 2
    openings = Counter(" ".join(line.text.split()[:2]) for line in lines[half:-half] if line.source != line.target)
    counts = ", ".join(f"{opening} x{count}" for opening, count in openings.most_common(_MOST_COUNTED))
    return (*lines[:half], Line("kit", "kit", f"({len(lines) - 2 * half} more lines: {counts})"), *lines[-half:])


def duration(milliseconds: float) -> str:
    unit, size = next(unit for unit in _UNITS if milliseconds >= unit[1])
    return f"{milliseconds / size:.4g} {unit}"


def _overlapping(line: Line, exchange: Exchange, call: Exchange | None) -> Line:
    """A call and its answer share a line, so an event that came between them must say so."""
    if exchange.kind is Kind.EVENT and call and (call.ended or 0) > exchange.began:
        return replace(line, text=f"{line.text}, before {call.method.rpartition('.')[2]} is answered")
    return line


def _belongs(exchange: Exchange, fault: Exchange) -> bool:
    if fault.kind is Kind.EVENT and not fault.answered and exchange.kind is Kind.CALL:
        return exchange.step <= fault.step  # What the subject was stuck in.
    return exchange.began < (fault.ended or fault.began)
