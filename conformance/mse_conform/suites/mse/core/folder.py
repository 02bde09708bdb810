"""A case's state root, as the kit sees it from outside."""

import hashlib
import json
import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from mse_conform.suites.mse.core.model.naming import LOCK_FILE, STORE_FILE, owner_of, scope_of
from mse_ref.spec import Json

_HOUR_SECONDS = 3600
# Above the largest process id of Linux, macOS and the BSDs.
_NO_PROCESS = 2**22 + 1


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def contents(self) -> dict[str, bytes]:
        found = {}
        for folder, _, names in os.walk(self.root):
            for file in filter(os.path.isfile, (os.path.join(folder, name) for name in names)):
                with suppress(OSError), open(file, "rb") as stream:  # A core may be tidying up.
                    found[file.removeprefix(f"{self.root}/")] = stream.read()
        return found

    def has_usual_store(self, config: Json) -> bool:
        """Whether a store that holds one lesson without a project names its owner and scope as the kit would."""
        try:
            store = json.loads(self.contents()[STORE_FILE])
            return (store["owner"], store["lessons"][0]["scope"]) == (owner_of(config), scope_of(config, {}))
        except (ValueError, LookupError, TypeError, RecursionError):
            return False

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
        if self.write({LOCK_FILE: {"empty": "", "unreadable": "{"}.get(holder, owner)}):
            clocks = (time.time(), now / 1000)  # A core may measure the age by either.
            then = max(clocks) if holder == "live" else min(clocks) - _HOUR_SECONDS
            os.utime(self.root / LOCK_FILE, (then, then))


def changes(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> dict[str, str | None]:
    """The hash of each file that is new or differs, and None for one that is gone."""
    names = sorted(name for name in {*before, *after} if before.get(name) != after.get(name))
    return {name: hashlib.sha256(after[name]).hexdigest() if name in after else None for name in names}


def newly_kept(texts: Iterable[str], before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[str]:
    old, new = b"".join(before.values()), b"".join(after.values())
    return [text for text in texts if (sought := text.encode(errors="replace")) in new and sought not in old]
