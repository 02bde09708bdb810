"""Running a hook. Its time limit counts only the time that it sleeps, so a busy machine cannot change a verdict."""

import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from uuid import uuid4

from mse_conform.attach.guard import Guard
from mse_conform.runner.trouble import Hung

_TICK_SECONDS = 0.02
_OUTPUT_BYTES_MAX = 2**24
_WORKER_SECONDS, _DAEMON_SECONDS = 5.0, 0.3


class Processes:
    """All that hooks have started, also what has left their process groups. Only Linux shows those."""

    def __init__(self, watchdog: float, is_excused: Callable[[], bool]) -> None:
        self.mark = {"MSE_CONFORM_HOOK": uuid4().hex}
        self._watchdog, self._is_excused = watchdog, is_excused
        self._strangers = _everyone()
        self._daemons: set[str] = set()
        self._groups: set[int] = set()
        self._patience = _WORKER_SECONDS

    def run(
        self, command: Sequence[str], environment: Mapping[str, str], cwd: Path, event: bytes, seconds: float
    ) -> tuple[int, str, str] | None:
        """Its status and its two outputs, or None if it had to be killed."""
        with ExitStack() as stack:
            stdin, *outputs = (stack.enter_context(tempfile.TemporaryFile(buffering=0)) for _ in range(3))
            os.pwrite(stdin.fileno(), event, 0)
            streams = {"stdin": stdin, "stdout": outputs[0], "stderr": outputs[1]}
            try:
                hook = subprocess.Popen(
                    command, env={**environment, **self.mark}, cwd=cwd, start_new_session=True, **streams
                )  # type: ignore[call-overload]
            except (OSError, ValueError) as error:
                return 127, "", str(error)
            self._groups.add(hook.pid)
            stack.callback(self._groups.discard, hook.pid)
            stack.callback(Guard.of_group(hook.pid).dismiss)
            waiter = threading.Thread(target=hook.wait, daemon=True)
            waiter.start()

            def has_ended() -> bool:
                waiter.join(_TICK_SECONDS)
                if any(os.fstat(output.fileno()).st_size > _OUTPUT_BYTES_MAX for output in outputs):
                    raise Hung(f"a hook wrote over {_OUTPUT_BYTES_MAX // 2**20} MiB")
                return not waiter.is_alive()

            stack.callback(lambda: _kill(-hook.pid) if waiter.is_alive() else None)
            if not self._wait(has_ended, seconds):
                return None
            stdout, stderr = (os.pread(each.fileno(), os.fstat(each.fileno()).st_size, 0) for each in outputs)
            return hook.returncode, stdout.decode(errors="replace"), stderr.decode(errors="replace")

    def let_workers_finish(self) -> None:
        """A hook may leave its work to a process in the background. One that stays is not waited for again."""

        def are_done() -> bool:
            time.sleep(_TICK_SECONDS)
            return not self._states()

        if self._states() and not self._wait(are_done, self._patience):
            self._daemons.update(self._states())
            self._patience = _DAEMON_SECONDS

    def stop(self) -> None:
        self._daemons.clear()
        for pid in (*(-leader for leader in tuple(self._groups)), *map(int, self._states())):
            _kill(pid)

    def _wait(self, is_done: Callable[[], bool], seconds: float) -> bool:
        asleep = awake = 0.0
        while not is_done():
            if self._is_excused():
                continue
            if set(self._states().values()) & {"R", "D"}:
                awake += _TICK_SECONDS
            else:
                asleep += _TICK_SECONDS
            if awake > self._watchdog:
                raise Hung(f"a hook was still at work after {self._watchdog:.0f} s; --timeout allows more")
            if asleep > seconds:
                return False
        return True

    def _states(self) -> dict[str, str]:
        states, mark = {}, self.mark["MSE_CONFORM_HOOK"].encode()
        for pid in _everyone() - self._strangers - self._daemons:
            with suppress(OSError, IndexError):
                variables = Path("/proc", pid, "environ").read_bytes()
                state = Path("/proc", pid, "stat").read_text(errors="replace").rpartition(")")[2].split()[0]
                if mark in variables:
                    states[pid] = state
                elif variables:  # It has none for a moment while it starts a program.
                    self._strangers.add(pid)
        return states


def _everyone() -> set[str]:
    return set(filter(str.isdecimal, os.listdir("/proc"))) if os.path.isdir("/proc") else set()


def _kill(pid: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.kill(pid, signal.SIGKILL)
