"""Replacing a file so that a crash leaves the old content or the new."""

import os
from contextlib import suppress

from mse_ref.base.ids import random_id


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Write, flush, rename, flush the folder. The file is readable by its owner alone."""
    folder = os.path.dirname(path) or "."
    staging = os.path.join(folder, f".mse-{random_id()}.tmp")
    descriptor = os.open(staging, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with open(descriptor, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(descriptor)
        os.replace(staging, path)
    except BaseException:
        if os.path.exists(staging):
            os.unlink(staging)
        raise
    sync_folder(folder)


def sync_folder(folder: str | os.PathLike[str]) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def remove_staging_files(folder: str) -> None:
    """Clear what killed writers left behind. Call it only while no one else may write to `folder`."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(".mse-") and name.endswith(".tmp"):
                os.unlink(os.path.join(folder, name))
