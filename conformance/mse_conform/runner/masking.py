"""Keeping the values that the user passed to a subject out of all that the kit shows or saves."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from mse_conform.attach.target import SECRET_CHARACTERS
from mse_conform.runner.report import Finding

MASK = "***"


class Masker:
    def __init__(self, secrets: Iterable[str]) -> None:
        quotings = (str, repr, ascii, json.dumps, lambda text: json.dumps(text, ensure_ascii=False))
        forms = {quote(text) if quote is str else quote(text)[1:-1] for text in secrets for quote in quotings}
        self._forms = sorted(forms, key=len, reverse=True)
        self._pieces = {piece for form in forms for piece in _pieces(form)}

    def whole(self, text: str) -> str:
        """For paths and commands, which may well share a part with a value."""
        for form in self._forms:
            text = text.replace(form, MASK)
        return text

    def said(self, text: str) -> str:
        """For what a subject said. The kit cuts that short, so a part of a value is masked too."""
        if not self._pieces:
            return text
        parts, shown_from = list[str](), 0
        for start, piece in enumerate(_pieces(text)):
            if piece in self._pieces:
                if start > shown_from or not parts:
                    parts += [text[shown_from:start], MASK]
                shown_from = start + SECRET_CHARACTERS
        return "".join(parts) + text[shown_from:]

    def data(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self.said(key): self.data(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self.data, value))
        return self.said(value) if isinstance(value, str) else value

    def finding(self, found: Finding) -> Finding:
        if not self._pieces:
            return found
        lines = tuple(replace(line, text=self.said(line.text), detail=self.said(line.detail)) for line in found.lines)
        texts: dict[str, Any] = {part: self.said(getattr(found, part)) for part in ("message", "cause", "fix")}
        return replace(found, lines=lines, where=tuple(map(self.whole, found.where)), **texts)


def _pieces(text: str) -> list[str]:
    return [text[start : start + SECRET_CHARACTERS] for start in range(len(text) - SECRET_CHARACTERS + 1)]
