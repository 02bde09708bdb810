"""Writing files, with a plain message when that fails."""

import json
from pathlib import Path
from typing import Any

from mse_conform.runner.trouble import Trouble


def write_bytes(file: Path, content: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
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
