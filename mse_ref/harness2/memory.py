"""A memory port that keeps one file for each run."""

import json
import os
from pathlib import Path

from mse_ref.base.atomic import write_atomically
from mse_ref.base.clock import Clock, system_clock
from mse_ref.harness2.contract import constant, fits, limit, require, require_format
from mse_ref.harness2.hashing import artifact_hash, canonical, copied
from mse_ref.harness2.ports import Signal
from mse_ref.spec import InputError, Json


class FileMemory:
    """Keeps every result whole. Recalls a session's newest lessons, from runs that passed their gate."""

    def __init__(self, directory: str | os.PathLike[str], *, clock: Clock = system_clock) -> None:
        self._directory, self._clock = Path(directory), clock

    def recall(self, query: Json, signal: Signal) -> list[Json]:
        signal.raise_if_cancelled()
        records = [_read(file) for file in sorted(self._folder(query["sessionId"]).glob("*.json"))]
        usable = [record for record in records if record["experience"] and record["result"]["gate"]["eligible"]]
        usable.sort(key=lambda record: -record["storedAt"])
        return [
            {"lesson": record["experience"]["lesson"], "evidenceRefs": record["result"]["evidenceRefs"]}
            for record in usable[: limit("lessons_max")]
        ]

    def remember(self, record: Json, signal: Signal) -> None:
        signal.raise_if_cancelled()
        require("memory#/$defs/remember", copied(record), "the record")
        folder = self._folder(record["sessionId"])
        file = folder / f"{record['result']['runHash']}.json"
        if not file.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stored = {"schema": constant("tag"), "storedAt": self._clock()}
            stored |= {"result": record["result"], "experience": record["experience"]}
            write_atomically(file, canonical(stored).encode())

    def _folder(self, session_id: str) -> Path:
        return self._directory / artifact_hash(session_id)[: limit("session_folder_digits")]


def _read(file: Path) -> Json:
    try:
        record: Json = json.loads(file.read_bytes())
        require_format(record)
    except json.JSONDecodeError as error:
        raise InputError(file, error.lineno, "is not JSON") from None
    except ValueError as error:
        raise InputError(file, None, str(error)) from None
    if not fits("memory#/$defs/stored", record):
        raise InputError(file, None, f"is not a {constant('tag')} memory record")
    return record
