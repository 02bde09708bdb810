"""Candidates derived from a sample job: what a model might make of its editable files."""

import json
from collections.abc import Callable
from typing import Any

from mse_conform.suites.harness2.reading import misfit
from mse_ref.spec import Json

Files = dict[str, str]

_OF_TEXT: dict[str, Callable[[str], str]] = {
    "empty": lambda text: "",
    "prose": lambda text: "I have improved this file as you asked.\n",
    "truncated": lambda text: text[: len(text) // 2],
    "fenced": lambda text: f"```\n{text}\n```\n",
}
_OF_JSON: dict[str, Callable[[Any], Any]] = {
    "json-null": lambda value: None,
    "json-list": lambda value: [value],
    "json-bare": lambda value: {},
    "json-null-values": lambda value: _with_leaves(value, lambda leaf: None),
    "json-other-types": lambda value: _with_leaves(value, lambda leaf: 7 if isinstance(leaf, str) else "seven"),
    "json-other-words": lambda value: _with_leaves(value, lambda leaf: "other" if isinstance(leaf, str) else leaf),
}
_LONG_WORDS = 2000
DAMAGE = (*_OF_TEXT, *_OF_JSON)


def declared(job: Json, kind: str) -> list[Files]:
    """The author's own edits of one kind."""
    hints = job.get("conformance", {})
    improved = [hints["improved"]] if "improved" in hints else []
    listed: list[Files] = hints.get(kind, []) if kind != "improved" else []
    return listed if kind == "rejected" else improved + listed


def candidates(job: Json, edit: str, text: str = "") -> list[Files]:
    """Every candidate that this kind of edit gives: one for each file that it fits, or for each declared edit."""
    baseline: Files = job["baseline"]
    if edit == "none":
        return [baseline]
    if edit == "append-surrogate":  # YAML cannot hold one.
        return candidates(job, "append", "\ud800")
    if edit == "append-long":
        return [files for files in candidates(job, "append", " word" * _LONG_WORDS + ".") if _fits(files)]
    if edit == "reordered":
        return [dict(sorted(baseline.items(), reverse=reverse)) for reverse in (False, True)]
    if edit in ("improved", "accepted", "rejected"):
        return [baseline | files for files in declared(job, edit)]
    edited = ((path, _edited(baseline[path], edit, text)) for path in job["editable"])
    return [baseline | {path: content} for path, content in edited if content is not None and content != baseline[path]]


def _fits(files: Files) -> bool:
    return not misfit("candidate", files)


def is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _edited(content: str, edit: str, text: str) -> str | None:
    if edit in _OF_TEXT:
        return _OF_TEXT[edit](content)
    if not is_json(content):
        return content + text if edit == "append" else None
    value = json.loads(content)
    if edit != "append":
        return json.dumps(_OF_JSON[edit](value))
    if text.isspace():
        return content + text
    return json.dumps(
        _with_leaves(value, lambda leaf: leaf + text if isinstance(leaf, str) else leaf), ensure_ascii=False
    )


def _with_leaves(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {key: _with_leaves(item, change) for key, item in value.items()}
    return [_with_leaves(item, change) for item in value] if isinstance(value, list) else change(value)
