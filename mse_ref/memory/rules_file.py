"""The rules as a file: what a person may edit comes first, and the rest of each row after it."""

import json
import re

from mse_ref.core import hashes
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError
from mse_ref.core.operations import rules
from mse_ref.core.state import State, is_withheld
from mse_ref.core.store import validation
from mse_ref.spec import Json, load, strict_yaml

_HEAD = """\
# Edit a rule, or add one without an id, and load the file with `mse-ref import`. Keep the quotes around a text.
# A rule may have: project, always: true, suspended: true. Deleting one here does not make the store forget it.
version: 1
"""
_TAIL = "\n# Counts, dates and history. Leave this part as it is.\n"
_NOT_IN_A_RECORD = frozenset({"id", "instruction", "terms", "scope", "projectKey", "always"})


def spell(state: State) -> str:
    entries, records = [], []
    for row in state.lessons:
        if is_withheld(row):
            entries.append(f"  # {row['id']} is withheld, and left out.\n")
            continue
        entry = _entry(state, row)
        entries.append("  - " + "    ".join(f"{key}: {_value(value)}\n" for key, value in entry.items()))
        record = {key: value for key, value in row.items() if key not in _NOT_IN_A_RECORD}
        records.append(f"  {row['id']}: {_value({'of': _fingerprint(entry), **record})}\n")
    return "".join([_HEAD, "rules:\n", *entries, _TAIL, "records:\n", *records])


class RulesFile:
    def __init__(self, file: str) -> None:
        source = strict_yaml.read_bytes(file)
        self._document = strict_yaml.parse(source, file)
        load("mse").schemas.require("rules.file", self._document)
        listed = self._document.value["rules"] or ()
        self._entries: list[Json] = [{"text": entry} if isinstance(entry, str) else entry for entry in listed]
        self._records: dict[str, Json] = self._document.value.get("records") or {}
        for position, entry in enumerate(self._entries):
            if re.search(rb"[-:] +" + re.escape(entry["text"].encode()) + rb"[ \t]+#", source):
                raise self._document.error(
                    ("rules", position, "text"), "a # would cut this text short: put it in quotes"
                )

    def apply(self, core: Core, state: State) -> list[Json]:
        """The rows that the entries stand for. Those that are as they were exported go in first, as the older ones."""
        rows: dict[int, Json] = {}
        kept = {entry["id"] for entry in self._entries if self._is_as_exported(entry)}
        for position, entry in sorted(enumerate(self._entries), key=lambda pair: not self._is_as_exported(pair[1])):
            try:
                row = self._row(core, state, entry, is_a_copy=entry.get("id") in kept)
                rows[position] = rules.set_suspended(state, row, entry.get("suspended", False))
            except MseError as error:
                raise self._document.error(("rules", position), str(error)) from None
        return [state.lesson(rows[position]["id"]) or rows[position] for position in sorted(rows)]

    def _is_as_exported(self, entry: Json) -> bool:
        return self._records.get(entry.get("id", ""), {}).get("of") == _fingerprint(entry)

    def _row(self, core: Core, state: State, entry: Json, *, is_a_copy: bool) -> Json:
        place = {"projectKey": entry["project"]} if "project" in entry else {}
        scope = entry["scope"] if "scope" in entry and not place else state.config.scope(place)
        always = entry.get("always", False)
        if self._is_as_exported(entry):
            record = {key: value for key, value in self._records[entry["id"]].items() if key != "of"}
            row = {**record, "id": entry["id"], "instruction": entry["text"], "scope": scope, **place}
            validation.check_lesson({**row, "terms": [scope, scope]}, state.spec)
            row = rules.restore(state, row)
            return row if row.get("always", False) == always else state.update(state.lessons, row, always=always)
        old = None if is_a_copy else state.lesson(entry.get("id"))
        if old:
            return rules.edit(core, state, old, entry["text"], scope, {**place, "always": always})
        return rules.add(state, entry["text"], scope, {**place, "always": entry.get("always")})


def _entry(state: State, row: Json) -> Json:
    is_shared = row["scope"] == state.config.shared_scope
    fields = {
        "text": row["instruction"],
        "project": row.get("projectKey"),
        "scope": None if is_shared or "projectKey" in row else row["scope"],
        "always": row.get("always") is True,
        "suspended": row["status"] == "suspended",
        "id": row["id"],
    }
    return {key: value for key, value in fields.items() if value}


def _fingerprint(entry: Json) -> str:
    return hashes.of_json([entry["text"], entry.get("project"), entry.get("scope")])[:16]


def _value(value: object) -> str:
    """JSON is YAML, except that YAML wants every invisible character escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(character if character.isprintable() else f"\\U{ord(character):08x}" for character in text)
