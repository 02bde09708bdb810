"""YAML as JSON data, with line numbers and without YAML 1.1's surprises.

PyYAML's own loaders read `on` as true, parse dates, keep the last of two equal keys and expand aliases
without bound. So only its parser is used, and the values are built here.
"""

import copy
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import yaml

from mse_ref.spec.errors import InputError

MAX_BYTES = 4 * 1024 * 1024
MAX_DEPTH = 64
MAX_VALUES = 400_000
MAX_CHARACTERS = 2 * MAX_BYTES

Location = tuple[str | int, ...]

_WORDS: dict[str, Any] = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_JSON_ESCAPE = re.compile(rb"\\\\|\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})")
_INTEGER = re.compile(r"[-+]?(0|[1-9][0-9]{0,99})")
_DECIMAL = re.compile(r"[-+]?(0|[1-9][0-9]{0,99})(\.[0-9]+)?([eE][-+]?[0-9]{1,3})?")


@dataclass(frozen=True)
class Document:
    file: str
    value: Any
    lines: dict[Location, int]

    def error(self, location: Sequence[str | int], cause: str) -> InputError:
        """An error on the line of `location`, or of the nearest enclosing value."""
        place = tuple(location)
        while place and place not in self.lines:
            place = place[:-1]
        return InputError(self.file, self.lines.get(place, 1), cause)


def read_bytes(file: object) -> bytes:
    try:
        with open(str(file), "rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(file, None, error.strerror or "cannot be read") from None
    if len(content) > MAX_BYTES:
        raise InputError(file, None, f"larger than the limit of {MAX_BYTES // 2**20} MiB")
    return content


def read(file: object) -> Document:
    return parse(read_bytes(file), str(file))


def parse(content: bytes, file: str) -> Document:
    if file.endswith(".json"):
        content = _JSON_ESCAPE.sub(_as_yaml_escape, content)
    builder = _Builder(_bounded_events(content, file), file)
    try:
        return Document(file, builder.document(), builder.lines)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = " ".join(filter(None, (error.problem, error.context)))
        raise InputError(file, line, cause + _unseen_cause(content, line)) from None
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise InputError(file, line, f"not UTF-8 text ({error.reason})") from None


def require_bounded(content: bytes, file: str) -> None:
    """Apply the limits alone, to a file that another loader is to read and find fault with."""
    with suppress(yaml.YAMLError):
        deque(_bounded_events(content, file), maxlen=0)


def _bounded_events(content: bytes, file: str) -> Iterator[Any]:
    """The parser's events, until what they stand for passes a limit. An alias counts as all that it repeats."""
    anchors: dict[str, tuple[int, int, int]] = {}
    nodes: list[list[Any]] = [[None, 0, 0, 0]]  # Those still open: anchor, the two counts before it, deepest level.
    values = characters = 0
    for event in yaml.parse(content, Loader=yaml.CSafeLoader):
        if isinstance(event, yaml.NodeEvent):
            is_alias, depth = isinstance(event, yaml.AliasEvent), len(nodes) - 1
            own = (1, len(getattr(event, "value", "")), 0)
            count, size, height = anchors.get(str(event.anchor), own) if is_alias else own
            nodes.append([None if is_alias else event.anchor, values, characters, depth + height])
            values, characters = values + count, characters + size
            for amount, most, cause in (
                (depth + height, MAX_DEPTH, "nested deeper than the limit of {} levels"),
                (values, MAX_VALUES, "more than the limit of {:,} keys and values, counting what aliases repeat"),
                (characters, MAX_CHARACTERS, "more than the limit of {:,} characters, counting what aliases repeat"),
            ):
                if amount > most:
                    raise InputError(file, getattr(event.start_mark, "line", 0) + 1, cause.format(most))
        if isinstance(event, yaml.ScalarEvent | yaml.AliasEvent | yaml.CollectionEndEvent):
            anchor, values_before, characters_before, deepest = nodes.pop()
            nodes[-1][3] = max(nodes[-1][3], deepest)
            if anchor:
                anchors[anchor] = values - values_before, characters - characters_before, deepest - len(nodes) + 1
        yield event


def _unseen_cause(content: bytes, line: int | None) -> str:
    """The parser's message names neither of the two characters that look like a space."""
    rows = content.splitlines()[max(0, line - 2) : line] if line else []
    if rows and rows[-1].lstrip(b" ").startswith(b"\t"):
        return "; indent with spaces, not tabs"
    return "; there is a no-break space on or just above this line" * any("\xa0".encode() in row for row in rows)


def _as_yaml_escape(escape: re.Match[bytes]) -> bytes:
    """JSON writes a character beyond U+FFFF as two escapes, which YAML refuses."""
    if escape[1] is None:
        return escape[0]
    return b"\\U%08x" % ord(bytes.fromhex((escape[1] + escape[2]).decode()).decode("utf-16-be"))


def _scalar(event: yaml.ScalarEvent) -> Any:
    text = event.value
    if event.style:
        return text
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text


class _Builder:
    def __init__(self, events: Iterator[Any], file: str) -> None:
        self.events, self.file = events, file
        self.lines: dict[Location, int] = {}
        self.anchors: dict[str, Any] = {}

    def document(self) -> Any:
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.value(event, ())
                if found is not None and value is not None:
                    raise self.refuse(event, "a second YAML document starts here; keep one per file")
                found = found if value is None else value
        return found

    def refuse(self, event: Any, cause: str) -> InputError:
        return InputError(self.file, event.start_mark.line + 1, cause)

    def value(self, event: Any, at: Location) -> Any:
        self.lines.setdefault(at, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.refuse(event, f"*{event.anchor} names no finished anchor")
            return copy.deepcopy(self.anchors[event.anchor])
        if event.tag is not None:
            raise self.refuse(event, f"the tag {event.tag} is not supported; quote text that starts with !")
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event)
            if isinstance(value, str) and not event.style and self.file.endswith(".json"):
                raise self.refuse(event, f"{value[:40]} is not a JSON value; text needs quotes")
        else:
            value = self.sequence(at) if isinstance(event, yaml.SequenceStartEvent) else self.mapping(at)
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def sequence(self, at: Location) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self.value(event, (*at, len(items))))
        return items

    def mapping(self, at: Location) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        while not isinstance(key := next(self.events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self.refuse(key, "a key must be plain text")
            place = (*at, key.value)
            if key.value in fields:
                raise self.refuse(key, f"the key {key.value!r} was already given on line {self.lines[place]}")
            self.lines[place] = key.start_mark.line + 1  # type: ignore[union-attr]
            fields[key.value] = self.value(next(self.events), place)
        return fields
