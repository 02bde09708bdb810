"""The facts of a protocol's specs, and the smallest changes to each."""

import copy
import json
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from mse_conform.runner.coverage import code_mark, transition_mark
from mse_ref.spec import Spec


class Change(NamedTuple):
    about: str
    file: str
    """The spec file, named as `Spec.data` names it."""
    content: Any


@dataclass(frozen=True)
class Fact:
    name: str
    """`limit/NAME`, `transition/MACHINE/FROM/EVENT/TO` or `code/KIND/NAME`."""
    clue: str
    """A coverage mark, or a part of a case's name, that points to the cases likeliest to depend on the fact."""
    changes: tuple[Change, ...]
    unobservable: str | None


def facts_of(spec: Spec) -> list[Fact]:
    return [*_limits(spec), *_transitions(spec), *_codes(spec)]


def changed_copy(spec: Spec, change: Change, folder: Path) -> Path:
    """A copy of all the specs under `folder`, with the one change."""
    root = Path(shutil.copytree(spec.root, folder / "specs"))
    (root / spec.protocol / f"{change.file}.yaml").write_text(json.dumps(change.content), encoding="utf-8")
    return root


def _limits(spec: Spec) -> Iterator[Fact]:
    for name, row in spec.data("limits")["limits"].items():
        changes = []
        for value in _neighbours(row["value"]):
            content = copy.deepcopy(spec.data("limits"))
            content["limits"][name]["value"] = value
            changes.append(Change(f"{row['value']} to {value}", "limits", content))
        yield Fact(f"limit/{name}", name, tuple(changes), row.get("unobservable"))


def _neighbours(value: float) -> list[float]:
    """One up and one down in the last digit that is written."""
    if isinstance(value, int):
        return [value + 1, value - 1]
    exact = Decimal(repr(value))
    unit = Decimal(1).scaleb(int(exact.as_tuple().exponent))
    return [float(exact + unit), float(exact - unit)]


def _transitions(spec: Spec) -> Iterator[Fact]:
    for machine in spec.names("machines"):
        file = f"machines/{machine}"
        rows = [
            {**row, "from": source}
            for row in spec.data(file)["transitions"]
            for source in (row["from"] if isinstance(row["from"], list) else [row["from"]])
        ]
        for row in rows:
            path = (row["from"], row["event"], row["to"])
            twins = sum((other["from"], other["event"], other["to"]) == path for other in rows) > 1
            name = "/".join(["transition", machine, *path, *([row["guard"]] if twins and "guard" in row else [])])
            content = {**spec.data(file), "transitions": [other for other in rows if other is not row]}
            removal = Change("removed", file, content)
            excuse = row.get("unobservable", spec.data(file).get("unobservable"))
            yield Fact(name, transition_mark(machine, *path), (removal,), excuse)


def _codes(spec: Spec) -> Iterator[Fact]:
    whole = spec.data("codes")
    for kind, rows in whole["codes"].items():
        for name, row in rows.items():
            renamed = {f"{key}_changed" if key == name else key: value for key, value in rows.items()}
            change = Change("renamed", "codes", {**whole, "codes": {**whole["codes"], kind: renamed}})
            yield Fact(f"code/{kind}/{name}", code_mark(kind, name), (change,), row.get("unobservable"))
