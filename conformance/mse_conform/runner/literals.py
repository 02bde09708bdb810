"""The strings and numbers that a subject's own source holds. What it compares with is where its behaviour turns."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_SOURCES = ("*.py", "*.mjs", "*.js", "*.cjs", "*.ts", "*.pl")
_NOT_ITS_OWN = frozenset({"node_modules", "site-packages", "__pycache__", "tests", "test"})
_MOST_FILES, _MOST_BYTES, _MOST_LITERALS = 60, 2**18, 2000
# One reading serves every language: a word that is taken from a comment by mistake is still a harmless value.
_LITERAL = re.compile(r"""'([^'\\\n]{1,60})'|"([^"\\\n]{1,60})"|(?<![\w.])(\d[\d_]{0,9})(?![\w.])""")


class Literals(NamedTuple):
    texts: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    """With the neighbours of each."""


def literals_in(places: Iterable[Path]) -> Literals:
    """`places` are files or folders."""
    files = [file for place in places for file in _source_files(place)][:_MOST_FILES]
    found = [match for file in files for match in _LITERAL.findall(file.read_text("utf-8", "replace"))]
    texts = dict.fromkeys(text for single, double, _ in found if (text := single or double).isprintable() and text)
    numbers = {int(digits.replace("_", "")) + step for *_, digits in found if digits for step in (-1, 0, 1)}
    return Literals(tuple(texts)[:_MOST_LITERALS], tuple(sorted(numbers - {-1}))[:_MOST_LITERALS])


def _source_files(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place] * _is_source(place)
    inner = (each for each in sorted(place.iterdir()) if not each.is_symlink())
    own = [each for each in inner if each.name not in _NOT_ITS_OWN and not each.name.startswith(".")]
    return [file for each in sorted(own, key=Path.is_dir) for file in _source_files(each)]


def _is_source(file: Path) -> bool:
    return any(map(file.match, _SOURCES)) and file.is_file() and file.stat().st_size <= _MOST_BYTES
