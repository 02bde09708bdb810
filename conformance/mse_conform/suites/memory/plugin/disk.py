"""The files that a plugin writes in one case."""

import re
import sqlite3
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from mse_conform.hosts.hermes.forked import Forked
from mse_conform.hosts.hermes.memory_plugin import MemoryPlugin
from mse_conform.suites.memory.plugin.model import LIMITS
from mse_ref.spec import Json

_NO_STORE = re.compile(r"\.log(\.\d+)?$|/logs?/|^/(dev|proc)/")


class Disk:
    def __init__(self, hermes: Forked, plugin: MemoryPlugin) -> None:
        self._hermes, self._plugin = hermes, plugin
        self.opened: set[Path] = set()
        """For writing, by Python code. Nothing else tells of a file outside the scratch folder."""

    def holding(self, markers: list[str]) -> set[Path]:
        pattern = re.compile("|".join(markers).encode() or b"(?!)", re.IGNORECASE)
        stores = (file for file in self._files() if not _NO_STORE.search(self.as_the_users(file)))
        return {file for file in stores if pattern.search(_content(file))}

    def keep_only(self, backed_up: list[Path], markers: list[str]) -> Json:
        """Delete the rest, but nothing outside the scratch folder, and tell where the markers were."""
        world, covered, holding = self._hermes.world, [*backed_up, *self._plugin.own], self.holding(markers)
        strays = sorted(file for file in self._files() if not any(map(file.is_relative_to, covered)))
        left_out = [file for file in strays if file in holding and not file.is_relative_to(world / "tmp")]
        for file in (deleted := [file for file in strays if file.is_relative_to(world)]):
            file.unlink(missing_ok=True)
        return {
            "holding": list(map(self.as_the_users, left_out)),
            "deleted": list(map(self.as_the_users, deleted)),
            "saved": bool(holding.difference(strays)),
        }

    def lock_stores(self, stack: ExitStack) -> bool:
        """As a second Hermes does while it writes. Returns whether there was any."""
        own = (file for file in self._files() if file.is_relative_to(self._hermes.world))
        stores = []
        # All are read first, since closing a file gives up this process's locks on it.
        for file in [file for file in own if _content(file).startswith(b"SQLite format 3")]:
            with suppress(sqlite3.Error):
                store = sqlite3.connect(file, timeout=0.5, isolation_level=None, check_same_thread=False)
                stores.append(stack.enter_context(closing(store)).execute("BEGIN IMMEDIATE").connection)
        release = threading.Timer(LIMITS["locked_ms"] / 1000, lambda: list(map(sqlite3.Connection.rollback, stores)))
        release.start()
        stack.callback(release.join)
        stack.callback(release.cancel)
        return bool(stores)

    def as_the_users(self, text: object) -> str:
        plugin, world, homes = self._plugin, self._hermes.world, self._hermes.homes.values()
        copies = [plugin.folder, *(home / "plugins" / Path(plugin.folder).name for home in homes)]
        names = dict.fromkeys(copies if plugin.own else (), plugin.shown_as)
        names |= {world / "home": "~", world / "work": ".", world / "tmp": "$TMPDIR"}
        names |= {f"{path}/": "" for path in sorted(self._hermes.about["paths"], reverse=True)}
        for path, name in names.items():
            text = str(text).replace(str(path), name)
        return str(text)

    def _files(self) -> set[Path]:
        """Hermes's own record of its sessions is none of them."""
        files = {path.resolve() for path in (*self._hermes.changed(), *self.opened) if path.is_file()}
        homes = self._hermes.homes.values()
        return {file for file in files if not (file.parent in homes and file.name.startswith("state.db"))}


def _content(file: Path) -> bytes:
    with suppress(OSError):  # A running plugin may have removed it.
        return file.read_bytes()
    return b""
