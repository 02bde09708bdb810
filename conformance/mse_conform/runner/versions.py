"""Which kit and which specs a report came from."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path

from mse_conform.runner.suite import Suite


def versions(suite: Suite) -> dict[str, str]:
    return {"kit": metadata.version("mse-conform"), "spec": _digest(suite.spec.folder)}


@cache
def _digest(folder: str) -> str:
    files = sorted(file for file in Path(folder).rglob("*") if file.suffix in (".yaml", ".json"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
