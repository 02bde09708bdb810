"""What a role writes to serve its Python subjects."""

import importlib
import os
import sys
import traceback
from typing import Any, Protocol

Json = dict[str, Any]


class Refusal(Exception):
    """An error that crosses the driver protocol, in either direction."""

    def __init__(self, code: str, message: str = "") -> None:
        super().__init__(message or code)
        self.code, self.message = code, message


class Kit(Protocol):
    def now(self) -> int:
        """Virtual epoch milliseconds."""

    def call(self, method: str, params: Json, timeout: float | None = None) -> Any:
        """Call a port and wait. Raises Refusal for an error, and TimeoutError after `timeout` virtual seconds."""


class Binding(Protocol):
    """Made once, with the kit and the target's arguments. The process then forks for the handshake and each case."""

    def capabilities(self) -> list[str]: ...

    def handle(self, method: str, params: Json) -> Any:
        """Serve one event, `start` first. While it blocks, further events come on other threads."""


def find(name: str) -> Any:
    """The object that MODULE:NAME or FILE.py:NAME names. The working folder is searched too."""
    module, _, attribute = name.rpartition(":")
    if not module or not attribute:
        raise Refusal("no_such_subject", f"{name!r} is not of the form MODULE:NAME")
    if module.endswith(".py"):
        if not os.path.isfile(module):
            raise Refusal("no_such_subject", f"no such file: {module}")
        folder, file = os.path.split(os.path.abspath(module))
        module = file.removesuffix(".py")
        sys.path.insert(0, folder)
    elif not module.startswith("mse_conform."):
        sys.path.insert(0, os.getcwd())
    try:
        found = importlib.import_module(module)
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise Refusal("no_such_subject", f"no module named {module!r}") from None
        raise Refusal("load_failed", f"importing {module} raised {describe(error)}") from None
    for part in attribute.split("."):
        if not hasattr(found, part):
            raise Refusal("no_such_subject", f"{module} has no {attribute!r}")
        found = getattr(found, part)
    return found


def describe(error: BaseException) -> str:
    """The exception and the subject's last line before it, on one line."""
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg} ({error.filename}:{error.lineno})"
    places = [
        (frame.f_globals.get("__name__", "").partition(".")[0], f" ({frame.f_code.co_filename}:{line})")
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith("<")
    ]
    own = [row for row in places if row[0] != "mse_conform" and row[0] not in sys.stdlib_module_names]
    place = (own or places)[-1][1] if places else ""
    return f"{type(error).__name__}: {str(error)[:500]}{place}"
