"""A subject runs from a copy, so that nothing it writes lands in the user's folder."""

import shutil
from pathlib import Path

from mse_conform.runner.trouble import Trouble

_MOST_BYTES = 256 * 2**20
_LEFT_BEHIND = shutil.ignore_patterns(".git", ".venv", "venv", "node_modules", "__pycache__", ".mse-conform")


def copy_folder(folder: str, into: Path) -> Path:
    source = Path(folder)
    room = _MOST_BYTES

    def copy_file(file: str, target: str) -> None:
        nonlocal room
        if (room := room - Path(file).stat().st_size) < 0:
            raise Trouble(f"{folder} holds over {_MOST_BYTES // 2**20} MiB; name the plugin's own folder")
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
