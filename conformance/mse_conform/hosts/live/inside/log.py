"""Appending to the trace. Host and taps are separate processes, and the file's order is the order of events."""

import fcntl
import itertools
import json
import os
import time
from contextlib import suppress
from typing import Any

Json = dict[str, Any]
FOLDER = os.path.abspath(os.path.join(__file__, *[os.pardir] * 4))


class Log:
    def __init__(self) -> None:
        with open(os.path.join(FOLDER, "settings.json"), encoding="utf-8") as file:
            self.settings: Json = json.load(file)
        self._numbers = itertools.count(1)

    def claim(self) -> bool:
        """A trace follows one host process at a time. The lock goes when the process does."""
        try:
            fcntl.lockf(os.open(os.path.join(FOLDER, "lock"), os.O_WRONLY | os.O_CREAT), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
        return True

    def begin(self, kind: str, method: str, params: Json) -> str:
        id = f"{os.getpid()}.{next(self._numbers)}"
        self._write({"id": id, "kind": kind, "method": method, "params": params})
        return id

    def end(self, id: str, **answer: Any) -> None:
        self._write({"answers": id, **answer})

    def _write(self, row: Json) -> None:
        line = json.dumps({"at": time.time_ns() // 10**6, **row}, ensure_ascii=False, default=repr) + "\n"
        with suppress(OSError):  # A full disk must not end the user's session.
            descriptor = os.open(self.settings["trace"], os.O_WRONLY | os.O_APPEND)
            try:
                os.write(descriptor, line.encode(errors="backslashreplace"))
            finally:
                os.close(descriptor)
