"""The command line of `mse-ref hook`. Its exit status is never 2, with which a hook blocks the user's prompt."""

import json
import os
import sys

from mse_ref.integrations.hook import events
from mse_ref.integrations.hook.hosts import HOSTS
from mse_ref.spec import InputError

USAGE = """\
usage: mse-ref hook codex|claude-code [--state DIR] [--install | --uninstall]

Learn the user's rules in Codex or Claude Code, and recall them. It reads one event from stdin.

  --install      Add the hook to the host's settings.
  --uninstall    Take it out again.
  --state DIR    Where the rules are kept. Default: mse-ref in the host's own folder.
"""


def run(arguments: list[str]) -> int:
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--state=") else [word])]
    state = None
    if "--state" in words[:-1]:
        place = words.index("--state")
        state = os.path.abspath(os.path.expanduser(words.pop(place + 1)))
        del words[place]
    match words:
        case [name] if name in HOSTS and not os.isatty(0):
            return _answer(name, state)
        case [name, "--install" | "--uninstall" as action] if name in HOSTS:
            return _change_settings(name, action, state)
        case [*_, "--help" | "-h"]:
            sys.stdout.write(USAGE)
            return 0
    sys.stderr.write(USAGE)
    return 1


def _answer(name: str, state: str | None) -> int:
    host = HOSTS[name]
    try:
        event = json.loads(sys.stdin.buffer.read())
        if answer := events.answer(host, state or host.state_folder, event):
            os.write(1, json.dumps(answer).encode() + b"\n")
    except Exception as error:  # The user's turn matters more than any rule.
        print(f"mse-ref: the event was skipped: {error!r:.300}", file=sys.stderr, flush=True)
    return 0


def _change_settings(name: str, action: str, state: str | None) -> int:
    from mse_ref.integrations.hook.install import install, uninstall

    try:
        print(*install(name, state) if action == "--install" else uninstall(name), sep="\n")
    except (InputError, OSError) as error:
        print(f"mse-ref: {error}", file=sys.stderr)
        return 1
    return 0
