"""Application receipts, and their way to Delivery."""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass

from mse_ref.base.js_json import stringify
from mse_ref.evolution.contract import NAMES, SPEC, EvolutionError, after, present
from mse_ref.evolution.digests import receipt_digest
from mse_ref.evolution.part import Part
from mse_ref.evolution.ports import asking
from mse_ref.evolution.proposal import Proposal
from mse_ref.evolution.rules import Rules
from mse_ref.spec import Json


@dataclass(eq=False)
class Outbox(Part):
    rules: Rules

    def __post_init__(self) -> None:
        self.generation = f"evolution-producer-{self.shared.ids()}"
        self.sink: Json | None = None
        self._registering = threading.Lock()

    def queue(self, proposal: Proposal) -> None:
        """Write the receipt of an ended proposal. One without a card has nothing to update."""
        if proposal.card_id is None:
            return
        receipt = self.receipt(proposal)
        shown = {key: value for key, value in receipt.items() if key != "revision"}
        message = {
            "presentationKey": NAMES["presentation_prefix"] + proposal.card_id,
            "originalOutboxIdempotencyKey": NAMES["card_prefix"] + proposal.card_id,
            "revision": receipt["revision"],
            "presentation": {"kind": "approval-application", **shown, "receiptDigest": receipt_digest(receipt)},
        }
        self.db.insert(
            "outbox",
            proposal_id=proposal.id,
            message=stringify(message),
            state=SPEC.machine("outbox").initial,
            attempt_count=0,
            updated_at=self.now(),
        )

    def receipt(self, proposal: Proposal) -> Json:
        rule = self.rules.get(proposal.scope_key, proposal.rule_id)
        return present(
            localProposalId=proposal.id,
            policyProposalId=proposal.card_id,
            applicationStatus="applied" if proposal.status == "approved" else proposal.status,
            operation=proposal.operation,
            terminalAt=proposal.updated_at,
            revision=proposal.version,
            ruleId=proposal.rule_id,
            resultingRuleVersion=rule and rule.version,
            ruleStatus=rule and rule.status,
        )

    def flush(self, limit: int) -> int:
        sql = "SELECT * FROM outbox WHERE state = 'pending' ORDER BY updated_at, attempt_count, rowid LIMIT ?"
        published = 0
        for row in self.db.rows(sql, limit):
            if (sink := self.sink) is None:  # It can be revoked between two messages.
                break
            try:
                self.publish(sink, json.loads(row["message"]))
            except Exception as error:
                self.mark(row["proposal_id"], "fail", f"delivery-{type(error).__name__}")
            else:
                self.mark(row["proposal_id"], "publish")
                published += 1
        return published

    def publish(self, sink: Json, message: Json) -> None:
        sink["publish"](message)

    def mark(self, proposal_id: str, event: str, error: str | None = None) -> None:
        sql = """UPDATE outbox SET state = ?, attempt_count = attempt_count + 1, updated_at = ?, published_at = ?,
                 last_error = ? WHERE proposal_id = ? AND state = 'pending'"""
        now = self.now()
        self.db.rows(sql, after("outbox", "pending", event), now, None if error else now, error, proposal_id)

    def register(self, registration: Json) -> Callable[[], None]:
        self.check(registration)
        sink = dict(registration)
        with self._registering:
            if self.sink is not None:
                raise EvolutionError("forbidden", "another sink is registered")
            self.sink = sink

        def dispose() -> None:
            with self._registering:
                if self.sink is sink:
                    self.sink = None

        return dispose

    def check(self, registration: Json) -> None:
        wanted = {"protocol": NAMES["sink_protocol"], "producer": NAMES["sink_producer"], "generation": self.generation}
        if any(registration.get(key) != value for key, value in wanted.items()):
            raise EvolutionError("forbidden", "the registration is not for this instance of the service")
        owns = getattr(registration.get("owner"), "owns", None)
        with asking("Delivery"):
            vouched = callable(owns) and owns(registration) is True
        if not vouched or not callable(registration.get("publish")):
            raise EvolutionError("forbidden", "Delivery does not vouch for the registration")
