"""What each schema version does to older data. The steps work on the import form, before anything is stored."""

import copy
from collections.abc import Callable, Iterable

from mse_ref.evolution.contract import NAMES, EvolutionError
from mse_ref.evolution.identity import Scope
from mse_ref.spec import Json

LATEST_SCHEMA = 15
TABLES = ("episodes", "rules", "proposals", "exposures", "retractions", "watermarks")


def migrate(document: Json) -> Json:
    """The rows as schema 15 would hold them. Each gains `scopeKey`, and a quarantined episode `demoted`."""
    schema = document["schema"]
    if schema > LATEST_SCHEMA:
        raise EvolutionError("schema-too-new", f"the data has schema {schema}, and we read up to {LATEST_SCHEMA}")
    data = {table: copy.deepcopy(document.get(table, [])) for table in TABLES}
    for rows in data.values():
        for row in rows:
            row["scopeKey"] = Scope.from_json(row["scope"]).key if "scope" in row else NAMES["legacy_scope"]
    for version, step in _STEPS:
        if schema < version:
            step(data)
    # Whatever the schema: data without a scope proves nothing, and another renderer's card cannot be checked here.
    _demote(row for row in data["episodes"] if row["scopeKey"] == NAMES["legacy_scope"])
    _conflict_all(data)
    return data


def _quarantine_unscoped(data: Json) -> None:
    for table in ("episodes", "rules", "proposals"):
        for row in data[table]:
            row["scopeKey"] = NAMES["legacy_scope"]
    for episode in data["episodes"]:
        episode["claimedRuleId"] = episode.pop("ruleId", None)
        episode.pop("guidanceVersion", None)
    for proposal in _pending(data):
        proposal["event"] = "expire"


def _add_exposures(data: Json) -> None:
    data["exposures"] = []
    _conflict_all(data)


def _demote_all(data: Json) -> None:
    _demote(data["episodes"])
    _conflict_all(data)


def _demote_repeated_references(data: Json) -> None:
    earliest: dict[tuple[str, str | None], Json] = {}
    votes = sorted(_votes(data), key=lambda vote: (vote["occurredAt"], vote["id"]))
    repeats = [v for v in votes if earliest.setdefault((v["scopeKey"], v.get("evidenceRef")), v) is not v]
    _demote_with_proposals(data, repeats)


def _demote_votes(data: Json) -> None:
    _demote_with_proposals(data, _votes(data))


def _add_projections(data: Json) -> None:
    data["retractions"] = []
    _demote_votes(data)


def _add_watermarks(data: Json) -> None:
    data["watermarks"] = []
    _conflict_all(data)


def _demote_with_proposals(data: Json, votes: list[Json]) -> None:
    _demote(votes)
    scopes = {vote["scopeKey"] for vote in votes}
    for proposal in _pending(data):
        if proposal["scopeKey"] in scopes:
            proposal["event"] = "conflict"


def _demote(episodes: Iterable[Json]) -> None:
    for episode in episodes:
        episode.update(demoted=True, learningEligible=False, evidenceRef=None, task=None)


def _conflict_all(data: Json) -> None:
    for proposal in _pending(data):
        proposal["event"] = "conflict"


def _votes(data: Json) -> list[Json]:
    return [episode for episode in data["episodes"] if episode.get("learningEligible")]


def _pending(data: Json) -> list[Json]:
    return [row for row in data["proposals"] if row["status"] == "pending" and "event" not in row]


# Schemas 4, 10, 11 and 13 to 15 only add tables or kinds of subject, and keep every row.
_STEPS: tuple[tuple[int, Callable[[Json], None]], ...] = (
    (2, _quarantine_unscoped),
    (3, _add_exposures),
    (5, _demote_all),
    (6, _demote_repeated_references),
    (7, _demote_votes),
    (8, _demote_votes),
    (9, _add_projections),
    (12, _add_watermarks),
)
