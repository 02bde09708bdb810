"""Writing files, with a plain message when that fails."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mse_conform.runner.trouble import Trouble

_MOST_NAMED = 5
OWN_FOLDER = Path(".mse-conform")
"""For what a run leaves behind: saved cases, traces and the reports of shards."""


def make_folder_for(file: Path) -> None:
    """The kit's own folder can hold prompts, so it keeps itself out of git."""
    file.parent.mkdir(parents=True, exist_ok=True)
    for folder in file.parents:
        if folder.name == OWN_FOLDER.name and not (folder / ".gitignore").exists():
            (folder / ".gitignore").write_bytes(b"*\n")


def tagged(file: Path, identity: str) -> Path:
    """A name beside `file` that nothing with another identity gets."""
    return file.with_stem(f"{file.stem}-{short_digest(identity)}")


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:8]


def write_bytes(file: Path, content: bytes) -> None:
    try:
        make_folder_for(file)
        file.write_bytes(content)
    except OSError as error:
        raise Trouble(f"cannot write {file}: {error.strerror}") from None


def write_text(file: Path, content: str) -> None:
    write_bytes(file, content.encode(errors="backslashreplace"))


def json_bytes(value: Any) -> bytes:
    """A lone surrogate comes out as its JSON escape."""
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def write_json(file: Path, value: Any) -> None:
    write_bytes(file, json_bytes(value))


def refuse_to_overwrite(folder: Path, files: Mapping[str, bytes]) -> None:
    """Call this before the first write, so that a refusal leaves the folder as it was."""
    taken = [
        path
        for path, content in files.items()
        if os.path.lexists(file := folder / path) and not (file.is_file() and file.read_bytes() == content)
    ]
    if taken:
        named = ", ".join(str(folder / path) for path in taken[:_MOST_NAMED]) + ", ..." * (len(taken) > _MOST_NAMED)
        raise Trouble(f"nothing was written, because this would overwrite {named}; use another folder, or --force")
