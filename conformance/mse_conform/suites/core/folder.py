"""A case's state root, as the kit sees it from outside."""

import hashlib
import json
import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from mse_conform.suites.core.model.naming import LOCK_FILE

_HOUR_SECONDS = 3600
# Above the largest process id of Linux, macOS and the BSDs.
_NO_PROCESS = 2**22 + 1


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def contents(self) -> dict[str, bytes]:
        found = {}
        for file in self.root.rglob("*"):
            with suppress(OSError):  # A core may be tidying up.
                if file.is_file():
                    found[file.relative_to(self.root).as_posix()] = file.read_bytes()
        return found

    def write(self, files: Mapping[str, str]) -> dict[str, str]:
        """The files that could be written. One cannot where a folder has its name, or a file has its folder's."""
        written = {}
        for name, text in files.items():
            with suppress(OSError):
                (self.root / name).parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                (self.root / name).write_bytes(text.encode())
                written[name] = text
        return written

    def lock(self, holder: str, now: int) -> None:
        owner = json.dumps({"pid": os.getpid() if holder == "live" else _NO_PROCESS, "token": "kit"})
        if self.write({LOCK_FILE: {"empty": "", "unreadable": "{"}.get(holder, owner)}) and holder != "live":
            # A core may measure the age by either clock.
            then = min(time.time(), now / 1000) - _HOUR_SECONDS
            os.utime(self.root / LOCK_FILE, (then, then))


def changes(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> dict[str, str | None]:
    """The hash of each file that is new or differs, and None for one that is gone."""
    names = sorted(name for name in {*before, *after} if before.get(name) != after.get(name))
    return {name: hashlib.sha256(after[name]).hexdigest() if name in after else None for name in names}


def newly_kept(texts: Iterable[str], before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[str]:
    old, new = b"".join(before.values()), b"".join(after.values())
    return [text for text in texts if (sought := text.encode(errors="replace")) in new and sought not in old]
