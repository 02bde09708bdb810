"""One protocol's folder of `specs/`, read lazily and once."""

from __future__ import annotations

import os
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from mse_ref.spec.compiled import read_yaml
from mse_ref.spec.errors import InputError
from mse_ref.spec.views import Code, Machine, Requirement, Transition

if TYPE_CHECKING:
    from mse_ref.spec.schemas import Schemas


@cache
def bundled_root() -> str:
    """The specs that came with this package: inside it once installed, beside it in a checkout."""
    package = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
    installed = os.path.join(package, "_specs")
    return installed if os.path.isdir(installed) else os.path.join(os.path.dirname(package), "specs")


def spec_root() -> str:
    return os.environ.get("MSE_SPEC_DIR") or bundled_root()


def load(protocol: str, root: str | None = None) -> Spec:
    return _load(protocol, root or spec_root())


@cache
def _load(protocol: str, root: str) -> Spec:
    return Spec(protocol, root)


class Spec:
    def __init__(self, protocol: str, root: str) -> None:
        self.protocol, self.root = protocol, root
        self.folder = os.path.join(root, protocol)
        if not os.path.isdir(self.folder):
            raise InputError(self.folder, None, "no such spec folder; MSE_SPEC_DIR must name a copy of specs/")
        self._data: dict[str, Any] = {}
        self._machines: dict[str, Machine] = {}

    def data(self, name: str) -> Any:
        """The content of `NAME.yaml`. It is shared between callers: do not change it."""
        if name not in self._data:
            self._data[name] = read_yaml(os.path.join(self.folder, f"{name}.yaml"))
        return self._data[name]

    def names(self, subfolder: str, suffix: str = ".yaml") -> list[str]:
        folder = os.path.join(self.folder, subfolder)
        files = os.listdir(folder) if os.path.isdir(folder) else []
        return sorted(file.removesuffix(suffix) for file in files if file.endswith(suffix))

    @cached_property
    def limits(self) -> dict[str, Any]:
        return {name: entry["value"] for name, entry in self.data("limits")["limits"].items()}

    @cached_property
    def codes(self) -> dict[str, dict[str, Code]]:
        """Codes by kind (`error`, `reason`, ...), then by name."""
        return {
            kind: {name: Code(name, kind, row["meaning"], row.get("transient", False)) for name, row in rows.items()}
            for kind, rows in self.data("codes")["codes"].items()
        }

    @cached_property
    def requirements(self) -> dict[str, Requirement]:
        return {
            row["id"]: Requirement(**{**row, "role": role, "needs": tuple(row.get("needs", ()))})
            for role in self.names("requirements")
            for row in self.data(f"requirements/{role}")["requirements"]
        }

    def machine(self, name: str) -> Machine:
        if name not in self._machines:
            table = self.data(f"machines/{name}")
            transitions = tuple(
                Transition(source, row["event"], row["to"], row.get("guard"))
                for row in table["transitions"]
                for source in (row["from"] if isinstance(row["from"], list) else [row["from"]])
            )
            final = frozenset(table.get("final", ()))
            self._machines[name] = Machine(name, table["about"], table["initial"], table["states"], final, transitions)
        return self._machines[name]

    @cached_property
    def schemas(self) -> Schemas:
        from mse_ref.spec.schemas import Schemas

        return Schemas(self)
