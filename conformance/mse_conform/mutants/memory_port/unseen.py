"""Faults written from the contract and the requirements, before this role had scenarios or checks."""

from mse_conform.mutants.registry import Mutants
from mse_ref.harness2 import FileMemory, Signal
from mse_ref.spec import Json

mutant = Mutants(blind=True)


@mutant.fails("H2-MEMORY-04")
class MarksBeforeWriting(FileMemory):
    """Notes the run hash first, so the retry of a cancelled write is skipped."""

    def remember(self, record: Json, signal: Signal) -> None:
        mark = self._directory / f"{record['result']['runHash']}.seen"
        if not mark.exists():
            mark.touch()
            super().remember(record, signal)


@mutant.fails("H2-MEMORY-07")
class PoolsTheEvidence(FileMemory):
    """Cites the newest run's trials for every lesson."""

    def recall(self, query: Json, signal: Signal) -> list[Json]:
        lessons = super().recall(query, signal)
        return [lesson | {"evidenceRefs": lessons[0]["evidenceRefs"]} for lesson in lessons]


@mutant.fails("H2-MEMORY-08")
class EveryGatePasses(FileMemory):
    """Stores each run as eligible."""

    def remember(self, record: Json, signal: Signal) -> None:
        record["result"]["gate"]["eligible"] = True
        super().remember(record, signal)
