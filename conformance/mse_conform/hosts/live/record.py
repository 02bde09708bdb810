"""`record`: the user's own host, home, model and core, with the observer looking on."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from mse_conform import hosts
from mse_conform.hosts.live.host import find_host
from mse_conform.hosts.live.observer import Observer
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.traces import file as trace_file


def record(command: Sequence[str], trace: Path, plugin: str | None, *, force: bool = False) -> int:
    """Returns the host's exit status."""
    programs = {Path(word).stem for word in command}
    profile = next((each for each in hosts.profiles()[::-1] if each.command in programs - {""}), hosts.profiles()[0])
    if "requests" in profile.hides:
        raise Trouble(f"{profile.title} shows no requests, so it cannot be recorded; judge its hooks with --live")
    words, environment = [find_host(profile, command[0]), *command[1:]], dict(os.environ)
    with trace_file.create(trace, force=force) as stream, tempfile.TemporaryDirectory(prefix="mse-record-") as folder:
        observer = Observer(profile.name, Path(folder) / "observer", trace, plugin=plugin)
        hosts.real_host(profile.name).observe(observer, words, environment)
        status = _run(words, environment)
        trace_file.note(stream, "recording.ended")
    return status


def _run(command: list[str], environment: dict[str, str]) -> int:
    received: list[int] = []
    # The terminal gives the host its own Ctrl-C, which only interrupts a turn.
    before = {number: signal.signal(number, lambda *_: None) for number in (signal.SIGINT, signal.SIGQUIT)}
    for number in (signal.SIGTERM, signal.SIGHUP):
        before[number] = signal.signal(number, lambda number, _: received.append(number))
    try:
        host = subprocess.Popen(command, env=environment, close_fds=False)
        while host.poll() is None:
            if received:
                host.send_signal(received.pop())
            time.sleep(0.05)
        return host.returncode
    except OSError as error:
        raise Trouble(f"cannot start {command[0]}: {error.strerror}") from None
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
