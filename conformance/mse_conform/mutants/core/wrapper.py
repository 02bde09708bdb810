"""The base of every mutant: the reference, with a place to bend each operation."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mse_conform.suites.mse.core.reference import Reference
from mse_ref.spec import Json

VALIDATED: Json = {
    "status": "validated",
    "validation": {"decision": "accepted", "experimentId": "0" * 64, "basis": "host_trial", "at": 0},
}


class Wrapper(Reference):
    """A method named after an operation takes its input and gives the reply. `ask` reaches the reference."""

    def call(self, op: str, input: Json) -> Json:
        bend = getattr(self, op, None)
        return self.ask(op, input) if bend is None else dict(bend(input))

    def ask(self, op: str, input: Json, **config: Any) -> Json:
        return Reference({**self.config, **config}).call(op, input)

    @property
    def root(self) -> Path:
        return Path(self.config["stateRoot"])

    @contextmanager
    def store(self) -> Iterator[Json]:
        """The store's content, saved again if it was changed."""
        file = self.root / "lessons-v1.json"
        before = file.read_text(encoding="utf-8") if file.is_file() else '{"lessons":[],"receipts":[],"events":[]}'
        content = json.loads(before)
        yield content
        if content != json.loads(before):
            file.write_text(json.dumps(content), encoding="utf-8")

    def rows(self) -> dict[str, Json]:
        with self.store() as store:
            return {row["id"]: row for row in store["lessons"]}

    def edit(self, lesson: object, **fields: Any) -> None:
        with self.store() as store:
            for row in store["lessons"]:
                if row["id"] == lesson:
                    row.update(fields)

    @contextmanager
    def disguised(self, chosen: Callable[[Json], object], **fields: Any) -> Iterator[None]:
        """While this lasts, the reference sees other fields on the chosen lessons."""
        rows = [row for row in self.rows().values() if chosen(row)]
        for row in rows:
            self.edit(row["id"], **fields)
        try:
            yield
        finally:
            for row in rows:
                self.edit(row["id"], **{name: row.get(name) for name in fields})

    def named(self, input: Json) -> Json:
        """The lesson that a request names or states again; empty when there is none."""
        rows = self.rows().values()
        found = (
            row for row in rows if input.get("lessonId") == row["id"] or input.get("instruction") == row["instruction"]
        )
        return next(found, {})

    @contextmanager
    def ledgers(self) -> Iterator[list[Json]]:
        """Every session's ledger, saved again afterwards."""
        read = {file: json.loads(file.read_bytes()) for file in self.root.glob("sessions/*.json")}
        yield list(read.values())
        for file, ledger in read.items():
            file.write_text(json.dumps(ledger), encoding="utf-8")

    def forget_sessions(self) -> None:
        for file in self.root.glob("sessions/*.json"):
            file.unlink()


def without(fields: Json, *names: str) -> Json:
    return {name: value for name, value in fields.items() if name not in names}


def checks_of(input: Json) -> list[Json]:
    return list((input.get("evidence") or {}).get("checks", ()))


def with_checks(input: Json, checks: list[Json]) -> Json:
    return {**input, "evidence": {**input["evidence"], "checks": checks}} if checks_of(input) else input


def now() -> int:
    return round(time.time() * 1000)


def has_expired(row: Json) -> bool:
    return bool(row) and row["expiresAt"] <= now()
