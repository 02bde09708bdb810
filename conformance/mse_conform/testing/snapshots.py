"""A syrupy extension for traces, core calls and replies."""

import dataclasses
import re
from collections.abc import Mapping
from typing import Any

from syrupy.extensions.json import JSONSnapshotExtension

__all__ = ["TraceSnapshot"]

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?")
_SCRATCH = re.compile(r"(?:/[^/\s\"]+)*/mse-conform-\w{8}\b")
_EPOCH_MS = (10**12, 10**13)


class TraceSnapshot(JSONSnapshotExtension):
    """Ids are numbered as they first appear, so a snapshot still shows which two are the same."""

    def serialize(self, data: Any, **options: Any) -> Any:
        return super().serialize(_Normaliser().of(data), **options)


class _Normaliser:
    def __init__(self) -> None:
        self._ids: dict[str, str] = {}

    def of(self, value: Any) -> Any:
        if dataclasses.is_dataclass(value):
            value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        if isinstance(value, Mapping):
            # In sorted order, except that ids used as keys have no order of their own.
            keys = sorted(value, key=lambda key: _UUID.sub("", str(key)))
            return {self._text(str(key)): self.of(value[key]) for key in keys}
        if isinstance(value, list | tuple):
            return [self.of(item) for item in value]
        if isinstance(value, int | float) and _EPOCH_MS[0] <= value < _EPOCH_MS[1]:
            return "<time>"
        return self._text(value) if isinstance(value, str) else value

    def _text(self, text: str) -> str:
        text = _UUID.sub(lambda found: self._ids.setdefault(found[0], f"<id-{len(self._ids) + 1}>"), text)
        return _SCRATCH.sub("<scratch>", _ISO_TIME.sub("<time>", text))
