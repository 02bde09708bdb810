"""Whether a receipt from Evaluation, and the run behind it, can be believed."""

import re

from mse_ref.evolution.contract import NAMES, EvolutionError, require
from mse_ref.evolution.digests import task_digest
from mse_ref.evolution.identity import Scope, automation_situation
from mse_ref.evolution.part import Part
from mse_ref.evolution.ports import asking
from mse_ref.spec import Json

OUTCOMES = {"achieved": "succeeded", "not-achieved": "failed"}
_RUN_EVALUATOR = re.compile("(terminal|host-runbook)-v[0-9]+")


def demand(holds: object, otherwise: str) -> None:
    if not holds:
        raise EvolutionError("forbidden", otherwise)


class Proofs(Part):
    def receipt(self, scope: Scope, evaluation_id: str) -> Json:
        with asking("Evaluation"):
            request = {"scope": scope.to_json(), "outcomeId": evaluation_id}
            receipt = self.shared.evaluation.get_trusted_task_learning_projection(request)
        if receipt is None:
            raise EvolutionError("not-found", "Evaluation has no such trusted outcome in this scope")
        self.verify(scope, evaluation_id, receipt)
        return receipt

    def verify(self, scope: Scope, evaluation_id: str, receipt: Json) -> None:
        require("projection", receipt, "forbidden")
        task, objective = receipt["projection"], receipt.get("objective", {})
        demand(receipt["triggerOutcomeId"] == evaluation_id, "the receipt is for another outcome")
        own = Scope.from_json(receipt["scope"], "forbidden") == scope and receipt["scopeKey"] == scope.key
        demand(own, "the receipt is for another scope")
        demand(task["digest"] == task_digest(receipt), "the receipt does not match its digest")
        if task["disposition"] == "upsert":
            demand(objective.get("status") in OUTCOMES, "only an achieved or not-achieved objective can vote")
            demand(objective["outcomeId"] == task.get("evidenceOutcomeId"), "the objective is not the cited evidence")

    def run(self, scope: Scope, receipt: Json) -> Json | None:
        """Automations' own proof of the run that the receipt cites. None if it cites none."""
        task, execution = receipt["projection"], receipt.get("execution", {})
        cited = {
            item["ref"]
            for part in (execution, receipt["objective"])
            for item in part.get("evidence", ())
            if item["kind"] == "automation-run"
        }
        if task["subjectKind"] != "automation-run":
            demand(not cited, "a receipt that cites a run must have that run as its subject")
            return None
        demand(execution and cited == {task["subjectRef"]}, "the execution must cite exactly its own run")
        source, evaluator, automations = execution["source"], execution["evaluator"], NAMES["automations_source"]
        genuine = (source["kind"], source["id"], evaluator["id"]) == ("automation", automations, automations)
        demand(genuine and _RUN_EVALUATOR.fullmatch(evaluator["version"]), "the execution is not from Automations")
        proof = self.resolve(task["subjectRef"])
        self.compare(scope, receipt, proof)
        demand(proof["executionKind"] == "agent", "no model took part in a host run")
        return proof

    def resolve(self, run_id: str) -> Json:
        automations = self.shared.automations
        if automations is None:
            raise EvolutionError("forbidden", "a run cannot be proved without Automations")
        with asking("Automations"):
            proof = automations.resolve_quality_evidence(run_id)
            valid = proof is not None and automations.validate_quality_evidence(proof) is True
        if proof is None or not valid:
            raise EvolutionError("forbidden", "Automations has no production proof of the run")
        require("ports#/$defs/proof", proof, "forbidden")
        return proof

    def compare(self, scope: Scope, receipt: Json, proof: Json) -> None:
        execution = receipt["execution"]
        agreements = {
            "run": proof["runId"] == receipt["projection"]["subjectRef"],
            "scope": Scope.from_json(proof["scope"], "forbidden") == scope,
            "situation": proof["situation"] == receipt["situation"] == automation_situation(proof["automationId"]),
            "time": proof["occurredAt"] == execution["occurredAt"],
            "status": proof["status"].replace("_", "-") == execution["status"],
        }
        for name, agrees in agreements.items():
            demand(agrees, f"the proof and the receipt differ on the {name}")
