"""The trace file: JSON Lines, read one line at a time."""

import codecs
import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from mse_conform.attach.channel import MAX_NESTING, too_deep
from mse_conform.runner.output import make_folder_for
from mse_conform.runner.trace import Exchange, Kind
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.model.calls import wire_problem
from mse_conform.suites.mse.adapter.model.facts import OPERATIONS, SPEC
from mse_ref.spec import InputError, Json, load

HEADER: Json = {"format": "mse-conform-trace", "version": 1, "role": "adapter"}
_DRIVER = load("driver")
_LINE_BYTES_MAX: int = _DRIVER.limits["frame_bytes_max"]
_EVENTS = {
    method: frozenset(event.get("$defs", {}).get("params", {}).get("properties", ()))
    for method, event in SPEC.schemas.get("adapter.events")["$defs"].items()
}
"""The names of each event's params."""
_ANSWERED = ("start", "turn.start", "turn.step", "request.edit")
_UNANSWERED_MAX = 200
_SLOW_MS = 1000


class Row(NamedTuple):
    line: int
    size: int
    fields: Json


def create(file: Path, *, force: bool = False, **header: object) -> BinaryIO:
    """A new trace that only its owner can read. It never writes through a link or into an older file."""
    try:
        make_folder_for(file)
        if force and (file.is_file() or file.is_symlink()):
            file.unlink()
        stream = os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_APPEND, 0o600), "ab")
    except FileExistsError:
        raise Trouble(f"{file} exists; name another file, or use --force") from None
    except OSError as error:
        raise Trouble(f"cannot write {file}: {error.strerror}") from None
    write(stream, {**HEADER, **header})
    stream.flush()
    return stream


def write(stream: BinaryIO, fields: Json) -> None:
    stream.write((json.dumps(fields, ensure_ascii=False) + "\n").encode(errors="backslashreplace"))


