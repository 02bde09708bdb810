"""Writing a report's files."""

import json
from pathlib import Path
from typing import Any

from mse_conform.runner.trouble import Trouble


def write_text(file: Path, content: str) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content, encoding="utf-8", errors="backslashreplace", newline="\n")
    except OSError as error:
        raise Trouble(f"cannot write {file}: {error.strerror}") from None


def write_json(file: Path, value: Any) -> None:
    write_text(file, json.dumps(value, indent=2, ensure_ascii=False) + "\n")
