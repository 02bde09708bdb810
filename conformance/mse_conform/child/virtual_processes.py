"""Child processes under virtual time. A stand-in runs as a task on real pipes; any other child runs for real."""

import _pyio  # type: ignore[import-not-found]
import io
import itertools
import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from signal import SIGCHLD
from types import SimpleNamespace
from typing import Any

from mse_conform.child.real_children import RealChildren
from mse_conform.child.virtual_io import Pipe, Waits
from mse_conform.child.virtual_threads import Lock

Program = Callable[[int, int], int]
"""Takes its input and output descriptors, and returns its exit status."""
real_waitpid, _real_kill = os.waitpid, os.kill
_real_waitid: Any = getattr(os, "waitid", None)  # macOS has it only from Python 3.13.
_FIRST_STAND_IN = 2**22 + 1  # Above any real process id.


class Processes:
    def __init__(self, waits: Waits) -> None:
        self.waits = waits
        self.stand_in: Callable[[list[str]], Program | None] = lambda command: None
        self.before_real_child: Callable[[], None] = lambda: None
        self.real = RealChildren(self.has_ended)
        self._statuses: dict[int, int | None] = {}
        self._descriptors: dict[int, list[int]] = {}
        self._ids = itertools.count(_FIRST_STAND_IN)

    def start(self, program: Program, descriptors: list[int]) -> int:
        pid = next(self._ids)
        self._statuses[pid], self._descriptors[pid] = None, descriptors
        self.waits.scheduler.spawn(lambda: self._run(pid, program))
        return pid

    def _run(self, pid: int, program: Program) -> None:
        status = 1
        with suppress(OSError):  # Its reader has gone.
            status = program(*self._descriptors[pid][:2])
        self.end(pid, status << 8)
        for descriptor in self._descriptors.pop(pid):
            os.close(descriptor)

    def end(self, pid: int, status: int) -> None:
        if self._statuses[pid] is None:
            self._statuses[pid] = status
            # The task may be waiting still, so its numbers stay taken while its pipes are closed.
            nothing = os.open(os.devnull, os.O_RDWR)
            for descriptor in self._descriptors[pid]:
                os.dup2(nothing, descriptor, inheritable=False)
            os.close(nothing)

    def has_ended(self, pid: int) -> bool:
        if pid in self._statuses:
            return self._statuses[pid] is not None
        try:
            return _real_waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None
        except ChildProcessError:
            return True

    def waitpid(self, pid: int, options: int) -> tuple[int, int]:
        if pid > 0 and not options & os.WNOHANG:
            self.waits.until(lambda: self.has_ended(pid))
        if pid not in self._statuses:
            return real_waitpid(pid, options)
        status = self._statuses[pid]
        return (0, 0) if status is None else (pid, status)

    def waitid(self, kind: int, pid: int, options: int) -> Any:
        if kind == os.P_PID and not options & os.WNOHANG:
            self.waits.until(lambda: self.has_ended(pid))
        if pid not in self._statuses:
            return _real_waitid(kind, pid, options)
        if (status := self._statuses[pid]) is None:
            return None
        code = os.waitstatus_to_exitcode(status)
        return os.waitid_result((pid, os.getuid(), SIGCHLD, abs(code), os.CLD_KILLED if code < 0 else os.CLD_EXITED))

    def signalling(self, real: Callable[[int, int], None]) -> Callable[[int, int], None]:
        def send(pid: int, signal: int) -> None:
            if pid not in self._statuses:
                real(pid, signal)
                if signal and pid != os.getpid():
                    self.real.signalled(pid)
            elif signal:
                self.end(pid, int(signal))

        return send


processes: Processes


def install(waits: Waits) -> None:
    global processes
    processes = Processes(waits)
    real = processes.real
    waits.expects_more, waits.on_read, waits.on_write = real.is_any_at_work, real.read, real.wrote
    popen: Any = subprocess.Popen
    real_execute, real_poll, real_wait, real_group = popen._execute_child, popen._internal_poll, popen._wait, os.getpgid
    real_communicate = popen.communicate

    def execute(child: Any, args: Any, *rest: Any) -> None:
        shell, pipes = rest[8], rest[9:15]
        command = (
            [] if shell else [os.fsdecode(word) for word in ([args] if isinstance(args, str | os.PathLike) else args)]
        )
        if -1 in (pipes[0], pipes[3]) or (program := processes.stand_in(command)) is None:
            environment = {**(os.environ if rest[5] is None else rest[5]), real.VARIABLE: str(real.started)}
            processes.before_real_child()
            real_execute(child, args, *rest[:5], environment, *rest[6:])
            real.add(child)
            return
        child.pid = processes.start(program, [os.dup(end) for end in (pipes[0], pipes[3], pipes[5]) if end != -1])
        child._child_created = True
        child._close_pipe_fds(*pipes)

    def poll(child: Any, *arguments: Any, **options: Any) -> Any:
        if child.pid < _FIRST_STAND_IN:
            return real_poll(child, *arguments, **options)
        if child.returncode is None and processes.has_ended(child.pid):
            child._handle_exitstatus(processes.waitpid(child.pid, 0)[1])
        return child.returncode

    def wait(child: Any, timeout: float | None) -> Any:
        if not waits.until(lambda: child.returncode is not None or processes.has_ended(child.pid), timeout):
            raise subprocess.TimeoutExpired(child.args, timeout or 0)
        return real_wait(child, None)

    def communicate(child: Any, *arguments: Any, **options: Any) -> Any:
        with real.awaiting(child.pid):
            return real_communicate(child, *arguments, **options)

    def open_pipe(descriptor: int, mode: str, size: int) -> Any:
        # The buffers written in C have real locks.
        buffered = _pyio.BufferedReader if mode == "rb" else _pyio.BufferedWriter
        return buffered(Pipe(descriptor, mode)) if size else Pipe(descriptor, mode)

    popen._execute_child, popen._internal_poll, popen._wait, popen.communicate = execute, poll, wait, communicate
    vars(_pyio)["Lock"] = Lock
    vars(subprocess)["io"] = SimpleNamespace(**{**vars(io), "open": open_pipe})
    vars(os).update(
        waitpid=processes.waitpid,
        kill=processes.signalling(_real_kill),
        killpg=processes.signalling(os.killpg),
        getpgid=lambda pid: pid if pid >= _FIRST_STAND_IN else real_group(pid),
    )
    vars(os).pop("pidfd_open", None)  # A stand-in has no such descriptor. Without it, asyncio waits by process id.
    if _real_waitid:
        vars(os)["waitid"] = processes.waitid
