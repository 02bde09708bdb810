"""The strings and numbers that a subject's own source holds. What it compares with is where its behaviour turns."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

_SOURCES = ("*.py", "*.mjs", "*.js", "*.cjs", "*.ts", "*.pl")
_NOT_ITS_OWN = frozenset({"node_modules", "site-packages", "__pycache__", "tests", "test"})
_MOST_FILES, _MOST_BYTES, _MOST_LITERALS = 60, 2**18, 2000
# One reading serves every language: a word that is taken from a comment by mistake is still a harmless value.
_LITERAL = re.compile(r"""(['"])((?:(?!\1)[^\\\n]|\\.){0,100})\1|(?<![\w.])(\d[\d_]{0,9})(?![\w.])""")
_ESCAPE, _ESCAPED = re.compile(r"\\(.)"), {"n": "\n", "t": "\t"}


class Literals(NamedTuple):
    texts: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    """With the neighbours of each."""


def literals_in(places: Iterable[Path]) -> Literals:
    """`places` are files or folders."""
    files = islice((file for place in places for file in _source_files(place)), _MOST_FILES)
    found = [match for file in files for match in _LITERAL.findall(file.read_text("utf-8", "replace"))]
    written = (text for _, text, _ in found if text and text.isprintable())
    texts = dict.fromkeys(_ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), text) for text in written)
    numbers = {int(digits.replace("_", "")) + step for *_, digits in found if digits for step in (-1, 0, 1)}
    return Literals(tuple(texts)[:_MOST_LITERALS], tuple(sorted(numbers - {-1}))[:_MOST_LITERALS])


def _source_files(place: Path) -> Iterator[Path]:
    yield from filter(_is_source, [place])
    for folder, inner, names in os.walk(place):
        inner[:] = sorted(name for name in inner if name not in _NOT_ITS_OWN and not name.startswith("."))
        yield from filter(_is_source, (Path(folder, name) for name in sorted(names)))


def _is_source(file: Path) -> bool:
    return any(map(file.match, _SOURCES)) and file.is_file() and file.stat().st_size <= _MOST_BYTES
