"""A trace for a bug report. Only the protocol's own words survive, so a field that nobody foresaw is hidden too."""

import builtins
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from mse_conform import hosts
from mse_conform.runner.report import Report
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.model.facts import OPERATIONS, SPEC
from mse_conform.suites.mse.adapter.suite import SUITE
from mse_conform.suites.mse.adapter.traces import file as trace_file
from mse_conform.suites.mse.adapter.traces.audit import audit
from mse_conform.suites.mse.adapter.traces.masks import Masks
from mse_ref.spec import Json

_OWN_WORDS = ("$wire", "config", "host", "capabilities", "default", "raised", "message", "host_verifier", "direct_user")
_TEXTS = ("prompt", "context", "instruction", "content", "text", "response", "output", "taskSummary", "resultSummary")
_DATA = ("source", "artifact", "cases", "packet", "value")
_HOST = re.compile(f"({'|'.join(re.escape(host.title) for host in hosts.profiles())})( [0-9][0-9a-z.-]{{0,20}})?")
_ERROR_CLASS = re.compile(rf"\b({'|'.join(name for name in vars(builtins) if name.endswith('Error'))}|RangeError)\b")
_NOTES = ("host.command", "host.complains", "host.exited", "host.rejected", "host.unfit", "recording.ended")
_TRIES = 3


def redact(source: Path, target: Path, original: Report, *, force: bool = False) -> None:
    """Write the copy, and keep it only if `audit` finds in it what it found in the original."""
    if target.exists() and target.samefile(source):
        raise Trouble("--redact would overwrite the trace itself; name another file")
    for attempt in range(_TRIES):  # Short texts can collide under one key.
        _write(source, target, force or attempt > 0)
        pairs = zip(original.requirements, audit(target).requirements, strict=True)
        if not (changed := [before.id for before, after in pairs if before.status != after.status]):
            return
    target.unlink()
    raise Trouble(f"{target} was not written: hiding the text changes the status of {', '.join(changed)}")


def _write(source: Path, target: Path, force: bool) -> None:
    file, redactor = trace_file.TraceFile(source), _Redactor()
    try:
        with trace_file.create(target, force=force, redacted=True) as stream:
            for row in file.rows():
                trace_file.write(stream, redactor.row(row.fields))
            if file.cut_at:
                stream.write(b'{"at": ')
    except OSError as error:
        target.unlink(missing_ok=True)
        raise Trouble(f"cannot write {target}: {error.strerror}") from None


class _Redactor:
    def __init__(self) -> None:
        self._masks, self._words = Masks(), _public_words()

    def row(self, fields: Json) -> Json:
        self._is_typed = fields.get("method") in ("turn.start", "turn.step")
        self._is_call = fields.get("kind") == "call"
        self._is_reply = isinstance(fields.get("result"), dict) and "ok" in fields["result"]
        frame: Json = {key: fields[key] for key in ("at", "kind") if key in fields}
        frame |= {key: self._word(fields[key]) for key in ("id", "answers", "method") if key in fields}
        parts = ("params", "result", "error", "amends")
        return frame | {key: self._value(key, fields[key], is_data=False) for key in parts if key in fields}

    def _value(self, key: str, value: Any, *, is_data: bool) -> Any:
        if isinstance(value, dict):
            return {
                self._word(inner): self._value(
                    inner, item, is_data=is_data or inner in _DATA or inner not in self._words
                )
                for inner, item in value.items()
            }
        if isinstance(value, list):
            return [self._value(key, item, is_data=is_data) for item in value]
        if isinstance(value, str):
            return self._text(key, value) if key in _TEXTS else self._string(key, value)
        if isinstance(value, bool) or value is None:
            return value
        if not is_data and key in _public_numbers():
            return value
        is_id = not is_data and isinstance(value, int) and 0 <= value < 10**100
        return int(self._masks.name(str(value))) if is_id else 0

    def _text(self, key: str, text: str) -> str:
        if key == "prompt" and self._is_typed:
            return self._masks.prompt(text)
        if key in ("prompt", "instruction") and self._is_call:
            return self._masks.sent(text)
        if key in ("context", "instruction") and self._is_reply:
            return self._masks.offered(text)
        return self._masks.quoting(text)

    def _string(self, key: str, text: str) -> str:
        if key in ("stateRoot", "home"):
            return self._masks.path(text)
        if key == "host" and _HOST.fullmatch(text):
            return text
        if key in ("message", "warnings"):
            return f"{found[0]} (redacted)" if (found := _ERROR_CLASS.search(text)) else "(redacted)"
        return self._word(text)

    def _word(self, text: str) -> str:
        return text if text in self._words else self._masks.name(text)


@cache
def _public_words() -> frozenset[str]:
    stated = ((node.get("enum"), [node.get("const")], list(node.get("properties", ()))) for node in _schema_nodes())
    words = [word for lists in stated for words in lists if isinstance(words, list) for word in words]
    codes = [code for kind in SPEC.codes.values() for code in kind]
    methods = [*SPEC.schemas.get("adapter.events")["$defs"], *(f"core.{op}" for op in OPERATIONS), *_NOTES]
    known = (*words, *codes, *methods, *SUITE.capabilities, *_OWN_WORDS)
    return frozenset(word for word in known if isinstance(word, str))


@cache
def _public_numbers() -> frozenset[str]:
    """The fields that the protocol has for a count, a version or a time. An id may be a number too, and is private."""

    def is_numeric(schema: Any) -> bool:
        return any(
            re.search("integer|number", str(node.get("type"))) or str(node.get("$ref")).rpartition("/")[2] in defined
            for node in _nodes_in(schema)
        )

    defined: set[str] = set()
    defined |= {name for name, schema in SPEC.schemas.get("common")["$defs"].items() if is_numeric(schema)}
    fields = (field for node in _schema_nodes() for field in node.get("properties", {}).items())
    numeric = {name for name, schema in fields if is_numeric(schema) and not name.endswith(("Id", "Ids", "Key"))}
    return frozenset({"bytes", *numeric})


def _schema_nodes() -> Iterator[Json]:
    messages = [f"{op}.{part}" for op in OPERATIONS for part in ("request", "reply")]
    return _nodes_in(
        [SPEC.schemas.get(name) for name in (*messages, "common", "config", "error.reply", "adapter.events")]
    )


def _nodes_in(schema: Any) -> Iterator[Json]:
    if isinstance(schema, list):
        for item in schema:
            yield from _nodes_in(item)
    elif isinstance(schema, dict):
        yield schema
        yield from _nodes_in([part for key, part in schema.items() if key not in ("examples", "x-invalid")])