def note(stream: BinaryIO, method: str, **params: object) -> None:
    write(stream, {"at": time.time_ns() // 10**6, "id": "kit", "kind": "note", "method": method, "params": params})
    stream.flush()


def is_trace(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as stream:
        return HEADER["format"].encode() in stream.readline(1000)
    return False


class TraceFile:
    """Each reading goes on from where the last one stopped, so a file can be followed as it grows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.header: Json = {}
        self.cut_at: int | None = None
        """The number of a last line that breaks off."""
        self._offset = self._line = self._place = self._now = self._went_on = 0
        self._unanswered: dict[str, Exchange] = {}

    def rows(self) -> Iterator[Row]:
        """The valid lines after the header."""
        self.cut_at = None
        for content in self._lines():
            try:
                fields = json.loads(content.removeprefix(codecs.BOM_UTF8).decode()) if content.strip() else {}
            except (ValueError, RecursionError) as error:
                if self.header and self._is_last(content):
                    self.cut_at = self._line + 1
                    return
                cause = "it is nested too deeply" if isinstance(error, RecursionError) else getattr(error, "msg", error)
                what = "this line is not JSON" if self.header else "this is not a trace from `mse-conform record`"
                raise InputError(self.path, self._line + 1, f"{what}: {cause}") from None
            self._line, self._offset = self._line + 1, self._offset + len(content)
            if content.strip() and self._is_row(fields, content):
                yield Row(self._line, len(content), fields)
        if not self.header:
            raise InputError(self.path, None, "this is not a trace from `mse-conform record`: it is empty")

    def exchanges(self) -> Iterator[tuple[Exchange, int]]:
        """Each as it begins and again as it is answered, with the bytes that the line took. `step` is its line."""
        for row in self.rows():
            fields, self._place = row.fields, self._place + 1
            starts = fields.get("method") == "start"
            self._now = fields["at"] if starts else max(self._now, fields["at"])  # Processes race to append.
            if "answers" not in fields:
                exchange = Exchange(Kind(fields["kind"]), fields["method"], fields["params"], self._place, self._now)
                exchange.step = row.line
                self._begin(fields["id"], exchange)
            elif asked := self._unanswered.pop(fields["answers"], None):
                exchange = asked
                exchange.result, exchange.error = fields.get("result"), fields.get("error")
                exchange.ended, exchange.ended_at = self._place, self._now
                exchange.params.update(fields.get("amends", {}))
                self._note_if_abandoned(exchange)
            else:
                continue
            self._require_sound(exchange)
            if exchange.method in _EVENTS:  # An unknown key may be another event's, and would be read as that one's.
                for key in exchange.params.keys() - _EVENTS[exchange.method]:
                    del exchange.params[key]
            yield exchange, row.size

    def _lines(self) -> Iterator[bytes]:
        try:
            with self.path.open("rb") as stream:
                stream.seek(self._offset)
                while content := stream.readline(_LINE_BYTES_MAX + 1):
                    if len(content) > _LINE_BYTES_MAX:
                        raise InputError(self.path, self._line + 1, f"a line has over {_LINE_BYTES_MAX // 2**20} MiB")
                    yield content
        except OSError as error:
            raise InputError(self.path, None, f"cannot be read: {error.strerror or 'it is not a file'}") from None

    def _is_last(self, content: bytes) -> bool:
        """An editor may have put a newline after the cut."""
        with self.path.open("rb") as stream:
            stream.seek(self._offset + len(content))
            return not content.endswith(b"\n") or not stream.read(1000).strip()

    def _is_row(self, fields: Any, content: bytes) -> bool:
        if too_deep(fields, content):
            raise InputError(self.path, self._line, f"this line is nested over {MAX_NESTING} levels deep")
        keys = fields if isinstance(fields, dict) else {}
        if not self.header and keys.get("format") != HEADER["format"]:
            raise InputError(self.path, self._line, "this is not a trace from `mse-conform record`: it has no header")
        part = "header" if "format" in keys else "answer" if "answers" in keys else "question"
        for problem in _DRIVER.schemas.problems(f"trace#/$defs/{part}", fields):
            raise InputError(self.path, self._line, f"{part}: {problem}")
        if part == "header":  # Traces may be joined end to end.
            self.header = self.header or fields
        return part != "header"

    def _begin(self, id: str, exchange: Exchange) -> None:
        if exchange.kind is not Kind.NOTE:
            self._unanswered[id] = exchange
        if len(self._unanswered) > _UNANSWERED_MAX or (exchange.method == "start" and len(self._unanswered) > 1):
            del self._unanswered[next(iter(self._unanswered))]

    def _note_if_abandoned(self, answered: Exchange) -> None:
        """A real core can be so slow that the adapter has given up on it, and let the turn go on."""
        if answered.method == "turn.start":
            self._went_on = self._place
        elif (
            answered.method == "core.prepare" and self._went_on > answered.began and self._now - answered.at > _SLOW_MS
        ):
            answered.facts["abandoned"] = True

    def _require_sound(self, exchange: Exchange) -> None:
        method = exchange.method
        if exchange.kind is Kind.CALL and not (method.startswith("core.") and method[5:] in OPERATIONS):
            called = method.removeprefix("core.")
            raise Trouble(f"the adapter called {called}, which is not an operation of protocol 2")
        if exchange.kind is not Kind.EVENT and method in _EVENTS:
            raise InputError(self.path, self._line, f"{method} is an event, and not a {exchange.kind}")
        if exchange.kind is Kind.CALL and (malformed := wire_problem(exchange.params)):
            raise InputError(self.path, self._line, f"{method}: {malformed}")
        if method == "core.prepare":
            for problem in _DRIVER.schemas.problems("trace#/$defs/offer", exchange.result):
                raise InputError(self.path, self._line, f"the core's reply to prepare is malformed: {problem}")
        if exchange.kind is Kind.EVENT and method not in _EVENTS and exchange.params:
            raise InputError(self.path, self._line, f"{method!r} is no event of the adapter role")
        if exchange.kind is Kind.EVENT and method in _EVENTS:
            parts = {"params": exchange.params}
            parts |= {"result": exchange.result} if method in _ANSWERED else {}
            for part, value in parts.items():
                for problem in SPEC.schemas.problems(f"adapter.events#/$defs/{method}/$defs/{part}", value):
                    raise InputError(self.path, self._line, f"{method}: {problem}")
