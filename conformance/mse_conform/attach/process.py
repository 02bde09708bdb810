"""A child process that is spoken to in lines, under a real-time watchdog."""

import os
import select
import signal
import site
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from mse_conform import hosts
from mse_conform.attach.guard import Guard
from mse_conform.child.descendants import descendants
from mse_conform.runner.trouble import Hung, Trouble
from mse_ref.spec import load

MAX_LINE_BYTES: int = load("driver").limits["frame_bytes_max"]
_KEPT_STDERR_BYTES = 1500
_PASSED_ON = """
    PATH LANG LC_ALL LC_CTYPE TZ TMPDIR MSE_SPEC_DIR LD_LIBRARY_PATH DYLD_LIBRARY_PATH DYLD_FALLBACK_LIBRARY_PATH
    PYTHONPATH PYTHONHOME PYTHONNOUSERSITE PYTHONUTF8 VIRTUAL_ENV CONDA_PREFIX NODE_PATH PERL5LIB RUBYLIB GEM_HOME
    GEM_PATH JAVA_HOME CLASSPATH GOROOT DOTNET_ROOT RUSTUP_HOME PYENV_ROOT PYENV_VERSION RBENV_ROOT RBENV_VERSION
    NVM_DIR VOLTA_HOME ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR
""".split()  # noqa: SIM905


def scratch_environment(home: Path, extra: Mapping[str, str]) -> dict[str, str]:
    """What an interpreter needs to start, and nothing that holds a key or points at real data."""
    return {
        **{name: os.environ[name] for name in _PASSED_ON if name in os.environ},
        **{name: str(home) for name in ("HOME", *(profile.home_variable for profile in hosts.profiles())) if name},
        "PYTHONUSERBASE": site.getuserbase(),  # What `pip install --user` put there is otherwise found through HOME.
        "PYTHONDONTWRITEBYTECODE": "1",
        **extra,
    }


class Process:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str], cwd: Path | None = None) -> None:
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, cwd=cwd, start_new_session=True
            )
        except OSError as error:
            raise Trouble(f"cannot start {command[0]}: {error.strerror}") from None
        self._guard = Guard.of_group(self._child.pid)
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._streams = (self._child.stdin, self._child.stdout, self._child.stderr)
        self._stdin, self._stdout, self._stderr = (stream.fileno() for stream in self._streams)
        os.set_blocking(self._stdin, False)
        self._poll = select.poll()
        self._poll.register(self._stdout, select.POLLIN)
        self._poll.register(self._stderr, select.POLLIN)
        self._unread, self._unsent, self._log = bytearray(), b"", b""

    def write(self, content: bytes) -> None:
        """Send what fits now; the rest goes while reading, so a subject that never reads cannot block the kit."""
        self._unsent += content
        try:
            self._unsent = self._unsent[os.write(self._stdin, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # The read that follows says why.
            self._unsent = b""

    def read_line(self, deadline: float) -> bytes:
        searched = 0
        while (end := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            if searched > MAX_LINE_BYTES:
                raise Trouble(f"the subject wrote a line of over {MAX_LINE_BYTES // 2**20} MiB{self._partial_line()}")
            if self._ended(deadline):
                raise Trouble(f"the subject {self._fate()}{self._partial_line()}{self._last_words()}")
        line = bytes(self._unread[:end])
        del self._unread[: end + 1]
        return line

    def converse(self, request: bytes, deadline: float) -> tuple[bytes, int, str]:
        """Send the whole input and read to the end. Gives the output, the exit status, and the latter in words."""
        self.write(request)
        while True:
            if not self._unsent:
                self._streams[0].close()
            if self._ended(deadline):
                break
            if len(self._unread) > MAX_LINE_BYTES:
                raise Trouble(f"the subject wrote over {MAX_LINE_BYTES // 2**20} MiB{self._partial_line()}")
        fate = self._fate()
        if self._child.returncode is None:
            raise Hung(f"the subject {fate} and did not exit")
        return bytes(self._unread), self._child.returncode, f"{fate}{self._last_words()}"

    def stop(self) -> None:
        """End the process and everything that it started."""
        family = descendants(self._child.pid) if self._child.returncode is None else []
        for pid in (-self._child.pid, *family):
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, signal.SIGKILL)
        self._guard.dismiss()
        self._child.wait()
        for stream in self._streams:
            stream.close()

    def _ended(self, deadline: float) -> bool:
        """Take in what is ready, and say whether the output has ended."""
        left = deadline - time.monotonic()
        if left <= 0:
            raise Hung(f"the subject hung{self._partial_line()}{self._last_words()}")
        if sending := bool(self._unsent):
            self._poll.register(self._stdin, select.POLLOUT)
        ready = [descriptor for descriptor, _ in self._poll.poll(min(left, 0.5) * 1000)]
        if sending:
            self._poll.unregister(self._stdin)
            self.write(b"")
        if self._stderr in ready:
            self._drain()
        if self._stdout in ready and (content := os.read(self._stdout, 2**16)):
            self._unread += content
            return False
        return self._stdout in ready or (not ready and self._child.poll() is not None)

    def _drain(self) -> None:
        if content := os.read(self._stderr, 2**16):
            self._log = (self._log + content)[-_KEPT_STDERR_BYTES:]
        else:
            self._poll.unregister(self._stderr)

    def _fate(self) -> str:
        try:
            status = self._child.wait(2)
        except subprocess.TimeoutExpired:
            return "closed its standard output"
        if any(descriptor == self._stderr for descriptor, _ in self._poll.poll(0)):
            self._drain()
        if status < 0:
            return f"crashed with signal {-status} ({signal.strsignal(-status)})"
        return f"exited with status {status}"

    def _partial_line(self) -> str:
        start = self._unread[:120].decode(errors="replace")
        return f"; its output stops without a newline after {start!r}" if start else ""

    def _last_words(self) -> str:
        text = self._log.decode(errors="replace").strip()
        return f"\nIts standard error ends:\n{text}" if text else ""
