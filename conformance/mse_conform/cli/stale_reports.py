"""A command that ends without a verdict must not leave an earlier one standing."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from mse_conform.runner.trouble import Trouble

if TYPE_CHECKING:
    from mse_conform.report.files import ReportFiles

claimed: list["ReportFiles"] = []
"""The files of this command, if it came as far as knowing them."""


def void(arguments: Sequence[str], why: str) -> None:
    with suppress(Trouble):
        (claimed[-1] if claimed else _meant_by(arguments)).void(why)


def _meant_by(arguments: Sequence[str]) -> "ReportFiles":
    """Options or settings may be what was wrong, so they are read without being checked."""
    from mse_conform.report.files import FORMATS
    from mse_conform.settings import Settings

    named, others = _in_settings() if arguments[:1] in (["run"], ["merge"]) else {}, set()
    words = iter(arguments)
    for word in iter(lambda: next(words, "--"), "--"):
        option, _, value = word.partition("=")
        if option in [f"--{name}" for name in FORMATS]:
            named[option[2:]] = value or next(words, "")
        else:
            others.add(os.path.realpath(word))
    files = {name: file for name in FORMATS if isinstance(file := named.get(name), str)}
    meant = {name: file for name, file in files.items() if os.path.realpath(file) not in others}
    return Settings(meant).report_files()


def _in_settings() -> dict[str, object]:
    from mse_conform.settings import documents_in
    from mse_ref.spec import InputError

    with suppress(InputError):
        tables = [document.value for document in documents_in(Path()) if isinstance(document.value, dict)]
        return {key: value for table in tables for key, value in table.items()}
    return {}
