"""A real host's process, whose output is always drained and whose children end with it."""

import fcntl
import os
import pty
import re
import signal
import struct
import subprocess
import termios
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from mse_conform.attach.guard import Guard
from mse_conform.child.descendants import descendants
from mse_conform.runner.trouble import Trouble

_KEPT_BYTES = 2**18
_SHOWN_CHARACTERS = 1200
_ESCAPES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|.)")


class HostProcess:
    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        cwd: Path,
        *,
        terminal: bool,
        on_output: Callable[[bytes], None] = lambda content: None,
    ) -> None:
        self._on_output = on_output
        if terminal:
            self._output, far = pty.openpty()
            fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 50, 160, 0, 0))
            self._input, theirs = os.dup(self._output), (far, os.dup(far))
        else:
            (source, self._input), (self._output, sink) = os.pipe(), os.pipe()
            theirs = (source, sink)
        self.output = b""
        self._family: set[int] = set()
        try:
            self._child = subprocess.Popen(
                command,
                stdin=theirs[0],
                stdout=theirs[1],
                stderr=theirs[1],
                env=environment,
                cwd=cwd,
                start_new_session=True,
            )
        except OSError as error:
            os.close(self._input)
            os.close(self._output)
            raise Trouble(f"cannot start {command[0]}: {error.strerror}") from None
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        self._guard = Guard.of_group(self._child.pid)
        self._reader = threading.Thread(target=self._drain, daemon=True)
        self._reader.start()

    @property
    def status(self) -> int | None:
        return self._child.poll()

    @property
    def last_words(self) -> str:
        if self.status is not None:
            self._reader.join(1)
        lines = _ESCAPES.sub("", self.output.decode(errors="replace")).splitlines()
        text = "\n".join(dict.fromkeys(filter(None, map(str.strip, lines))))[-_SHOWN_CHARACTERS:]
        return f"\nIts output ends:\n{text}" if text else ""

    def write(self, text: str) -> None:
        """On a thread, since a host that has hung reads nothing. The wait that follows says so."""

        def write_all(descriptor: int) -> None:
            with suppress(OSError), open(descriptor, "wb") as stream:
                stream.write(text.encode(errors="replace"))

        writer = threading.Thread(target=write_all, args=(os.dup(self._input),), daemon=True)
        writer.start()
        writer.join(1)

    def end_input(self) -> None:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self._input, inheritable=False)

    def signal(self, number: int) -> None:
        self._child.send_signal(number)

    def note_children(self) -> None:
        """Hosts start commands in sessions of their own, which can be traced only while their parents live."""
        if self.status is None:
            self._family.update(descendants(self._child.pid))

    def stop(self) -> None:
        self.note_children()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        for pid in self._family:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, signal.SIGKILL)
        self._guard.dismiss()
        self._child.wait()
        os.close(self._input)

    def _drain(self) -> None:
        with suppress(OSError):  # How a terminal says that the other end has gone.
            while content := os.read(self._output, 2**16):
                self.output = (self.output + content)[-_KEPT_BYTES:]
                self._on_output(content)
        os.close(self._output)
