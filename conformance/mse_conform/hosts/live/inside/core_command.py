"""Telling the start of a core from the other children of a host."""

import os
import re
import shlex
from collections.abc import Iterator
from typing import Any

CORES = ("cli.mjs", "mse-ref", "mse_ref")
_RUNNER = re.compile(r"(python[0-9.]*|node(js)?|bun|deno|uvx?|exec|env)")
_ASKS_NO_CORE = ("env", "--help", "--version")


def core_command(args: Any, options: dict[str, Any]) -> list[str] | None:
    """From what was given to Popen: the words that run the same command, if it starts a core."""
    if options.get("stdin") is None or options.get("executable") or isinstance(args, Iterator):
        return None
    given = [os.fsdecode(word) for word in ([args] if isinstance(args, str | bytes | os.PathLike) else args)]
    if not options.get("shell"):
        return given if _is_core(given) else None
    try:
        is_plain = len(given) == 1 and not re.search(r"[<|;&]|(?<!2)>", given[0])
        return ["/bin/sh", "-c", *given] if is_plain and _is_core(shlex.split(given[0])) else None
    except ValueError:
        return None


def _is_core(words: list[str]) -> bool:
    """The program or its script is a core, and not merely a file that some other program is given."""
    for word in words[:5]:
        name = os.path.basename(word)
        if name in CORES or word == os.environ.get("MSE_LEARN_CLI"):
            return words[-1] not in _ASKS_NO_CORE
        if not (_RUNNER.fullmatch(name) or word in ("run", os.environ.get("MSE_NODE_EXECUTABLE")) or word[:1] == "-"):
            break
    return False
