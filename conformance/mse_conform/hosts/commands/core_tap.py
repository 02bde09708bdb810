"""The kit's end of a hook's calls to the core, whatever the hook's language."""

import itertools
import json
import os
import shlex
import shutil
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from typing import Any

from mse_conform.attach.process import MAX_LINE_BYTES
from mse_conform.runner.output import short_digest
from mse_ref.spec import Json

_INVALID = b'{"ok":false,"code":"invalid_request"}\n'


def store_for(folder: Path, config: Json) -> Path:
    """Where the kit keeps the store that a hook names, which may be the user's real one."""
    names = os.path.normpath(config["stateRoot"]), config["adapterId"], config.get("instanceId", "default")
    return folder / "stores" / short_digest(repr(names))


class CoreTap(ThreadingUnixStreamServer):
    daemon_threads = True

    def __init__(self, folder: Path, emit: Callable[[Json], None]) -> None:
        """`emit` takes each call as a driver's frame."""
        self.folder, self._emit = folder / "tap", emit
        self.case = folder
        self.calls = self.now = 0
        self.is_answering = False
        """A hook waits for the kit, and that time is not the hook's."""
        self._numbers = itertools.count(1)
        self._waiting: dict[int, SimpleQueue[Json]] = {}
        shutil.copytree(
            Path(__file__).with_name("inside"), self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile
        )
        python, script = shlex.quote(sys.executable), shlex.quote(str(self.folder / "mse_tap.py"))
        shim = f'case "$*" in ""|serve) exec {python} -IS {script} "$@";; esac\nexec {python} -Pm mse_ref "$@"\n'
        (self.folder / "mse-ref").write_text(f"#!/bin/sh\n{shim}")
        (self.folder / "mse-ref").chmod(0o700)
        (self.folder / "socket").unlink(missing_ok=True)
        super().__init__(str(self.folder / "socket"), _Handler)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def leading_here(self, environment: dict[str, str]) -> dict[str, str]:
        paths = {name: [str(self.folder), environment.get(name, "")] for name in ("PATH", "PYTHONPATH")}
        return {
            **environment,
            **{name: os.pathsep.join(filter(None, parts)) for name, parts in paths.items()},
            "MSE_NODE_EXECUTABLE": sys.executable,
            "MSE_LEARN_CLI": str(self.folder / "mse_tap.py"),
        }

    def ask(self, method: str, params: Json) -> Json:
        """The kit's answer as a frame. A stalled core gives none."""
        number = next(self._numbers)
        answers = self._waiting[number] = SimpleQueue()
        self.is_answering = True
        self._emit({"id": number, "method": method, "params": params})
        return answers.get()

    def deliver(self, frame: Json) -> None:
        self._waiting.pop(frame["id"]).put(frame)

    def hang_up(self) -> None:
        while self._waiting:
            self._waiting.popitem()[1].put({})

    def reply_to(self, way: bytes, request: bytes) -> bytes:
        try:
            envelope = json.loads(request)
            if way == b"store":
                return json.dumps([str(store_for(self.case, envelope)), self.now]).encode()
            carriage: Json = {"imported": True} if way == b"import" else {"bytes": len(request)}
            method, input = f"core.{envelope['op']}", envelope.get("input")
            params = {**({} if input is None else input), "$wire": {"config": envelope.get("config"), **carriage}}
        except (ValueError, TypeError, KeyError, RecursionError):
            self.ask("host.complains", {"message": f"the core was sent no request, but {request[:80]!r}"})
            return _INVALID
        self.calls += 1
        reply: Any = self.ask(method, params).get("result", "")
        text = reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False, separators=(",", ":"))
        return f"{text}\n".encode(errors="backslashreplace") if text else b""


class _Handler(StreamRequestHandler):
    server: CoreTap

    def handle(self) -> None:
        with suppress(OSError):  # A hook that gives up on the core hangs up.
            way, _, request = self.rfile.read(MAX_LINE_BYTES).partition(b"\n")
            self.wfile.write(self.server.reply_to(way, request))
