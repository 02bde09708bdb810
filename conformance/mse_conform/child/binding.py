"""What a role writes to serve its Python subjects."""

import errno
import importlib
import os
import site
import sys
import traceback
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Protocol

Json = dict[str, Any]
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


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
        add_libraries(own_libraries(Path(folder)))
    elif not module.startswith("mse_conform."):
        sys.path.insert(0, os.getcwd())
        add_libraries(own_libraries(Path.cwd()))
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


def up_to_the_root(folder: Path) -> list[Path]:
    """The folder, and those above it that belong to its repository or package. The user's home is neither."""
    above = [each for each in (folder, *folder.parents[:-1]) if each == folder or not Path.home().is_relative_to(each)]
    for marks in ([".git"], ["pyproject.toml", "package.json"]):
        for depth, each in enumerate(above, 1):
            if any((each / mark).exists() for mark in marks):
                return above[:depth]
    return [folder]


def own_libraries(folder: Path) -> list[str]:
    """Those of the nearest virtual environment in the subject's repository."""
    for each in up_to_the_root(folder):
        if found := sorted(path for name in (".venv", "venv") for path in each.glob(f"{name}/lib/*/site-packages")):
            return [str(path) for path in found if str(path) not in sys.path]
    return []


def add_libraries(folders: list[str]) -> None:
    """After the kit's own, and with what their .pth files add."""
    for folder in folders:
        site.addsitedir(folder)


def require_role(subject: Any, methods: Collection[str], role: str) -> None:
    """A class or object that has methods, and none of the role's, was made for something else."""
    public = (name for name in dir(subject) if not name.startswith("_"))
    has_methods = any(callable(getattr(subject, name, None)) for name in public)
    if has_methods and not any(hasattr(subject, name) for name in methods):
        message = f"the subject has none of the methods of the role {role} ({', '.join(methods)}); name its own role"
        raise Refusal("cannot_judge", message)


def refuse_for_the_machine(error: BaseException) -> None:
    """A library, a program or room that is missing here is no fault of the subject's. A module of its own is."""
    for cause in causes(error):
        if isinstance(cause, Refusal) and cause.code not in ("load_failed", "exception"):
            return
        if isinstance(cause, ModuleNotFoundError) and cause.name and not _is_the_subjects(cause.name):
            raise Refusal("cannot_judge", lacking(cause.name)) from None
        if isinstance(cause, OSError) and cause.errno in _NO_ROOM:
            raise Refusal(
                "cannot_judge", "the temporary folder is full; make room, or point TMPDIR at another"
            ) from None
        if program := _missing_program(cause):
            raise Refusal("cannot_judge", f"the subject starts {program!r}, which is not on PATH; install it") from None


def lacking(module: str) -> str:
    return (
        f"the subject needs the module {module!r}, which this environment lacks; "
        "install it beside the kit, or in a .venv in the subject's folder"
    )


def causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__context__


def _missing_program(error: BaseException) -> str | None:
    functions = [frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, FileNotFoundError) and functions[-1:] == ["_execute_child"]:
        return None if os.sep in str(error.filename) else str(error.filename)
    return None


def _is_the_subjects(module: str) -> bool:
    package = sys.modules.get(module.partition(".")[0])
    return package is not None and "site-packages" not in str(getattr(package, "__path__", ""))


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
