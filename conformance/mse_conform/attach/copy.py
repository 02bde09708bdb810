"""A subject runs from a copy, so that nothing it writes lands in the user's folder."""

import os
import shutil
from pathlib import Path

from mse_conform.child.binding import up_to_the_root
from mse_conform.runner.trouble import Trouble

_MOST_BYTES = 256 * 2**20
_LIBRARIES = (".venv", "venv", "node_modules")
_LEFT_BEHIND = shutil.ignore_patterns(".git", "__pycache__", ".mse-conform", *_LIBRARIES)


def mirror(folder: str, into: Path) -> Path:
    """A copy in its surroundings: its libraries and the rest of its repository are there too, as links."""
    source = Path(folder).resolve()
    family = up_to_the_root(source)
    top = family[-1].parent
    copy = copy_folder(str(source), into / source.parent.relative_to(top))
    left = (Path(inner, name) for inner, _, _ in os.walk(copy) for name in _LIBRARIES)
    wanted = [top / path.relative_to(into) for path in left]
    # Hidden files, such as .env, may hold keys.
    wanted += [path for above in family[1:] for path in above.iterdir() if path.name[0] != "." or path.name == ".venv"]
    for path in wanted:
        if path.exists() and not os.path.lexists(link := into / path.relative_to(top)):
            link.symlink_to(path)
    return copy


class WorkingCopy:
    """A mirror that can be put back as it was, for a subject that keeps files beside its code."""

    def __init__(self, folder: Path, into: Path) -> None:
        self._source, self._into = folder, into
        self.path = mirror(str(folder), into / "project")
        self._original = self._stamps()

    def restore(self) -> None:
        now = self._stamps()
        for path, stamp in reversed(now.items()):
            if self._original.get(path) != stamp:
                (os.unlink if stamp else os.rmdir)(path)
        for path, stamp in self._original.items():
            if now.get(path) != stamp and Path(path).is_relative_to(self.path):
                original = self._source / Path(path).relative_to(self.path)
                shutil.copy2(original, path) if stamp else os.mkdir(path)

    def _stamps(self, folder: str = "") -> dict[str, tuple[int, ...]]:
        """A folder has an empty one, and comes before what it holds."""
        stamps: dict[str, tuple[int, ...]] = {}
        for entry in list(os.scandir(folder or self._into)):
            if entry.is_dir(follow_symlinks=False):
                stamps |= {entry.path: (), **self._stamps(entry.path)}
            else:
                status = entry.stat(follow_symlinks=False)
                stamps[entry.path] = status.st_size, status.st_mtime_ns
        return stamps


def copy_folder(folder: str, into: Path) -> Path:
    source = Path(folder)
    room = _MOST_BYTES

    def copy_file(file: str, target: str) -> None:
        nonlocal room
        if (room := room - Path(file).stat().st_size) < 0:
            raise Trouble(f"{folder} holds over {_MOST_BYTES // 2**20} MiB; name the subject's own folder")
        if Path(file).is_file():
            shutil.copy2(file, target)

    copy = into / source.resolve().name
    try:
        shutil.copytree(source, copy, ignore=_LEFT_BEHIND, copy_function=copy_file, ignore_dangling_symlinks=True)
    except OSError as error:
        raise Trouble(f"cannot copy {folder}: {str(error)[:300]}") from None
    for inner in (copy, *(path for path in copy.rglob("*") if path.is_dir())):
        inner.chmod(0o700)  # A read-only folder could not be removed again.
    return copy
