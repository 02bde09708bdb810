"""How much of the subject's own code ran, and what did not."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from mse_ref.spec import Json

_MOST_CHARACTERS = 160
_MOST_READ = 1000
# A report travels further than the source, which may hold a key.
_SECRETS = re.compile(
    r"""(?i:pass(?:word|wd|phrase)|secret|token|credential|api.?key)\w*["'\]]*(?:: ?\w+)?\s*[:=,]=*\s*[bf]?(["'`])"""
    r"(?P<assigned>.*?)(?:\1|$)"
    r"|(?:://[^\s/:@]*:|Bearer |Basic )(?P<login>[^\s/@\"'`{$]+)"
    r"|(?<![\w+/-])(?P<opaque>(?=[\w+/-]*\d)[\w+/-]{20,})",
    re.ASCII,
)


@dataclass(frozen=True)
class SourceFile:
    file: str
    total: int
    """How many of its lines are code."""
    missed: dict[int, str]
    """The text of each that never ran."""

    @property
    def ran(self) -> int:
        return self.total - len(self.missed)


def without_secrets(text: str, mask: Callable[[str], str]) -> str:
    """`mask` knows the values that the user passed."""

    def masked(found: re.Match[str]) -> str:
        start, end = found.span(found.lastgroup or 0)
        return f"{found.string[found.start() : start]}***{found.string[end : found.end()]}"

    shown = _SECRETS.sub(masked, mask(text[:_MOST_READ])).rstrip()
    return shown[:_MOST_CHARACTERS] + "..." * (len(shown) > _MOST_CHARACTERS)


def together(files: Iterable[SourceFile]) -> tuple[SourceFile, ...]:
    """Of several processes, shards or roles: a line is missed if all that loaded its file missed it."""
    named: dict[str, SourceFile] = {}
    for each in files:
        first = named.get(each.file, each)
        named[each.file] = replace(first, missed={n: text for n, text in first.missed.items() if n in each.missed})
    return tuple(named[name] for name in sorted(named))


def lines_json(files: Sequence[SourceFile]) -> Json:
    def row(each: SourceFile) -> Json:
        missed = [{"line": line, "text": text} for line, text in each.missed.items()]
        return {"file": each.file, "ran": each.ran, "total": each.total, "missed": missed}

    totals = {"ran": sum(each.ran for each in files), "total": sum(each.total for each in files)}
    return {**totals, "files": list(map(row, files))}


def lines_in(report: Json) -> list[SourceFile]:
    return [
        SourceFile(row["file"], row["total"], {each["line"]: each["text"] for each in row["missed"]})
        for row in report.get("lines", {}).get("files", ())
    ]
