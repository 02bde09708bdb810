"""A second memory port, which keeps a list in one file, and its faults."""

from mse_conform.mutants.memory_port.lists import OneFile
from mse_conform.mutants.registry import Mutants
from mse_ref.harness2 import FileMemory, Signal
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("H2-MEMORY-02")
class LessonsWithoutEvidence(OneFile):
    """Recalls each lesson with an empty list of references."""

    def lesson(self, record: Json) -> Json:
        return super().lesson(record) | {"evidenceRefs": []}


@mutant.fails("H2-MEMORY-05")
class KnowsOnlyThisProcess(OneFile):
    """Keeps the hashes that it has seen in memory, so a repeat after a restart is stored."""

    seen: tuple[str, ...] = ()

    def knows(self, record: Json) -> bool:
        known, self.seen = self.key(record) in self.seen, (*self.seen, self.key(record))
        return known


@mutant.fails("H2-MEMORY-05")
class RaisesOnARepeat(OneFile):
    """Treats a repeat as an error."""

    def knows(self, record: Json) -> bool:
        if super().knows(record):
            raise ValueError("duplicate key")
        return False


@mutant.fails("H2-MEMORY-05")
class KnowsOnlyRecentRuns(OneFile):
    """Looks for the run hash among the last hundred records."""

    def knows(self, record: Json) -> bool:
        return self.key(record) in map(self.key, self.records()[-100:])


@mutant.fails("H2-MEMORY-07")
class DropsAKnownLesson(OneFile):
    """Takes a run that teaches the same as another for a repeat, and so loses its evidence."""

    def knows(self, record: Json) -> bool:
        lessons = [known["experience"] for known in self.records() if known["experience"]]
        return super().knows(record) or record["experience"] in lessons


@mutant.fails("H2-MEMORY-07")
class StoresSixteenReferences(OneFile):
    """Cuts the references of a long run."""

    def add(self, record: Json) -> None:
        super().add(record | {"result": record["result"] | {"evidenceRefs": record["result"]["evidenceRefs"][:16]}})


@blind.fails("H2-MEMORY-04")
class MarksBeforeWriting(FileMemory):
    """Notes the run hash first, so the retry of a cancelled write is skipped."""

    def remember(self, record: Json, signal: Signal) -> None:
        mark = self._directory / f"{record['result']['runHash']}.seen"
        if not mark.exists():
            mark.touch()
            super().remember(record, signal)


@blind.fails("H2-MEMORY-07")
class PoolsTheEvidence(FileMemory):
    """Cites the newest run's trials for every lesson."""

    def recall(self, query: Json, signal: Signal) -> list[Json]:
        lessons = super().recall(query, signal)
        return [lesson | {"evidenceRefs": lessons[0]["evidenceRefs"]} for lesson in lessons]


@blind.fails("H2-MEMORY-08")
class EveryGatePasses(FileMemory):
    """Stores each run as eligible."""

    def remember(self, record: Json, signal: Signal) -> None:
        record["result"]["gate"]["eligible"] = True
        super().remember(record, signal)
