"""Started in place of a plugin's core. It writes each call to the trace, and has a core answer it.

Its arguments are the command that the plugin meant to start. A recording runs that command. A live run has the
reference core answer, on a store in the scratch folder.
"""

import json
import os
import sys
from collections.abc import Callable
from functools import partial

from .log import Json, Log

Core = Callable[[bytes], tuple[bytes, int]]


def main() -> None:
    log, command = Log(), sys.argv[1:]
    serves = " ".join(command).split()[-1:] == ["serve"]
    core = partial(_reference, log.settings) if "stores" in log.settings else _started(command, serves)
    status = 0
    for request in filter(bytes.strip, sys.stdin.buffer) if serves else [sys.stdin.buffer.read()]:
        reply, status = _logged(log, core, request)
        sys.stdout.buffer.write(reply)
        sys.stdout.buffer.flush()
        if not reply:
            break
    os._exit(0 if serves else status)


def _logged(log: Log, core: Core, request: bytes) -> tuple[bytes, int]:
    try:
        envelope = json.loads(request)
        method = f"core.{envelope['op']}"
        params = {**(envelope.get("input") or {}), "$wire": {"config": envelope.get("config"), "bytes": len(request)}}
    except (ValueError, TypeError, KeyError):
        return core(request)
    id = log.begin("call", method, params)
    reply, status = core(request)
    try:
        log.end(id, result=json.loads(reply))
    except ValueError:
        log.end(id, result=reply[:200].decode(errors="replace"))
    return reply, status


def _started(command: list[str], serves: bool) -> Core:
    import subprocess

    # Should the plugin kill this process on a timeout, the core finds its pipes closed.
    try:
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    except OSError:
        return lambda _: (b"", 127)

    def once(request: bytes) -> tuple[bytes, int]:
        return child.communicate(request)[0], child.returncode

    def line_by_line(request: bytes) -> tuple[bytes, int]:
        assert child.stdin and child.stdout
        child.stdin.write(request)
        child.stdin.flush()
        return child.stdout.readline(), 0

    return line_by_line if serves else once


def _reference(settings: Json, request: bytes) -> tuple[bytes, int]:
    from mse_ref.base.js_json import sha256_hex
    from mse_ref.core import wire

    def ask(**changes: object) -> tuple[bytes, int]:
        text = json.dumps({**envelope, **changes}, ensure_ascii=False, separators=(",", ":"))
        return wire.answer(text.encode(errors="backslashreplace"))

    try:
        envelope = json.loads(request)
        root = envelope["config"]["stateRoot"]
        is_sound = os.path.isabs(root) and len(request) <= wire.request_bytes_max()
    except (ValueError, TypeError, KeyError):
        is_sound = False
    if not is_sound:
        return wire.answer(request)
    # A plugin may name a folder that holds the user's real lessons.
    envelope["config"]["stateRoot"] = os.path.join(settings["stores"], sha256_hex(os.path.normpath(root))[:16])
    input = envelope.get("input")
    if envelope.get("op") == "prepare" and isinstance(input, dict):
        scope = {key: input[key] for key in ("projectKey", "environmentId") if key in input}
        for topic, rule in settings["lessons"].items():
            if topic in str(input.get("prompt")):
                lesson = {"eventId": topic, "kind": "correction", "source": "direct_user", "instruction": rule}
                ask(op="record", input={**scope, **lesson})
    return ask()
