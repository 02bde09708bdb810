"""A document together with the bytes of its parts, so that saving it serialises only what has changed.

Most calls leave the lessons alone and at most add to the events, and those two lists are nearly all of a store.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from mse_ref.base.js_json import dump, parse, parse_at
from mse_ref.spec import Json


class Spelt:
    def __init__(self, document: Any, content: bytes, members: Mapping[str, bytes | memoryview]) -> None:
        self.document, self.content, self._members = document, content, members

    @classmethod
    def read(cls, content: bytes) -> Spelt:
        """Raises what `parse` raises."""
        try:
            return cls._read_compact(content)
        except ValueError:  # Either it is not JSON, or someone has laid it out in an editor.
            return cls(parse(content), content, {})

    def next(self, document: Json) -> Spelt:
        members = {key: self._spell(key, value) for key, value in document.items()}
        pieces = [piece for key, member in members.items() for piece in (b",", dump(key), b":", member)]
        return Spelt(document, b"".join([b"{", *pieces[1:], b"}"]), members)

    @classmethod
    def _read_compact(cls, content: bytes) -> Spelt:
        text, at = content.decode(), 0
        document, spans = {}, {}
        while text.startswith(',"' if at else '{"', at):
            key, colon = parse_at(text, at + 1)
            if not text.startswith(":", colon):
                raise ValueError
            document[key], at = parse_at(text, colon + 1)
            spans[key] = slice(colon + 1, at)
        if not at or text[at:] not in ("}", "}\n"):
            raise ValueError
        return cls(document, content, _members(content, text, spans))

    def _spell(self, key: str, value: Any) -> bytes | memoryview:
        before = self.document[key] if key in self._members else None
        if not (before and isinstance(before, list) and value[: len(before)] == before):
            return dump(value)
        added = value[len(before) :]
        return b",".join([self._members[key][:-1], dump(added)[1:]]) if added else self._members[key]


def _members(content: bytes, text: str, spans: dict[str, slice]) -> dict[str, bytes | memoryview]:
    """The longest member is found by what surrounds it, since encoding it again would cost half as much as parsing."""
    longest = max(spans.values(), key=lambda span: span.stop - span.start)
    before, after = len(text[: longest.start].encode()), len(text[longest.stop :].encode())
    view = memoryview(content)[before : len(content) - after]
    return {key: view if span is longest else text[span].encode() for key, span in spans.items()}
