"""The `mse-ref` command. A bridge starts it for every call, so it imports as little as it can."""

import gc
import os
import sys

from mse_ref.base.clock import VirtualClock, system_clock

USAGE = """\
usage: mse-ref [COMMAND]

The reference MSE learning core.

  mse-ref         Read one {"config", "op", "input"} request from stdin and write one JSON reply.
                  Exits 0 when the reply has "ok": true, and 1 when it has an error code.
  mse-ref serve   The same requests and replies as JSON Lines, until stdin ends.
                  A request may carry "now", the time in epoch milliseconds.
  mse-ref env     Print the shell variables that make a Hermes bridge use this core: eval "$(mse-ref env)"
  mse-ref hook    Learn and recall as a hook of Codex or Claude Code. See mse-ref hook --help.

See and change the rules of a state folder. Each command takes --state DIR and --help.

  mse-ref list            Show the rules of every scope.
  mse-ref add TEXT        Store a rule.
  mse-ref edit ID TEXT    Reword a rule.
  mse-ref forget ID       Delete a rule.
  mse-ref why TASK        Say which rules a task would get, and why.
  mse-ref export [FILE]   Write the rules as a file that you can edit.
  mse-ref import FILE     Add or update the rules of such a file.

MSE_NOW_MS freezes the clock, in epoch milliseconds. MSE_SPEC_DIR names another copy of the specs.
"""
_RULE_COMMANDS = ("list", "add", "edit", "forget", "why", "export", "import")


def main() -> int:
    arguments = sys.argv[1:]
    if arguments in (["--help"], ["-h"]):
        sys.stdout.write(USAGE)
        return 0
    if arguments == ["env"]:
        return _print_environment()
    if arguments[:1] == ["hook"]:
        return _run_hook(arguments[1:])
    is_about_rules = bool(arguments) and arguments[0] in _RULE_COMMANDS
    if arguments not in ([], ["serve"]) and not is_about_rules:
        sys.stderr.write(f"mse-ref: unknown arguments {' '.join(arguments)!r}\n\n{USAGE}")
        return 2
    frozen = os.environ.get("MSE_NOW_MS")
    if frozen and not (frozen.isascii() and frozen.isdigit() and len(frozen) < 16):
        sys.stderr.write(f"mse-ref: MSE_NOW_MS must be a time in epoch milliseconds, not {frozen!r}\n")
        return 2
    clock = VirtualClock(int(frozen)) if frozen else system_clock
    if is_about_rules:
        from mse_ref.cli import rules

        return rules.run(arguments, clock)
    if not arguments:
        gc.disable()  # One request makes no garbage worth the time of finding it.
    from mse_ref.cli import transport

    try:
        status = transport.run(sys.stdin.buffer, sys.stdout.buffer, clock, serving=bool(arguments))
    except BrokenPipeError:
        status = 1
    except KeyboardInterrupt:
        status = 130
    # Everything is flushed and durable, and tearing the interpreter down would take a tenth of a one-shot call.
    os._exit(status)


def _run_hook(arguments: list[str]) -> int:
    gc.disable()
    from mse_ref.integrations.hook.command import run

    status = run(arguments)
    if sys.stdout:
        sys.stdout.flush()
    os._exit(status)


def _print_environment() -> int:
    from shlex import quote

    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    print(f"export MSE_NODE_EXECUTABLE={quote(sys.executable)}")
    print(f"export MSE_LEARN_CLI={quote(os.path.join(package, '__main__.py'))}")
    return 0
