"""Where the core's state rests: in memory, or in a folder that the JavaScript core can open too."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager

from mse_ref.spec import Json

LISTS = ("lessons", "receipts", "events", "sessions", "experiments", "jobs", "spends")
CACHE_PREFIX = "mse-vectors-"
"""How the files start in which a matcher may keep what it has worked out from the lessons."""


class Store(ABC):
    @abstractmethod
    def locked(self) -> AbstractContextManager[object]:
        """Keep other writers out."""

    @abstractmethod
    def load(self) -> Json:
        """The main document, known to be valid. It is shared between calls: do not change it."""

    @abstractmethod
    def save(self, document: Json, written: list[Json]) -> None:
        """Replace the main document. `written` are the rows that the last one did not have."""

    @abstractmethod
    def load_ledger(self, session: str) -> Json | None: ...

    @abstractmethod
    def save_ledger(self, ledger: Json) -> None: ...

    @abstractmethod
    def back_up(self, name: str) -> None:
        """Keep the exact bytes of the document last loaded."""

    @abstractmethod
    def purge(self, scrub: Callable[[Json], Json]) -> None:
        """Pass every backup through `scrub`, and delete all else that may hold a copy of a lesson."""


def empty_document(owner: str) -> Json:
    return {"schema": 2, "owner": owner, "revision": 0, **{name: [] for name in LISTS}}
