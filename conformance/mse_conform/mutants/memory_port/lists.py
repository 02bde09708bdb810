"""A second memory port, which keeps a list in one file, and its faults."""

import json
import sqlite3
import time
from pathlib import Path
from typing import Any

from mse_conform.mutants.registry import Mutants
from mse_ref.harness2 import Signal
from mse_ref.spec import Json

mutant = Mutants()


@mutant.passes()
class OneFile:
    """Appends to a JSON Lines file, and recalls the oldest three lessons with two references each."""

    most: int | None = 3

    def __init__(self, directory: str) -> None:
        self.file = Path(directory, "memory.jsonl")

    def records(self) -> list[Json]:
        return [json.loads(line) for line in self.file.read_text().splitlines()] if self.file.exists() else []

    def add(self, record: Json) -> None:
        with self.file.open("a") as stream:
            print(json.dumps(record), file=stream)

    def knows(self, record: Json) -> bool:
        return any(self.key(known) == self.key(record) for known in self.records())

    def key(self, record: Json) -> Any:
        return record["result"]["runHash"]

    def lesson(self, record: Json) -> Json:
        return {"lesson": record["experience"]["lesson"], "evidenceRefs": record["result"]["evidenceRefs"][-2:]}

    def remember(self, record: Json, signal: Signal) -> None:
        if not self.knows(record):
            self.add(record)

    def recall(self, query: Json, signal: Signal) -> Any:
        own = [record for record in self.records() if record["sessionId"] == query["sessionId"]]
        return [self.lesson(record) for record in own if record["experience"]][: self.most]


@mutant.passes()
class InADatabase(OneFile):
    """Keeps the records in SQLite, and recalls nothing before a review."""

    def __init__(self, directory: str) -> None:
        self.database = sqlite3.connect(Path(directory, "memory.db"), isolation_level=None, check_same_thread=False)
        self.database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS runs (hash UNIQUE, record)")

    def remember(self, record: Json, signal: Signal) -> None:
        self.database.execute("REPLACE INTO runs VALUES (?, ?)", (self.key(record), json.dumps(record)))

    def recall(self, query: Json, signal: Signal) -> Any:
        return []


class Unreadable(OneFile):
    """Its file is no text, so only recall shows what it keeps."""

    def records(self) -> list[Json]:
        return [json.loads(bytes.fromhex(line)) for line in self.file.read_text().split()] if self.file.exists() else []

    def add(self, record: Json) -> None:
        with self.file.open("a") as stream:
            print(json.dumps(record).encode().hex(), file=stream)


@mutant.passes()
class OneLessonFromAClosedStore(Unreadable):
    """Encodes its file, and recalls a single lesson."""

    most = 1


@mutant.fails("H2-MEMORY-01")
class OnlyRecalls(OneFile):
    """Has no remember."""

    remember: Any = None


@mutant.fails("H2-MEMORY-02")
class NoneWhenEmpty(OneFile):
    """Returns None in place of an empty list."""

    def recall(self, query: Json, signal: Signal) -> Any:
        return super().recall(query, signal) or None


@mutant.fails("H2-MEMORY-03")
class NeedsAnExperience(OneFile):
    """Raises for a run that taught nothing."""

    def add(self, record: Json) -> None:
        super().add(record | {"cue": record["experience"]["cue"]})


@mutant.fails("H2-MEMORY-04")
class DoesNothing(OneFile):
    """Forgets everything at once."""

    def add(self, record: Json) -> None:
        pass


@mutant.fails("H2-MEMORY-05")
class AlwaysAppends(OneFile):
    """Never looks for the run hash."""

    def knows(self, record: Json) -> bool:
        return False


@mutant.fails("H2-MEMORY-06")
class KeyedByJob(Unreadable):
    """Takes the job id for the key."""

    def key(self, record: Json) -> Any:
        return record["result"]["jobId"]


@mutant.fails("H2-MEMORY-07")
class ShortensReferences(OneFile):
    """Recalls the first twelve digits of each trial id."""

    def lesson(self, record: Json) -> Json:
        return super().lesson(record) | {"evidenceRefs": [name[:12] for name in record["result"]["evidenceRefs"]]}


@mutant.fails("H2-MEMORY-08")
class DropsTheGate(OneFile):
    """Stores the lesson and its references, and no more."""

    def add(self, record: Json) -> None:
        super().add(record | {"result": {name: record["result"][name] for name in ("runHash", "evidenceRefs")}})


@mutant.fails("H2-MEMORY-09")
class RecallsEverything(OneFile):
    """Has no bound."""

    most = None


@mutant.warns("H2-MEMORY-10")
class JoinsAllFields(OneFile):
    """Makes one lesson of all four fields, whatever their length."""

    def lesson(self, record: Json) -> Json:
        return super().lesson(record) | {"lesson": " ".join(record["experience"].values())}


@mutant.warns("H2-MEMORY-11")
class SharedBySessions(OneFile):
    """Recalls any session's lessons."""

    def recall(self, query: Json, signal: Signal) -> Any:
        return [self.lesson(record) for record in self.records() if record["experience"]][-3:]


@mutant.warns("H2-MEMORY-12")
class InMemory(OneFile):
    """Keeps a list in memory, which it shows through stored()."""

    kept: tuple[Json, ...] = ()

    def records(self) -> list[Json]:
        return list(self.kept)

    stored = records

    def add(self, record: Json) -> None:
        self.kept = (*self.kept, record)


@mutant.warns("H2-MEMORY-16")
class ChecksThenWaits(OneFile):
    """Lets time pass between looking for the hash and writing."""

    def add(self, record: Json) -> None:
        time.sleep(0.01)
        super().add(record)


@mutant.passes()
class ServesOneSession(OneFile):
    """Is asynchronous, and raises for any session but the one in its sample."""

    def sample(self) -> Json:
        return {"sessionId": "owner"}

    async def remember(self, record: Json, signal: Signal) -> None:  # type: ignore[override]
        super().remember(self._owned(record), signal)

    async def recall(self, query: Json, signal: Signal) -> Any:
        return super().recall(self._owned(query), signal)

    def _owned(self, request: Json) -> Json:
        if request["sessionId"] != "owner":
            raise PermissionError("another session")
        return request
