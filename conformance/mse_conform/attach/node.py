"""The command that runs a driver script in Node."""

import shutil
import sys
from pathlib import Path

from mse_conform.runner.trouble import Trouble


def node_command(script: Path, *arguments: str) -> list[str]:
    """`script` calls `serve` of child/node/conversation.mjs."""
    if (node := shutil.which("node")) is None:
        raise Trouble("a JavaScript subject needs Node 20.6 or later, and `node` is not on PATH")
    return [sys.executable, "-P", "-m", "mse_conform.child.node", node, str(script), *arguments]


def module_arguments(name: str) -> list[str]:
    """FILE[:EXPORT] as one or two arguments."""
    file, _, export = (name, "", "") if ":" not in name or Path(name).is_file() else name.rpartition(":")
    if not Path(file).is_file():
        raise Trouble(f"no such file: {file}")
    return [str(Path(file).resolve()), *([export] if export else [])]
