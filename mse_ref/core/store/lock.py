"""The write lock of a state folder.

The lock file is what the JavaScript core respects. Writers of this engine also hold `flock` on the folder, which the
kernel releases when they die. That lets only one of them at a time clear a stale file, and it proves that a file
marked `flock` is stale even when its process id has been reused.
"""

import fcntl
import os
import time
from contextlib import suppress

from mse_ref.base.atomic import remove_staging_files
from mse_ref.base.ids import random_id
from mse_ref.base.js_json import dump, parse
from mse_ref.core.errors import MseError
from mse_ref.core.store.reading import read_regular_file
from mse_ref.core.validator import is_integer
from mse_ref.spec import Json

_POLL_SECONDS = 0.002
_LOCK_BYTES_MAX = 4096
_LARGEST_PID = 2**31 - 1


class WriteLock:
    def __init__(self, root: str, limits: Json) -> None:
        self._root, self._limits = root, limits
        self._file = os.path.join(root, "lessons-v1.lock")
        self._content = dump({"pid": os.getpid(), "token": random_id(), "flock": True})

    def __enter__(self) -> None:
        try:
            self._folder = os.open(self._root, os.O_RDONLY)
            try:
                self._wait_for_own_kind()
                self._create()
            except BaseException:
                os.close(self._folder)
                raise
        except FileExistsError:
            raise MseError("lock_busy") from None
        except OSError as error:
            raise MseError("state_unavailable", f"{self._file}: {error.strerror}") from None

    def __exit__(self, *_: object) -> None:
        # The write is already durable. A file that cannot be removed now is cleared by the next writer.
        with suppress(OSError):
            if read_regular_file(self._file, _LOCK_BYTES_MAX) == self._content:
                os.unlink(self._file)
        fcntl.flock(self._folder, fcntl.LOCK_UN)  # Closing is not enough if another thread has forked meanwhile.
        os.close(self._folder)

    def _wait_for_own_kind(self) -> None:
        deadline = time.monotonic() + self._limits["lock_wait_ms"] / 1000
        while True:
            try:
                return fcntl.flock(self._folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    raise MseError("lock_busy") from None
                time.sleep(_POLL_SECONDS)

    def _create(self) -> None:
        recovered = os.path.lexists(self._file) and self._remove_if_stale()
        # Linking a finished file means that no kill can leave an empty lock, which would have to be waited out.
        staging = os.path.join(self._root, ".mse-lock.tmp")
        with suppress(FileNotFoundError):
            os.unlink(staging)
        self._write_new(staging)
        try:
            os.link(staging, self._file)
        except OSError:  # Either the lock is held, and this fails too, or the file system has no links.
            self._write_new(self._file)
        finally:
            os.unlink(staging)
        if recovered:
            remove_staging_files(self._root)
            remove_staging_files(os.path.join(self._root, "sessions"))

    def _write_new(self, file: str) -> None:
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with open(descriptor, "wb") as stream:
                stream.write(self._content)
        except OSError:
            os.unlink(file)
            raise

    def _remove_if_stale(self) -> bool:
        try:
            seen = os.lstat(self._file)
            content = read_regular_file(self._file, _LOCK_BYTES_MAX)
            if content is None or not self._is_stale(content, abs(time.time() - seen.st_mtime) * 1000):
                return False
            now = os.lstat(self._file)
            if (now.st_ino, now.st_mtime_ns, now.st_size) != (seen.st_ino, seen.st_mtime_ns, seen.st_size):
                return False
            os.unlink(self._file)
        except OSError:
            return False
        return True

    def _is_stale(self, content: bytes, age_ms: float) -> bool:
        try:
            holder = parse(content)
        except (ValueError, RecursionError):
            holder = None
        if isinstance(holder, dict) and is_integer(holder.get("pid"), 1, _LARGEST_PID):
            return holder.get("flock") is True or _is_dead(holder["pid"])
        return bool(age_ms >= self._limits["lock_unreadable_grace_ms" if content else "lock_empty_grace_ms"])


def _is_dead(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    except PermissionError:  # It lives, under another user.
        pass
    return False
