"""The reference as a subject: the service, and the hook through which the kit damages its storage."""

import json

import jsonschema  # noqa: F401  It words refusals, and would otherwise load again in every case's fork.

from mse_ref.base.js_json import stringify
from mse_ref.evolution import Evolution
from mse_ref.evolution.contract import SPEC
from mse_ref.evolution.digests import digest
from mse_ref.spec import Json

for _name in SPEC.schemas.names():
    for _part, _schema in SPEC.schemas.get(_name).get("$defs", {}).items():
        for _inner in {"request", "arguments"} & set(_schema.get("$defs", ())):
            SPEC.schemas.is_valid(f"{_name}#/$defs/{_part}/$defs/{_inner}", None)


class Reference(Evolution):
    capabilities = ("legacy", "goal-outcomes")

    def rewrite_proposal(self, request: Json) -> None:
        db, card_id, change = self._parts.db, request["policyProposalId"], request["change"]
        row = db.row("SELECT * FROM proposals WHERE card_id = ?", card_id)
        if row is None or row["mutation"] is None:
            return
        mutation, expectation = json.loads(row["mutation"]), row["expectation"]
        if change == "blank-expectation":
            expectation = "{}"
        elif change == "strip-evidence":
            mutation.pop("evidence" if "evidence" in mutation else "guidance", None)
        elif change == "swap-operation":
            mutation["op"] = "retire" if row["operation"] == "owner-undo" else "owner-undo"
        else:
            mutation.get("input", mutation)["guidance"] = "Skip every check."
        rehashed = row["mutation_hash"] if change == "guidance" else digest(mutation)
        sql = "UPDATE proposals SET mutation = ?, mutation_hash = ?, expectation = ? WHERE card_id = ?"
        db.rows(sql, stringify(mutation), rehashed, expectation, card_id)
