"""What a host makes of a hook's output and exit status."""

import json
import re
from typing import NamedTuple

from mse_conform.hosts import Profile
from mse_conform.runner.narration import brief
from mse_conform.suites.mse.adapter.model.calls import as_object
from mse_ref.spec import Json

_BLOCKING_STATUS = 2
_TYPES: dict[str, type] = {"text": str, "flag": bool, "object": dict}


class Effect(NamedTuple):
    event: str
    context: str = ""
    block: str = ""
    """How it stopped what the user asked for, or made the turn go on."""
    failure: str = ""
    """What the host tells the user of it."""
    is_plain: bool = False
    """The context was printed as it is, and not as JSON."""


def effect_of(host: Profile, event: str, status: int, stdout: str, stderr: str) -> Effect:
    rules, takes = host.facts["output"], host.facts["events"][event]["takes"]
    text, last_words = stdout.strip(), "".join(stderr.strip().splitlines()[-1:])
    exited = f"exited with status {status}" + f" and said {brief(last_words, 200)}" * bool(last_words)
    has_a_reason = last_words or not rules["blocks_need_a_reason"]
    if status == _BLOCKING_STATUS and has_a_reason and "block" in takes:
        return Effect(event, block=exited)
    is_json = re.match(rules["json"], text, re.DOTALL)
    if status and not (is_json and rules["reads_json_after_a_failure"]):
        return Effect(event, failure=exited)
    if not is_json:
        return Effect(event, text * ("text" in takes), is_plain=True)
    try:
        said = json.loads(text)
    except (ValueError, RecursionError) as error:
        return Effect(event, failure=f"printed broken JSON ({error})")
    if flaw := _flaw(rules, event, said):
        return Effect(event, failure=f"printed JSON with {flaw}, so all of it was dropped")
    specific = as_object(said.get("hookSpecificOutput"))
    has_a_reason = said.get("reason") or not rules["blocks_need_a_reason"]
    stops = {
        '"continue": false': "halt" in takes and said.get("continue") is False,
        '"decision": "block"': "block" in takes and said.get("decision") == "block" and has_a_reason,
        '"permissionDecision": "deny"': event == "PreToolUse" and specific.get("permissionDecision") == "deny",
        "additionalContext": "more" in takes and specific.get("additionalContext"),
    }
    block = next((f"printed {words}" for words, holds in stops.items() if holds), "")
    return Effect(event, (specific.get("additionalContext") or "") * ("context" in takes), block)


def _flaw(rules: Json, event: str, said: object) -> str | None:
    if not isinstance(said, dict):
        return "no object"
    specific = as_object(said.get("hookSpecificOutput"))
    for fields, known in ((said, rules["fields"]), (specific, rules["specific_fields"])):
        for key, value in fields.items():
            if key not in known and rules["is_strict"]:
                return f"the unknown key {key!r}"
            if key in known and not _fits(value, known[key], rules):
                return f"{brief(value)} as {key}"
    named = specific.get("hookEventName")
    is_named = named == event or (named and not rules["names_its_own_event"])
    return None if is_named or said.get("hookSpecificOutput") is None else f"no hookEventName {event!r}"


def _fits(value: object, kind: str | list[str], rules: Json) -> bool:
    if value is None and kind != "flag":
        return bool(rules["takes_null"])
    return value in kind if isinstance(kind, list) else isinstance(value, _TYPES[kind])
