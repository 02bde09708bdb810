"""Where the core's state rests: in memory, or in a folder that the JavaScript core can open too."""

from contextlib import AbstractContextManager
from typing import Protocol

from mse_ref.spec import Json


class Store(Protocol):
    def locked(self) -> AbstractContextManager[object]:
        """Keep other writers out."""

    def load(self) -> Json:
        """The main document, known to be valid. It is shared between calls: do not change it."""

    def save(self, document: Json, written: list[Json]) -> None:
        """Replace the main document. `written` are the rows that the last one did not have."""

    def load_ledger(self, session: str) -> Json | None: ...

    def save_ledger(self, ledger: Json) -> None: ...

    def back_up(self, name: str) -> None:
        """Keep the exact bytes of the document last loaded."""


def empty_document(owner: str) -> Json:
    lists = ("lessons", "receipts", "events", "sessions", "experiments", "jobs", "spends")
    return {"schema": 2, "owner": owner, "revision": 0, **{name: [] for name in lists}}
