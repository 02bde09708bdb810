"""A store that lives as long as its engine, and refuses exactly what the file store would."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from mse_ref.base.js_json import dump
from mse_ref.core.errors import MseError
from mse_ref.core.store import Store, empty_document
from mse_ref.spec import Json, Spec


class MemoryStore(Store):
    def __init__(self, owner: str, spec: Spec) -> None:
        self._document = empty_document(owner)
        self._ledgers: dict[str, Json] = {}
        self._bytes_max: int = spec.limits["store_bytes_max"]
        self._bytes_at_most = len(dump(self._document))

    def locked(self) -> AbstractContextManager[object]:
        return nullcontext()

    def load(self) -> Json:
        return self._document

    def save(self, document: Json, written: list[Json]) -> None:
        # Serialising everything would cost more than the operation, so it waits until the limit may be near.
        size = self._bytes_at_most + len(dump(written))
        if size > self._bytes_max and (size := len(dump(document))) > self._bytes_max:
            raise MseError("capacity", f"the store would exceed {self._bytes_max} bytes; forget some lessons")
        self._document, self._bytes_at_most = document, size

    def load_ledger(self, session: str) -> Json | None:
        return self._ledgers.get(session)

    def save_ledger(self, ledger: Json) -> None:
        self._ledgers[ledger["id"]] = ledger

    def back_up(self, name: str) -> None:
        raise AssertionError("a memory store never holds schema 1")

    def purge(self, scrub: Callable[[Json], Json]) -> None:
        """It keeps no copies."""
