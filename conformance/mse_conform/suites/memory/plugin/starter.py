"""The files that `init` writes for a memory plugin."""

import os
from contextlib import closing
from pathlib import Path

import yaml

from mse_conform.attach.target import Target
from mse_conform.suites.memory.plugin.subject import InHermes
from mse_conform.suites.memory.plugin.suite import SUITE

_DESCRIPTION = "memory-plugin.yaml"


def drafted_files(plugin: str, host: str | None, folder: Path) -> dict[str, bytes]:
    """It runs the plugin, to see its tools and whether it learns without them."""
    with closing(InHermes(SUITE, Target("hermes", (plugin,), host=host))) as subject:
        description = subject.draft()
    named = {key: name for key, name in {"hermes": plugin, "host": host}.items() if name}
    moved = {key: os.path.relpath(name, folder) for key, name in named.items() if os.path.exists(name)}
    absolute = {key: name for key, name in named.items() if os.path.isabs(name)}
    settings = {"role": SUITE.role, **named, **moved, **absolute, "sample": _DESCRIPTION}
    return {"mse-conform.yaml": yaml.safe_dump(settings, sort_keys=False).encode(), _DESCRIPTION: description.encode()}
