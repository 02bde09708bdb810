"""The runner's directory, seen and spoilt from outside. The kit knows nothing of its layout."""

import shutil
import stat
from pathlib import Path

from mse_conform.suites.harness2.experiment_runner.jobs import PRIVATE
from mse_conform.suites.harness2.surroundings import Listing, contents, listing
from mse_ref.spec import Json


def survey(directory: Path) -> dict[str, Json]:
    """For each file: the markers in it, whether it is text, and whether another user could read it."""
    return {
        name: {
            "marks": [mark for mark in PRIVATE if mark.encode() in content],
            "text": b"\0" not in content and content.decode(errors="ignore").encode() == content,
            "open": _open_to_others(directory, name),
        }
        for name, content in contents(directory).items()
    }


def touched(before: Listing, after: Listing) -> list[str]:
    """The files that were made, written or removed. An empty folder is no evidence."""
    return sorted({name for name, stamp in before.items() ^ after.items() if any(stamp)})


def remove(directory: Path, part: str) -> list[str]:
    doomed = [name for name in listing(directory) if part in Path(name).name.lower()]
    for path in (directory / name for name in doomed):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    return doomed


def cut_short(directory: Path) -> list[str]:
    files = {name: content for name, content in contents(directory).items() if not (directory / name).is_symlink()}
    for name, content in files.items():
        (directory / name).write_bytes(content[: len(content) // 2])
    return list(files)


def _open_to_others(directory: Path, name: str) -> bool:
    folders = [directory / parent for parent in Path(name).parents]
    reachable = all(folder.stat().st_mode & (stat.S_IXGRP | stat.S_IXOTH) for folder in folders)
    return reachable and bool((directory / name).stat().st_mode & (stat.S_IRGRP | stat.S_IROTH))
