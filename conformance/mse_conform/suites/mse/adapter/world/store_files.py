"""The files that a real core would have when it refuses a call. The tap's own core keeps none."""

import json
import os
from contextlib import suppress
from pathlib import Path

from mse_conform.attach.link import Link

_STORE = "lessons-v1.json"
_FILES = {
    "lock_busy": ("lessons-v1.lock", json.dumps({"pid": os.getpid()})),
    "invalid_store": (_STORE, '{"schema": 2, "lessons": ['),
    "migration_required": (_STORE, '{"schema": 1, "lessons": []}'),
}


class StoreFiles:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._shown: dict[Path, str] = {}

    def show(self, root: object, code: str) -> None:
        if code not in _FILES or not isinstance(root, str):
            return
        name, content = _FILES[code]
        with suppress(OSError, ValueError):  # Such a root is judged with the call that names it.
            file = Path(root).resolve() / name
            if file.is_relative_to(self._link.home):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(content)
                self._shown[file] = content

    def collect(self) -> None:
        """Note what became of each file, and take it away."""
        while self._shown:
            file, content = self._shown.popitem()
            fate = "removed"
            with suppress(OSError):
                fate = "untouched" if file.read_bytes() == content.encode() else "changed"
                file.unlink()
            self._link.note("store", file=file.name, fate=fate)
