"""The language files of the specs. Each table is built from them on first use, once a process."""

from functools import cache
from typing import Any

from mse_ref.spec import load


@cache
def read(name: str) -> Any:
    return load("mse").data(f"language/{name}")


def limit(name: str) -> int:
    return int(load("mse").limits[name])
