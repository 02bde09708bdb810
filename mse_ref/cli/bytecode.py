"""The bytecode of the modules that one-shot calls have needed, kept in one file.

Finding and opening fifty small files takes a tenth of a call. A module comes from here only while its source has the
size and time that it had when it was kept. Any other is imported as usual.
"""

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
else:
    ModuleSpec = type(__spec__)  # Importing it by name would load importlib and warnings.

_FILE = os.path.join(os.path.dirname(__file__), "__pycache__", f"modules.{sys.hexversion:x}.marshal")
_MADE_FOR = __file__, sys.implementation.name, sys.flags.optimize


class KeptModules:
    """A finder and loader, for `sys.meta_path`."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[str, tuple[int, int] | None, bytes]] = {}
        self._missed: list[str] = []
        try:
            with open(_FILE, "rb") as stream:
                made_for, kept = marshal.loads(stream.read())
        except (OSError, EOFError, ValueError, TypeError):
            return
        if made_for == _MADE_FOR:
            self._kept = kept

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("mse_ref."):
            return None
        source, stamp, _ = self._kept.get(name, ("", None, b""))
        if stamp is None or stamp != _stamp(source):
            self._missed.append(name)
            return None
        spec = ModuleSpec(name, self, origin=source)  # type: ignore[arg-type]
        folder, file = os.path.split(source)
        spec.submodule_search_locations = [folder] if file == "__init__.py" else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """None asks for an ordinary module."""

    def exec_module(self, module: "ModuleType") -> None:
        module.__file__, _, code = self._kept[module.__name__]
        exec(marshal.loads(code), vars(module))

    def keep_missed(self) -> None:
        if not self._missed or not os.access(os.path.dirname(__file__), os.W_OK):
            return
        from mse_ref.spec.compiled import keep

        for name in sys.modules.keys() & self._missed:
            loader = sys.modules[name].__loader__
            source = loader.get_filename(name)  # type: ignore[union-attr]
            # The stamp is taken first, so that an edit in between shows as a mismatch.
            self._kept[name] = source, _stamp(source), marshal.dumps(loader.get_code(name))  # type: ignore[union-attr]
        keep(_FILE, marshal.dumps((_MADE_FOR, self._kept)))


def _stamp(source: str) -> tuple[int, int] | None:
    try:
        facts = os.stat(source)
    except OSError:
        return None
    return facts.st_size, facts.st_mtime_ns
