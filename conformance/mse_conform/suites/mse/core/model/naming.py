"""The names and hashes of the public core's store, and the keys that the kit adds to a trace."""

import hashlib
import json
from typing import Any

from mse_ref.spec import Json

STORE_FILE = "lessons-v1.json"
LOCK_FILE = "lessons-v1.lock"
EXIT_KEY = "$exit"
"""Carries a one-shot core's exit status beside its reply, until the world takes it out."""
_TELLING_LENGTH = 10


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def digest_json(value: Any) -> str:
    return digest(compact(value))


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def quoted(value: Any, limit: int = 80) -> str:
    """As JSON. A long value loses its middle, since the kit's lessons differ at their ends."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= limit else f"{text[: limit // 2]}...{text[-limit // 2 :]}"


def fingerprint(*values: Any) -> str:
    """Equal for equal JSON, in any key order."""
    return json.dumps(values, sort_keys=True)


def owner_of(config: Json) -> str:
    return digest_json([config.get("adapterId"), config.get("instanceId", "default")])


def scope_of(config: Json, input: Json) -> str:
    if "projectKey" in input:
        return digest_json(["project", input["projectKey"]])
    return digest_json(["instance", config.get("adapterId"), config.get("instanceId", "default")])


def backup_file(revision: int) -> str:
    return f"before-schema2-r{revision}.json"


def holds_state(file: str) -> bool:
    """A core may keep other files beside these, such as a lock, a log or a cache."""
    return file == STORE_FILE or (file.startswith(("sessions/", "before-schema2-")) and file.endswith(".json"))


def private_values(input: Json) -> list[str]:
    """The row values and case ids of a request that are too long to turn up anywhere by chance."""
    fields = {"source": "value", "artifact": "value", "trials": "caseId"}
    values = (item.get(key) for name, key in fields.items() for item in objects_in(input.get(name)))
    return sorted({value for value in values if isinstance(value, str) and len(value) >= _TELLING_LENGTH})


def objects_in(value: object) -> list[Json]:
    """Of what should be a list of objects, and may be anything."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
