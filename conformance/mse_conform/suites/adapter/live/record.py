"""`record`: the user's own host, home, model and core, with the observer looking on."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from mse_conform.runner.trouble import Trouble
from mse_conform.suites.adapter.live.host import find_host
from mse_conform.suites.adapter.live.observer import Observer
from mse_conform.suites.adapter.traces import file as trace_file


def record(command: Sequence[str], trace: Path, plugin: str | None, *, force: bool = False) -> int:
    """Returns the host's exit status."""
    dsh = next((place for place, word in enumerate(command) if Path(word).stem == "dsh"), None)
    words = [find_host("hermes" if dsh is None else "dsh", command[0]), *command[1:]]
    with trace_file.create(trace, force=force) as stream, tempfile.TemporaryDirectory(prefix="mse-record-") as folder:
        observer, environment = Observer(Path(folder) / "observer", trace, plugin=plugin), dict(os.environ)
        if dsh is None:
            paths = (str(observer.folder), environment.get("PYTHONPATH"))
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        else:  # DSH takes a profile's name only as its first word, and its own options only before the app's.
            place = dsh + 1 + any(not word.startswith("-") for word in words[dsh + 1 : dsh + 2])
            words[place:place] = ["--patch", str(observer.dsh_patch())]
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
