"""The two ways of carrying requests over a pair of streams. Each returns the exit code."""

import sys
from contextlib import suppress
from typing import BinaryIO

from mse_ref.base.clock import Clock
from mse_ref.base.ids import random_id
from mse_ref.core import wire
from mse_ref.core.errors import MseError


def run(requests: BinaryIO, replies: BinaryIO, clock: Clock, *, serving: bool) -> int:
    try:
        bytes_max = wire.request_bytes_max()
    except MseError as error:
        _explain(error)
        _send(replies, wire.refusal(error))
        return 1
    if serving:
        return _serve(requests, replies, clock, bytes_max)
    reply, status = wire.Responder(clock, random_id, explain=_explain).answer(requests.read(bytes_max + 1))
    _send(replies, reply)
    return status


def _serve(requests: BinaryIO, replies: BinaryIO, clock: Clock, bytes_max: int) -> int:
    responder = wire.Responder(clock, random_id, requests_may_set_time=True, explain=_explain_to_a_person)
    room = bytes_max + len(b"\r\n")
    while line := requests.readline(room):
        request = line.removesuffix(b"\n").removesuffix(b"\r")
        if request.strip() or len(request) > bytes_max:
            _send(replies, responder.answer(request)[0])
        while len(line) == room and not line.endswith(b"\n"):  # The rest of an oversized line.
            line = requests.readline(room)
    return 0


def _send(replies: BinaryIO, reply: bytes) -> None:
    replies.write(reply)
    replies.flush()


def _explain(error: MseError) -> None:
    with suppress(OSError, AttributeError):  # The reply matters more than a closed stderr.
        sys.stderr.write(f"mse-ref: {str(error)!r}\n")
        sys.stderr.flush()


def _explain_to_a_person(error: MseError) -> None:
    """A client may never drain a server's stderr, and a full pipe would block it."""
    if sys.stderr and sys.stderr.isatty():
        _explain(error)
