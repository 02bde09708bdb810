"""Parsed spec files, kept beside their source as Python keeps bytecode.

Importing PyYAML costs a one-shot core more than its whole job. A compiled file holds the exact bytes that it
was made from and is used only while the source equals them, so it cannot go stale.
"""

import marshal
import os
from contextlib import suppress
from typing import Any

from mse_ref.spec.errors import InputError


def read_yaml(file: str) -> Any:
    try:
        with open(file, "rb") as stream:
            source = stream.read()
    except OSError as error:
        raise InputError(file, None, error.strerror or "cannot be read") from None
    folder, name = os.path.split(file)
    compiled = os.path.join(folder, "__pycache__", f"{name}.{marshal.version}.marshal")
    try:
        with open(compiled, "rb") as stream:
            made_from, value = marshal.loads(stream.read())
        if made_from == source:
            return value
    except (OSError, EOFError, ValueError, TypeError):
        pass
    from mse_ref.spec.strict_yaml import parse

    value = parse(source, file).value
    _keep(compiled, marshal.dumps((source, value)))
    return value


def _keep(compiled: str, content: bytes) -> None:
    staging = f"{compiled}.{os.urandom(6).hex()}"
    with suppress(OSError):  # A read-only install works too, only slower.
        os.makedirs(os.path.dirname(compiled), exist_ok=True)
        with open(staging, "wb") as stream:
            stream.write(content)
        os.replace(staging, compiled)
