"""Stores in the public core's format, for states that calls cannot reach, or only by the thousand."""

from collections.abc import Callable

from mse_conform.suites.mse.core.model.call import LIMITS
from mse_conform.suites.mse.core.model.naming import STORE_FILE, compact, digest, digest_json, owner_of, scope_of
from mse_ref.spec import Json

SEEDED_RECEIPT = "00000000-0000-4000-8000-000000000001"
SEEDED_TICKET = "00000000-0000-4000-8000-000000000002"
_MINUTE = 60_000


class Seed:
    def __init__(self, step: Json, config: Json, now: int) -> None:
        self._step, self._config, self._now = step, config, now
        self._schema = step.get("schema", 2)
        self.lessons = [self._lesson(each) for each in step.get("lessons", ())]

    def files(self) -> dict[str, str]:
        step, owner = self._step, owner_of(self._config)
        lists = ("receipts", "events", "sessions", *(() if self._schema == 1 else ("experiments", "jobs", "spends")))
        store: Json = {"schema": self._schema, "owner": owner, "revision": 7, "lessons": list(self.lessons)}
        store |= {name: [] for name in lists}
        if "receipt" in step and self.lessons:
            store["receipts"].append(self._receipt(0) | {"id": SEEDED_RECEIPT})
        if "reflection" in step:
            ticket = {"reflection": True, "ticket": SEEDED_TICKET, "settled": False, "sourceTurn": digest("turn")}
            store["events"].append(self._event(-1) | ticket | {"scope": scope_of(self._config, {})})
        for name, count in step.get("fill", {}).items():
            store.setdefault(name, []).extend(map(self._filler(name), range(len(store[name]), count)))
        files = {}
        for ledger in step.get("ledgers", ()):
            offered = [f"lesson_{digest(str(place))[:24]}:1" for place in range(ledger.get("offers", 0))]
            entry = {"id": digest(ledger["sessionId"]), "bytes": ledger.get("spent", 0), "offered": offered}
            if ledger.get("inMainFile"):
                store["sessions"].append(entry)
            else:
                text = _padded({**entry, "owner": owner}, ledger.get("bytes", 0))
                files[f"sessions/{entry['id']}.json"] = ledger.get("text", text)
        # The spaces tell a backup of the bytes from one that was parsed and written again.
        return {STORE_FILE: _padded(store, step.get("bytes", 0)) + "  " * (self._schema == 1), **files}

    def _filler(self, name: str) -> Callable[[int], Json]:
        fillers: dict[str, Callable[[int], Json]] = {
            "lessons": lambda place: self._lesson({"instruction": f"Keep drum {place} dry", "projectKey": "filler"}),
            "receipts": self._receipt,
            "events": lambda place: self._event(place) | {"outcome": "unknown", "evidenceHash": None, "attributed": 0},
            "sessions": lambda place: {"id": digest(f"session {place}"), "bytes": 0, "offered": []},
            "experiments": self._experiment,
            "jobs": self._job,
            "spends": lambda _: {"kind": "reflection", "tokens": 0, "at": self._now - _MINUTE},
        }
        return fillers[name]

    def _lesson(self, wanted: Json) -> Json:
        scope, text, given = scope_of(self._config, wanted), wanted["instruction"], wanted.get("row", {})
        kind, created = given.get("kind", "correction"), self._now - wanted.get("age", _MINUTE)
        row = {
            "id": f"lesson_{digest_json([scope, text, kind])[:24]}",
            "scope": scope,
            "kind": kind,
            "instruction": text,
            "terms": [digest(f"term {place}") for place in range(wanted.get("terms", LIMITS["stored_terms_min"]))],
            "version": 1,
            "status": "reminder" if kind == "correction" else "candidate",
            "createdAt": created,
            "expiresAt": created + LIMITS["lesson_ttl_ms"],
            "sourceTurn": None,
            **dict.fromkeys(("adopted", "verified", "failed", "inconclusive"), 0),
            "verifiedSessions": [digest(f"session {place}") for place in range(wanted.get("verifiedSessions", 0))],
        }
        if self._schema != 1:
            environment = digest("default")
            row |= {"methodId": None, "applicability": "", "exclusions": "", "replaces": None}
            row |= {"environment": environment, "hypothesis": digest_json([text, environment])}
        return {**row, **given}

    def _first_id(self) -> str:
        return str(self.lessons[0]["id"]) if self.lessons else f"lesson_{'0' * 24}"

    def _receipt(self, place: int) -> Json:
        hashes = {"turn": digest(f"turn {place}"), "scope": scope_of(self._config, {}), "queryHash": digest("query")}
        offer = {"context": "context", "selected": [{"id": self._first_id(), "version": 1}], "accepted": []}
        return {"id": _token(place), **hashes, **offer, "expiresAt": self._now + LIMITS["receipt_ttl_ms"]}

    def _event(self, place: int) -> Json:
        return {"id": digest(f"event {place}"), "fingerprint": digest("content"), "at": self._now}

    def _experiment(self, place: int) -> Json:
        outcome = {"decision": "withdrawn", "reasons": ["manual"], "restored": None}
        return {"id": _token(place), "lessonId": self._first_id(), "version": 1, "at": self._now, **outcome}

    def _job(self, place: int) -> Json:
        job = {"lessonId": self._first_id(), "version": 1, "tokens": 1, "manifestHash": digest("cases")}
        return {"ticket": _token(place), **job, "expiresAt": self._now + _MINUTE}


def _token(place: int) -> str:
    return f"00000000-0000-4000-9000-{place:012}"


def _padded(content: Json, size: int) -> str:
    text = compact(content)
    return text + " " * (size - len(text.encode()))
