"""One protocol's folder of `specs/`, read lazily and once."""

from __future__ import annotations

import json
import os
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from mse_ref.spec.compiled import read_yaml
from mse_ref.spec.errors import InputError
from mse_ref.spec.views import Code, Json, Machine, Requirement, Transition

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
        self._schemas: dict[str, Json] = {}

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

    def operations(self, **wanted: object) -> list[str]:
        """The names of those whose row of operations.yaml has these values."""
        return [op for op, row in self.data("operations")["operations"].items() if wanted.items() <= row.items()]

    def operation(self, op: str) -> Json:
        """Empty when there is none of that name."""
        return dict(self.data("operations")["operations"].get(op, {}))

    def codes_for(self, op: str, field: str) -> list[str]:
        """The codes with which `op` may refuse a field that breaks its schema."""
        table = self.data("operations")
        return list((table["fields"] | self.operation(op).get("refuses", {})).get(field, table["otherwise"]))

    def schema(self, name: str) -> Json:
        """A fact lives once, so a schema names it instead of repeating it. Here each is filled in:

        "x-limits": {"maxLength": "identity_units_max"}    sets those keywords from limits.yaml
        "x-codes": "error"                                 sets `enum` to the codes of that kind
        "x-states": "receipt"                              sets `enum` to that machine's states
        "x-operations": ["request"]                        sets `enum` to the operations with such a `via`
        "x-each-operation": {"type": "object"}             adds such a definition for each that a core is asked for
        "x-hosts": {"type": "string"}                      adds such a property for each profile in specs/hosts
        """
        if name not in self._schemas:
            file = os.path.join(self.folder, "schemas", f"{name}.json")
            try:
                with open(file, "rb") as stream:
                    self._schemas[name] = json.loads(stream.read(), object_hook=self._fill)
            except OSError as error:
                raise InputError(file, None, error.strerror or "cannot be read") from None
            except json.JSONDecodeError as error:
                raise InputError(file, error.lineno, error.msg) from None
            except KeyError as error:
                raise InputError(file, None, f"names the unknown limit or kind of code {error}") from None
        return self._schemas[name]

    @cached_property
    def schemas(self) -> Schemas:
        from mse_ref.spec.schemas import Schemas  # Its validators take longer to import than a one-shot core runs.

        return Schemas(self.schema, lambda: self.names("schemas", ".json"))

    def _fill(self, node: Json) -> Json:
        for keyword, limit in node.get("x-limits", {}).items():
            node[keyword] = self.limits[limit]
        if "x-codes" in node:
            node["enum"] = list(self.data("codes")["codes"][node["x-codes"]])
        if "x-states" in node:
            node["enum"] = list(self.machine(node["x-states"]).states)
        if "x-operations" in node:
            node["enum"] = [op for via in node["x-operations"] for op in self.operations(via=via)]
        if "x-each-operation" in node:
            asked = self.operations(via="request") + self.operations(via="library")
            node["$defs"] = dict.fromkeys(asked, node["x-each-operation"]) | node["$defs"]
        if "x-hosts" in node:
            node["properties"] |= dict.fromkeys(self.names("../hosts"), node["x-hosts"])
        return node
