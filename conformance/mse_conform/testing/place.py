"""Where in the user's project a call was made."""

import sys
from pathlib import Path

from mse_conform.settings import PYPROJECT, YAML_FILES

_PROJECT_MARKS = (*YAML_FILES, PYPROJECT, "pytest.ini", "setup.cfg", "tox.ini", "package.json", ".git")


def calling_line() -> tuple[Path, int]:
    """Of whoever called the function that calls this."""
    frame = sys._getframe(2)
    return Path(frame.f_code.co_filename).resolve(), frame.f_lineno


def project_of(file: Path) -> Path:
    """The nearest folder that looks like a project's, or else the working folder."""
    marked = (folder for folder in file.parents if any((folder / mark).exists() for mark in _PROJECT_MARKS))
    return next(marked, Path.cwd())
