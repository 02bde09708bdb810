"""A store's content at one moment, as an operation sees and changes it.

Rows stay in their stored form, because fields that this engine does not know must survive it. A row is never changed
in place: `update` puts a copy in its slot. So dropping a `State` undoes everything that was done to it.
"""

from collections.abc import Iterable
from typing import Any

from mse_ref.base.ids import IdSource
from mse_ref.base.machine import step
from mse_ref.core.config import Config
from mse_ref.core.errors import MseError, declared
from mse_ref.core.fields import Request
from mse_ref.core.store import LISTS
from mse_ref.core.validator import is_number
from mse_ref.spec import Json, Spec

TEXTS = ("instruction", "applicability", "exclusions")


class State:
    def __init__(self, document: Json, now: int, config: Config, spec: Spec, new_id: IdSource) -> None:
        self._document = document
        self.now, self.config, self.spec, self.limits, self.new_id = now, config, spec, spec.limits, new_id
        self.options = config.options
        self.extras: Json = {"openTurns": document["openTurns"]} if "openTurns" in document else {}
        """What the options keep beside the protocol's lists. Replace a value, and never change it in place."""
        self.schema: int = document["schema"]
        self.revision: int = document["revision"]
        lists: list[list[Json]] = [list(document.get(name, ())) for name in LISTS]
        self.lessons, self.receipts, self.events, self.sessions, self.experiments, self.jobs, self.spends = lists
        self.written: list[Json] = []
        """The rows that are new or changed."""
        generation = spec.machine("generation")
        lapses = generation.target(generation.initial, "expire") not in (None, generation.initial)
        self.lapsed_by = now if lapses else float("-inf")
        """A lesson has expired when its `expiresAt` is at or before this."""

    def next_document(self) -> Json:
        lists = {name: getattr(self, name) for name in LISTS}
        return {**self._document, "schema": self.schema, "revision": self.revision + 1, **lists, **self.extras}

    def add(self, rows: list[Json], row: Json) -> Json:
        rows.append(row)
        self.written.append(row)
        return row

    def update(self, rows: list[Json], row: Json, **changes: Any) -> Json:
        changed = {**row, **changes}
        rows[rows.index(row)] = changed
        self.written.append(changed)
        return changed

    def add_event(self, event_id: str, fingerprint: str, **details: Any) -> None:
        self.add(self.events, {"id": event_id, "fingerprint": fingerprint, "at": self.now, **details})

    def add_experiment(self, experiment: Json) -> None:
        self.add(self.experiments, experiment)
        self.experiments = last(self.experiments, self.limits["experiments_max"])

    def closes(self, machine_name: str, state: str, event: str, **guards: bool) -> bool:
        """Whether `event` ends the life of a receipt or ticket that is in `state`."""
        machine = self.spec.machine(machine_name)
        return step(machine, state, event, **guards) in machine.final

    def skipped(self, code: str, **details: Any) -> Json:
        return {"skipped": declared(self.spec, "skip", code), **details}

    def is_expired(self, lesson: Json) -> bool:
        return bool(lesson["expiresAt"] <= self.lapsed_by)

    def is_active(self, lesson: Json) -> bool:
        return lesson["status"] != "suspended" and not self.is_expired(lesson)

    def lesson(self, lesson_id: object) -> Json | None:
        return find(self.lessons, "id", lesson_id)

    def in_reach(self, scope: str) -> list[Json]:
        """The lessons of a scope. With `shared_rules`, also those without a project that it has not overridden."""
        shared = self.config.shared_scope
        if not self.options.shared_rules or scope == shared:
            return [row for row in self.lessons if row["scope"] == scope]
        rows = [row for row in self.lessons if row["scope"] in (scope, shared)]
        overridden = {name for row in rows if "overrides" in row and self.is_active(row) for name in row["overrides"]}
        return [row for row in rows if row["id"] not in overridden] if overridden else rows

    def describe(self, lesson: Json) -> Json:
        """A lesson as a person is told of it."""
        conditions = {
            "withheld": is_withheld(lesson),
            "suspended": lesson["status"] == "suspended",
            "expired": self.is_expired(lesson),
            "candidate": lesson["status"] == "candidate",
        }
        return {
            "id": lesson["id"],
            "text": lesson["instruction"],
            "kind": lesson["kind"],
            "state": next((name for name, holds in conditions.items() if holds), "active"),
            "projectKey": lesson.get("projectKey"),
            "scope": None if lesson["scope"] == self.config.shared_scope else lesson["scope"],
            "always": lesson.get("always") is True,
            "uses": lesson["adopted"],
            "expiresAt": lesson["expiresAt"],
        }

    def look_up(self, request: Request) -> Json:
        """The lesson that a request names, provided that it is as the caller believes."""
        lesson = self.lesson(request.get("lessonId"))
        if lesson is None or lesson["scope"] != self.config.scope(request) or self.is_expired(lesson):
            raise MseError("lesson_unavailable")
        if "environmentId" in request and request.environment() != lesson.get("environment"):
            raise MseError("environment_mismatch")
        expected = request.get("expectedVersion", lesson["version"])
        if not is_number(expected) or expected != lesson["version"]:
            raise MseError("stale_version", f"the lesson is at version {lesson['version']}")
        return lesson

    def spends_today(self, kind: str | None = None) -> list[Json]:
        since = self.now - self.limits["budget_window_ms"]
        spends = [spend for spend in self.spends if spend["at"] > since and not self.is_misdated(spend["at"])]
        return [spend for spend in spends if kind in (None, spend["kind"])]

    def is_misdated(self, time: float) -> bool:
        """Whether a clock that was far ahead wrote `time`. One that was only set back a little refunds nothing."""
        return bool(time > self.now + self.limits["budget_window_ms"])

    def is_over(self, receipt_or_job: Json) -> bool:
        return receipt_or_job["expiresAt"] <= self.now or self.is_misdated(receipt_or_job["expiresAt"])


def is_withheld(lesson: Json) -> bool:
    """Worked out on reading, because the JavaScript core refuses a status that it does not know."""
    from mse_ref.core.language import safety  # Settling a turn never needs it.

    return any(safety.is_withheld(lesson[key]) for key in TEXTS if lesson.get(key))


def find(rows: Iterable[Json], key: str, value: object) -> Json | None:
    if isinstance(value, str):
        for row in rows:
            if row.get(key) == value:
                return row
    return None


def last(rows: list[Any], count: int) -> list[Any]:
    return rows[max(0, len(rows) - count) :]
