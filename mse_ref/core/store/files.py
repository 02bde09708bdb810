"""The store as a folder, with the JavaScript core's files, permissions and lock."""

import os
import stat
from collections.abc import Callable
from contextlib import AbstractContextManager

from mse_ref.base.atomic import remove_staging_files, sync_folder, write_atomically
from mse_ref.base.js_json import dump, parse
from mse_ref.core.errors import MseError
from mse_ref.core.fields import has_control
from mse_ref.core.store import CACHE_PREFIX, Store, empty_document, validation
from mse_ref.core.store.lock import WriteLock
from mse_ref.core.store.reading import read_regular_file
from mse_ref.core.store.spelling import Spelt
from mse_ref.core.validator import fault_in
from mse_ref.spec import Json, Spec


class FileStore(Store):
    def __init__(self, root: object, owner: str, spec: Spec) -> None:
        self._root = _usable_root(root)
        self._owner, self._spec, self._limits = owner, spec, spec.limits
        self._file = os.path.join(self._root, "lessons-v1.json")
        self._sessions = os.path.join(self._root, "sessions")
        # The file is read on every call, since anyone may have replaced it. It is parsed only if it has changed.
        self._last: Spelt | None = None

    def locked(self) -> AbstractContextManager[object]:
        _usable_root(self._root)
        return WriteLock(self._root, self._limits)

    def load(self) -> Json:
        try:
            content = read_regular_file(self._file, self._limits["store_bytes_max"])
        except OSError as error:
            raise MseError("state_unavailable", str(error)) from None
        if content is None:
            self._last = None
            return empty_document(self._owner)
        if self._last is None or content != self._last.content:
            try:
                found = Spelt.read(content)
            except (ValueError, RecursionError) as error:
                raise MseError("invalid_store", f"{self._file} is not JSON: {error}") from None
            validation.check(found.document, self._owner, self._spec)
            self._last = found
        document: Json = self._last.document
        return document

    def save(self, document: Json, written: list[Json]) -> None:
        saved = (self._last or Spelt({}, b"", {})).next(document)
        if len(saved.content) > self._limits["store_bytes_max"]:
            raise MseError(
                "capacity", f"the store would exceed {self._limits['store_bytes_max']} bytes; forget some lessons"
            )
        _write(self._file, saved.content, "state_unavailable")
        self._last = saved

    def load_ledger(self, session: str) -> Json | None:
        file = os.path.join(self._sessions, f"{session}.json")
        try:
            if (content := read_regular_file(file, self._limits["store_bytes_max"])) is None:
                return None
            ledger: Json = parse(content)
        except (OSError, ValueError, RecursionError) as error:
            raise MseError("session_state_unavailable", f"{file}: {error}") from None
        is_damaged = fault_in(self._spec, "ledger#/$defs/entry", ledger)
        if is_damaged or (ledger["id"], ledger.get("owner")) != (session, self._owner):
            raise MseError("invalid_session_state", f"{file} is not this session's ledger")
        return ledger

    def save_ledger(self, ledger: Json) -> None:
        try:
            _make_folder(self._sessions)
        except OSError as error:
            raise MseError("session_state_unavailable", str(error)) from None
        if os.path.islink(self._sessions):
            raise MseError("session_state_unavailable", f"{self._sessions} is a symbolic link")
        _write(os.path.join(self._sessions, f"{ledger['id']}.json"), dump(ledger), "session_state_unavailable")

    def back_up(self, name: str) -> None:
        assert self._last is not None
        content, file = self._last.content, os.path.join(self._root, name)
        try:
            earlier = read_regular_file(file, len(content))
        except OSError as error:
            raise MseError("backup_conflict", str(error)) from None
        if earlier is None:
            _write(file, content, "state_unavailable")
        elif earlier != content:
            raise MseError("backup_conflict", f"{file} differs from the store")

    def purge(self, scrub: Callable[[Json], Json]) -> None:
        remove_staging_files(self._root)
        try:
            for name in os.listdir(self._root):
                if name.startswith(CACHE_PREFIX):
                    os.unlink(os.path.join(self._root, name))
        except OSError as error:
            raise MseError("state_unavailable", str(error)) from None
        for name in sorted(os.listdir(self._root)):
            if not (name.startswith("before-schema2-r") and name.endswith(".json")):
                continue
            file = os.path.join(self._root, name)
            try:
                backup = parse(read_regular_file(file, self._limits["store_bytes_max"]) or b"")
                scrubbed = scrub(backup)
            except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
                raise MseError("backup_conflict", f"{file} is damaged and may hold the text: delete it") from None
            if scrubbed != backup:
                _write(file, dump(scrubbed), "state_unavailable")


def _usable_root(root: object) -> str:
    if not isinstance(root, str) or not os.path.isabs(root) or has_control(root):
        raise MseError("invalid_state_root", "stateRoot must be an absolute path without control characters")
    root = os.path.normpath(root)
    try:
        _make_folder(root)
        mode = os.lstat(root).st_mode
    except NotADirectoryError as error:
        raise MseError("ENOTDIR", str(error)) from None
    except UnicodeError:
        raise MseError("invalid_state_root", "stateRoot is not a possible file name") from None
    except OSError as error:
        raise MseError("state_unavailable", str(error)) from None
    if not stat.S_ISDIR(mode):
        raise MseError("invalid_state_root", f"{root} is a file or a symbolic link")
    return root


def _make_folder(folder: str) -> None:
    """Unlike `os.makedirs`, this makes the missing parents private and durable too."""
    missing = []
    while not os.path.lexists(folder):
        missing.append(folder)
        folder = os.path.dirname(folder)
    for folder in reversed(missing):
        try:
            os.mkdir(folder, 0o700)
        except FileExistsError:
            continue
        sync_folder(os.path.dirname(folder))


def _write(file: str, content: bytes, code: str) -> None:
    try:
        write_atomically(file, content)
    except OSError as error:
        raise MseError(code, f"{file}: {error.strerror}") from None
