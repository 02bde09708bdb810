"""From a step to a request's input: names are looked up, and what the step leaves out gets its natural value."""

import re
from typing import Any

from mse_conform.suites.mse.core.model.call import SPEC
from mse_conform.suites.mse.core.model.naming import objects_in
from mse_conform.suites.mse.core.shapes import cases_of, padded, rows_of, trials_of
from mse_ref.spec import Json

_NEEDED = {
    op: SPEC.schema(f"{SPEC.operation(op).get('like', op)}.request").get("required", ()) for op in SPEC.operations()
}
LOOKUPS = {op for op, needed in _NEEDED.items() if "lessonId" in needed}
_VERSIONED = {"guardedAction", *(op for op, needed in _NEEDED.items() if "expectedVersion" in needed)}
_KIT_FIELDS = {"do", "expect", "as", "lesson", "turn", "checks", "alter", "config", "extra", "without", "edge", "size"}
_KIT_FIELDS |= {"aborted", "runner"}
_REFERENCE = re.compile(r"\$([a-z][a-zA-Z0-9]*)(?:\.(version|generation|receipt|ticket))?")
_SHORTHANDS = {"trials": trials_of, "cases": cases_of, "source": rows_of, "artifact": rows_of}
_SUMMARIES = {"taskSummary": "Polish the lantern in the shed", "resultSummary": "The glass was scratched"}
_TURN = ("sessionId", "turnId", "projectKey")


class Unnamed(Exception):
    """The step names something that no earlier reply gave, so it no longer applies."""


class Drafter:
    def __init__(self) -> None:
        self._named: dict[str, Json] = {}
        self._rows: dict[str, Json] = {}
        self._count = 0

    def draft(self, step: Json) -> Json:
        self._count += 1
        given = {key: self._resolved(value) for key, value in step.items() if key not in _KIT_FIELDS}
        given |= {key: expand(given[key]) for key, expand in _SHORTHANDS.items() if key in given}
        if "size" in step and isinstance(given.get("instruction"), str):
            given["instruction"] = padded(given["instruction"], step["size"])
        whole = {**self._defaults(step["do"], step, given), **given, **step.get("extra", {})}
        return {key: value for key, value in whole.items() if key not in step.get("without", ())}

    def remember(self, step: Json, input: Json, reply: Any) -> None:
        if not isinstance(reply, dict) or reply.get("ok") is not True:
            return
        learned = reply.get("learned")
        handle = {**{key: input[key] for key in _TURN if key in input}, **reply}
        handle |= learned if isinstance(learned, dict) else {}
        op = step["do"]
        if op == "list":
            self._rows |= {str(row.get("id")): row for row in objects_in(reply.get("lessons"))}
        kinds = {
            "<lesson>": isinstance(handle.get("id"), str) and op not in LOOKUPS,
            "<turn>": op == "prepare",
            "<packet>": "packet" in reply,
            f"<{op.removesuffix('Request')}>": "ticket" in reply,
        }
        for name in filter(None, (*filter(kinds.get, kinds), step.get("as"))):
            self.name(name, handle)

    def name(self, name: str, handle: Json) -> None:
        self._named[name] = handle

    def has_seen(self, lesson: object) -> bool:
        return isinstance(lesson, str) and lesson in self._rows

    def saw(self, lesson: str, row: Json) -> None:
        self._rows.setdefault(lesson, row)

    def _defaults(self, op: str, step: Json, given: Json) -> Json:
        fresh = f"{self._count}"
        if op in LOOKUPS:
            usual: Json = {
                "eventId": f"run-{fresh}",
                "suiteId": "suite",
                "trials": trials_of({}),
                "cases": cases_of({}),
            }
            usual["maxTokens"] = 2400
            return self._lookup(op, step, given) | {name: usual[name] for name in usual if name in _NEEDED[op]}
        match op:
            case "record":
                kind = given.get("kind", "method" if "methodId" in given else "correction")
                source = "host_proposal" if kind == "method" else "direct_user"
                return {"eventId": f"event-{fresh}", "kind": kind, "source": source}
            case "prepare":
                return {"sessionId": "chat", "turnId": fresh, "origin": "user"}
            case "accept" | "cancel":
                turn = step.get("turn", "<turn>")
                wanted = {"receipt": "receipt", **({"lessonIds": "lessons"} if op == "accept" else {})}
                return {key: self._field(turn, field) for key, field in wanted.items() if key not in given}
            case "complete":
                return self._settlement(step)
            case "importLesson":
                packet = given["packet"] if "packet" in given else self._field("<packet>", "packet")
                altered = {**packet, **step.get("alter", {})} if isinstance(packet, dict) else packet
                return {"eventId": f"import-{fresh}", "packet": altered}
            case "reflectionRequest":
                return {"sessionId": "chat", "turnId": fresh, "outcome": "failed", **_SUMMARIES}
            case "evaluationCancel" | "reflectionCancel" | "reflectionResult" if "ticket" not in given:
                return {"ticket": self._field("<evaluation>" if op == "evaluationCancel" else "<reflection>", "ticket")}
        return {}

    def _lookup(self, op: str, step: Json, given: Json) -> Json:
        if "lessonId" in given:
            return {"expectedVersion": 1} if op in _VERSIONED else {}
        name = step.get("lesson", "<lesson>")
        fields = {"lessonId": self._field(name, "id")}
        fields |= {key: self._named[name][key] for key in ("projectKey",) if key in self._named[name]}
        return fields | ({"expectedVersion": self._field(name, "version")} if op in _VERSIONED else {})

    def _settlement(self, step: Json) -> Json:
        turn = self._named.get(step.get("turn", "<turn>"), {"sessionId": "chat", "turnId": "1"})
        fields: Json = {**{key: turn[key] for key in _TURN if key in turn}, "outcome": "unknown"}
        if "checks" not in step:
            return fields
        checks = [self._check(check, turn.get("lessonVersions")) for check in step["checks"]]
        evidence = {
            "source": "host_verifier",
            "checkId": checks[0]["checkId"] if checks else "review",
            "checks": checks,
        }
        outcome = "verified" if all(check["passed"] for check in checks) else "failed"
        return {**fields, "outcome": outcome, "evidence": evidence}

    def _check(self, check: Json, offers: object) -> Json:
        name = check.get("lesson", "<lesson>")
        lesson = self._field(name, "id")
        offer = {str(each.get("id")): each for each in objects_in(offers)}.get(lesson, {})
        version = self._resolved(check.get("version", offer.get("version", self._field(name, "version"))))
        check_id = check.get("checkId", offer.get("checkId") or "review")
        return {"lessonId": lesson, "version": version, "checkId": check_id, "passed": check["passed"]}

    def _resolved(self, value: Any) -> Any:
        if isinstance(value, str) and (found := _REFERENCE.fullmatch(value)):
            return self._field(found[1], found[2] or "id")
        if isinstance(value, list):
            return [self._resolved(item) for item in value]
        if isinstance(value, dict):
            return {key: self._resolved(item) for key, item in value.items()}
        return value

    def _field(self, name: str, field: str) -> Any:
        handle = self._named.get(name, {})
        if field in ("version", "generation"):
            row = self._rows.get(self._field(name, "id"))
            return 1 if row is None else row.get(field, 0)
        if not handle.get(field) or (field == "id" and not isinstance(handle[field], str)):
            raise Unnamed(name)
        return handle[field]
