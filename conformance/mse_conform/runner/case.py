"""A case is a set-up and concrete steps. Scenarios, counterexamples and fixtures are all files of cases."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from mse_conform.runner.output import write_text
from mse_ref.spec import Json, Spec, load, strict_yaml
from mse_ref.spec.schemas import nearest
from mse_ref.spec.strict_yaml import Document

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Case:
    name: str
    steps: tuple[Json, ...]
    setup: Json = field(default_factory=dict)
    about: str = ""
    needs: tuple[str, ...] = ()
    """Capabilities without which the case is not played."""
    shows: tuple[str, ...] = ()
    """The requirements that the case was written for."""

    def to_json(self) -> Json:
        fields = {"about": self.about, "needs": list(self.needs), "shows": list(self.shows), "setup": self.setup}
        return {"name": self.name, **{key: value for key, value in fields.items() if value}, "steps": list(self.steps)}

    @classmethod
    def of(cls, name: str, steps: Sequence[Json], shows: tuple[str, ...] = ()) -> "Case":
        """The first of `steps` is the set-up, in the form of a step."""
        setup = {key: value for key, value in steps[0].items() if key != "do"}
        return cls(name, tuple(steps[1:]), setup, shows=shows)

    @classmethod
    def from_json(cls, row: Json, prefix: str = "") -> "Case":
        needs, shows = tuple(row.get("needs", ())), tuple(row.get("shows", ()))
        return cls(prefix + row["name"], tuple(row["steps"]), row.get("setup", {}), row.get("about", ""), needs, shows)


def read_cases(file: Path, spec: Spec, role: str, prefix: str = "") -> list[Case]:
    return cases_in(strict_yaml.read(file), spec, role, prefix)


def cases_in(document: Document, spec: Spec, role: str, prefix: str = "") -> list[Case]:
    load("driver").schemas.require("cases", document)
    if document.value["role"] != role:
        raise document.error(["role"], f"these cases are for the role {document.value['role']}, not {role}")
    ids = [requirement.id for requirement in spec.requirements.values() if requirement.role == role]
    capabilities = spec.data(f"requirements/{role}").get("capabilities", {})
    names: set[str] = set()

    def known(word: str, words: Any, *location: str | int) -> None:
        if word not in words:
            raise document.error(("cases", *location), f"{word!r} is unknown; {nearest(word, words)}")

    def fits(part: str, value: Json, *location: str | int) -> None:
        for problem in spec.schemas.problems(f"{role}.case#/$defs/{part}", value):
            raise document.error(("cases", *location, *problem.location), str(problem))

    for index, row in enumerate(document.value["cases"]):
        if row["name"] in names:
            raise document.error(("cases", index, "name"), f"another case is already named {row['name']!r}")
        names.add(row["name"])
        for key, words in (("shows", ids), ("needs", capabilities)):
            for place, word in enumerate(row.get(key, ())):
                known(word, words, index, key, place)
        fits("setup", row.get("setup", {}), index, "setup")
        for place, step in enumerate(row["steps"]):
            known(step["do"], step_names(spec, role), index, "steps", place, "do")
            arguments = {key: value for key, value in step.items() if key not in ("do", "expect")}
            fits(f"steps/$defs/{step['do']}", arguments, index, "steps", place)
            for number, expectation in enumerate(step.get("expect", ())):
                known(expectation["requirement"], ids, index, "steps", place, "expect", number, "requirement")
    return [Case.from_json(row, prefix) for row in document.value["cases"]]


def step_names(spec: Spec, role: str) -> list[str]:
    return list(spec.schemas.get(f"{role}.case")["$defs"]["steps"]["$defs"])


def cases_as_yaml(role: str, cases: Sequence[Case]) -> str:
    content = {"version": FORMAT_VERSION, "role": role, "cases": [case.to_json() for case in cases]}
    # Through JSON, so that no value is shared and the file has no anchors.
    plain = json.loads(json.dumps(content))
    return yaml.dump(plain, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=120)


def write_cases(file: Path, role: str, cases: Sequence[Case]) -> None:
    write_text(file, cases_as_yaml(role, cases))


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        # The reader takes 1e3 for a number and folds line breaks; double quotes keep any text as it is.
        plain = text[:1].isalpha() and text.isprintable()
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)
