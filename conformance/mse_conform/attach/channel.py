"""Driver frames over a process: one frame out, a batch of frames back, up to the idle barrier."""

import json
import math
import time
from codecs import BOM_UTF8
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NoReturn, Protocol

from mse_conform.attach.process import Process
from mse_conform.runner.trouble import Hung, Trouble
from mse_ref.spec import Json, load

MAX_BATCH_FRAMES: int = load("driver").limits["frames_per_batch_max"]
MAX_NESTING: int = load("driver").limits["frame_nesting_max"]
_SCHEMAS = load("driver").schemas


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)


def _within_a_double(kind: Callable[[str], float], text: str) -> float:
    """Python would read 1e999 as infinity, and keep an integer that no hash or clock can take."""
    if math.isinf(float(text)):
        raise OverflowError
    return kind(text)


_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder(
    parse_constant=_refuse, parse_float=partial(_within_a_double, float), parse_int=partial(_within_a_double, int)
).decode


class Channel(Protocol):
    def exchange(self, frame: Json) -> list[Json]:
        """The subject's frames. The last is the idle barrier."""

    def stop(self) -> None: ...


class ProcessChannel:
    def __init__(self, process: Process, timeout: float) -> None:
        self._process, self._timeout = process, timeout
        self.stop = process.stop

    def exchange(self, frame: Json) -> list[Json]:
        self._process.write(_encode(frame).encode() + b"\n")
        deadline = time.monotonic() + self._timeout
        batch: list[Json] = []
        try:
            for _ in range(MAX_BATCH_FRAMES):
                if line := self._process.read_line(deadline).strip():
                    batch.append(_read_barrier(line) if line.startswith(b'{"idle":') else read_frame(line))
                    if "idle" in batch[-1]:
                        return batch
        except Hung as hung:
            missing = 'no {"idle":true} followed its last frame' if batch else "no frame came"
            raise Hung(f"{missing} within {self._timeout:g} s (see --timeout): {hung}") from None
        raise Trouble(f"the subject flooded its output: {MAX_BATCH_FRAMES} lines and no idle barrier")


def read_frame(line: bytes) -> Json:
    try:
        frame: Json = _decode(line.removeprefix(BOM_UTF8).decode())
    except (ValueError, RecursionError):
        raise Trouble(
            f"the subject wrote a line that is not a JSON frame: {_quote(line)}. "
            "Standard output is for driver frames alone; send logs to standard error"
        ) from None
    except OverflowError:
        raise Trouble(f"the subject wrote a number that is too large for a double: {_quote(line)}") from None
    if too_deep(frame, line):
        raise Trouble(f"the subject wrote a frame nested deeper than {MAX_NESTING} levels: {_quote(line)}")
    if problems := _SCHEMAS.problems("subject.frame", frame):
        raise Trouble(f"the subject wrote a line that is not a driver frame: {_quote(line)} ({problems[0]})")
    return frame


# Half of all frames are barriers, and most repeat the one before.
_read_barrier = lru_cache(maxsize=2)(read_frame)


def too_deep(value: Any, source: bytes) -> bool:
    if source.count(b"{") + source.count(b"[") <= MAX_NESTING:
        return False
    level = [value]
    for _ in range(MAX_NESTING):
        inside = (node.values() if isinstance(node, dict) else node for node in level if isinstance(node, dict | list))
        level = [child for children in inside for child in children]
    return any(isinstance(node, dict | list) for node in level)


def _quote(line: bytes) -> str:
    return repr(line[:200].decode(errors="replace"))
