"""Takes the place of the core that a plugin starts, and hands each request to the kit."""

import json
import os
import shlex
import shutil
import socket
import sys
from collections.abc import Iterator
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any

from mse_conform.child import virtual_processes
from mse_conform.child.binding import Kit, Refusal
from mse_conform.hosts.live.inside.core_command import core_command
from mse_conform.suites.mse.adapter import engine_tap

_INVALID = b'{"ok":false,"code":"invalid_request"}\n'


class CoreTap:
    def __init__(self, kit: Kit, folder: Path) -> None:
        self._kit, self._processes = kit, virtual_processes.processes
        self._script = folder / "mse_tap.py"
        self._listening = False
        shutil.copyfile(Path(__file__).with_name("tap_client.py"), self._script)
        os.environ.update(MSE_NODE_EXECUTABLE=sys.executable, MSE_LEARN_CLI=str(self._script))
        self._add_to_path(folder / "bin")
        self._processes.stand_in = self._stand_in
        self._processes.before_real_child = self._listen
        engine_tap.install(kit, self._at_home)

    def _add_to_path(self, folder: Path) -> None:
        """A plugin may look for `mse-ref` before it starts it, or leave that to a shell."""
        folder.mkdir(exist_ok=True)
        python, script = shlex.quote(sys.executable), shlex.quote(str(self._script))
        (folder / "mse-ref").write_text(
            f'#!/bin/sh\ncase "$1" in env|-*) exec {python} -m mse_ref "$@";; esac\nexec {python} {script} "$@"\n'
        )
        (folder / "mse-ref").chmod(0o700)
        os.environ["PATH"] = os.pathsep.join([str(folder), os.environ.get("PATH", os.defpath)])

    def _stand_in(self, command: list[str]) -> virtual_processes.Program | None:
        if not self._is_core(command):
            return None
        return self._serve_lines if command[-1] == "serve" else self._serve_once

    def _is_core(self, command: list[str]) -> bool:
        """Also behind a program such as `timeout`."""
        return any(core_command(command[skipped:], {"stdin": True}) for skipped in range(4))

    def _serve_once(self, source: int, sink: int) -> int:
        reply = self._answer(b"".join(_chunks(source)))
        os.write(sink, reply)
        return int(not reply.startswith(b'{"ok":true'))

    def _serve_lines(self, source: int, sink: int) -> int:
        unread = b""
        for chunk in _chunks(source):
            *lines, unread = (unread + chunk).split(b"\n")
            for line in filter(bytes.strip, lines):
                if not (reply := self._answer(line)):
                    return 1
                os.write(sink, reply)
        return 0

    def _answer(self, request: bytes) -> bytes:
        try:
            envelope = json.loads(request)
            op, input = envelope["op"], envelope.get("input")
            wire = {"config": self._at_home(envelope.get("config")), "bytes": len(request)}
            reply = self._kit.call(f"core.{op}", {**({} if input is None else input), "$wire": wire})
        except Refusal:  # As if the core had died before it could answer.
            return b""
        except (ValueError, TypeError, KeyError):
            return _INVALID
        text = reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False, separators=(",", ":"))
        return text.encode(errors="backslashreplace") + b"\n"

    def _at_home(self, config: Any) -> Any:
        """Every instance here runs one copy of the plugin. In Hermes each has its own, under its own home."""
        if not isinstance(config, dict) or not isinstance(config.get("stateRoot"), str):
            return config
        root = Path(os.path.normpath(config["stateRoot"]))
        if not root.is_relative_to(self._script.parent):
            return config
        return {**config, "stateRoot": os.path.join(os.environ["HERMES_HOME"], root.relative_to(self._script.parent))}

    def _listen(self) -> None:
        """A real child, such as a shell, may start the script in its turn."""
        if not self._listening:
            self._listening = True
            server = socket.socket(socket.AF_UNIX)
            with chdir(self._script.parent):
                Path("tap").unlink(missing_ok=True)
                server.bind("tap")
            server.listen()
            self._processes.waits.scheduler.spawn(lambda: self._accept(server))

    def _accept(self, server: socket.socket) -> None:
        waits = self._processes.waits
        waits.readable(server.fileno())
        with server.accept()[0] as client, suppress(OSError):
            waits.scheduler.spawn(lambda: self._accept(server))
            caller, _, request = b"".join(_chunks(client.fileno())).partition(b"\n")
            with self._processes.real.calling(caller.decode()):
                reply = self._answer(request)
            os.write(client.fileno(), reply)


def _chunks(descriptor: int) -> Iterator[bytes]:
    return iter(lambda: os.read(descriptor, 2**16), b"")
