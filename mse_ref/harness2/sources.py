"""Experiments that another engine runs: offering them as rows, and reading rows that cannot be trusted."""

import asyncio
import inspect
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from mse_ref.harness2.contract import fits, limit
from mse_ref.harness2.hashing import copied
from mse_ref.harness2.monitor import Monitor
from mse_ref.harness2.ports import Source
from mse_ref.harness2.views import unknown_view
from mse_ref.spec import Json


@dataclass
class MonitorSource:
    """Shows a monitor's jobs in someone else's lab, to the one session that owns them."""

    id: str
    monitor: Monitor
    session_id: str

    def snapshot(self, session_id: str) -> list[Json]:
        if session_id != self.session_id:
            return []
        return [_row(view) for view in self.monitor.snapshot(session_id)["jobs"][: limit("source_rows_max")]]


def _row(view: Json) -> Json:
    result = view["result"]
    summary = result and {"eligible": result["gate"]["eligible"], "evidenceCount": len(result["evidenceRefs"])}
    return {name: view[name] for name in ("id", "status", "phase", "updatedAt")} | {"result": summary}


def read_source(source: Source, session_id: str) -> list[Json]:
    """The source's rows, cut to known fields. A source that fails becomes one unknown row, and hides no other."""
    try:
        rows = _awaited(source.snapshot(session_id))
        usable = isinstance(rows, list) and fits("source-rows", copied([_identity(row) for row in rows]))
    except Exception:
        usable = False
    shown = [_identity(row) | _details(row) for row in rows] if usable else [{"id": source.id, **unknown_view()}]
    return [{"source": source.id, **row, "stale": False, "adopted": False} for row in shown]


def _awaited(answer: Any) -> Any:
    if not inspect.iscoroutine(answer):
        return answer
    with ThreadPoolExecutor(1) as apart:  # The caller's thread may be running a loop of its own.
        return apart.submit(asyncio.run, answer).result()


def _identity(row: Json) -> Json:
    return {name: row[name] for name in ("id", "status", "phase")}


def _details(row: Json) -> Json:
    result = row.get("result")
    if isinstance(result, dict):
        eligible, count = result.get("eligible"), _number(result.get("evidenceCount"))
        result = {
            "eligible": eligible if isinstance(eligible, bool) else None,
            "evidenceCount": count if fits("common#/$defs/count", count) else None,
            "adopted": False,
        }
    return {"updatedAt": _number(row.get("updatedAt")), "result": result if isinstance(result, dict) else None}


def _number(value: Any) -> float | None:
    return value if type(value) in (int, float) and abs(value) <= sys.float_info.max else None
