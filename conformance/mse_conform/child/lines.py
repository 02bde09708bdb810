"""Which of the subject's own statements run. See attach/lines.py for the files that tell it.

A trace function would slow down every call in every thread. So each statement is compiled, once for all the forks,
behind a store of one byte into a file that they all map.
"""

import ast
import builtins
import ctypes
import marshal
import mmap
import os
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from types import CodeType

from mse_conform.child.places import PACKAGE_FOLDERS

FOLLOW_LINES = "MSE_CONFORM_FOLLOW_LINES"
"""The folder for the marks, and then those in which the subject's code lies, one a line."""
NOT_RUN, RUN = b"-+"
_KITS = ("mse_conform", "mse_ref")
_LIBRARIES = (*PACKAGE_FOLDERS, os.path.dirname(os.__file__) + "/")
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
_map = ctypes.CDLL(None).mmap
_map.argtypes = (ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_int64)
_map.restype = ctypes.c_ssize_t


def follow() -> None:
    folder, *roots = os.environ.pop(FOLLOW_LINES, "").split("\n")
    plain = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        path = os.fsdecode(loader.path)
        is_borrowed = str(loader.name).partition(".")[0] in _KITS or any(part in path for part in _LIBRARIES)
        is_plain = type(loader) is SourceFileLoader  # A subclass may compile in its own way.
        if is_plain and path.startswith(tuple(roots)) and not is_borrowed:
            with suppress(SyntaxError, ValueError, RecursionError, OSError):  # Then it is loaded as ever, unfollowed.
                return _marking(path, folder)
        return plain(loader, name)

    if roots:
        SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]


def _marking(path: str, folder: str) -> CodeType:
    with open(path, "rb") as file:
        source = file.read()
    key = source_hash(os.fsencode(path) + source).hex()
    name, stem = f"__ran_{key}__", f"{folder}/{key}"
    if not os.path.exists(f"{stem}.code"):
        tree = ast.parse(source, path)
        lines = set(_insert_marks(tree, name))
        compiled = marshal.dumps(compile(tree, path, "exec", dont_inherit=True))
        marks = bytes(NOT_RUN if line in lines else ord(" ") for line in range(1, max(lines, default=0) + 1))
        _write(f"{stem}.ran", marks + b"\n" + os.fsencode(path))
        _write(f"{stem}.code", compiled)
    setattr(builtins, name, _shared(f"{stem}.ran"))
    with open(f"{stem}.code", "rb") as file:
        code: CodeType = marshal.loads(file.read())
    return code


def _shared(path: str) -> memoryview:
    """Python's own mmap would keep a descriptor for each file, which the subject may need."""
    with open(path, "r+b") as file:
        size = file.seek(0, os.SEEK_END)
        address = _map(None, size, mmap.PROT_READ | mmap.PROT_WRITE, mmap.MAP_SHARED, file.fileno(), 0)
    if address == -1:
        raise OSError(f"cannot map {path}")
    return memoryview((ctypes.c_ubyte * size).from_address(address)).cast("B")


def _write(path: str, content: bytes) -> None:
    with open(draft := f"{path}.{os.getpid()}", "wb") as file:
        file.write(content)
    os.replace(draft, path)


def _insert_marks(node: ast.AST, name: str, in_class: bool = False) -> Iterator[int]:
    """Yields their lines. A class's body gets none, since its metaclass would see the name being looked up."""
    if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
        in_class = isinstance(node, ast.ClassDef)
    for block in (getattr(node, field) for field in _BLOCKS if hasattr(node, field)):
        inner, block[:] = block[:], []
        for each in inner:
            if _does_something(each) and not in_class:
                mark = ast.parse(f"{name}[{each.lineno - 1}] = {RUN}").body[0]
                block.append(ast.increment_lineno(mark, each.lineno - 1))
                yield each.lineno
            block.append(each)
            yield from _insert_marks(each, name, in_class)


def _does_something(node: ast.AST) -> bool:
    """A docstring and an import from the future must stay first."""
    match node:
        case ast.Expr(ast.Constant()) | ast.ImportFrom("__future__") | ast.Global() | ast.Nonlocal():
            return False
    return isinstance(node, ast.stmt)
