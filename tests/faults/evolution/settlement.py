"""Faults between a decision and its receipt."""

from collections.abc import Callable

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.cards import Cards
from mse_ref.evolution.outbox import Outbox
from mse_ref.evolution.proposal import Proposal
from mse_ref.evolution.settlement import Settlement
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("EV-SETTLE-01")
class SkipsDiff(Altered):
    """Does not check the diff of the card."""

    class Changed(Cards):
        def defect(self, expectation: Json, card: Json | None) -> str | None:
            reason = super().defect(expectation, card)
            return None if reason == "diff-mismatch" else reason


@mutant.fails("EV-SETTLE-01")
class SkipsExpiry(Altered):
    """Does not check the expiry of the card."""

    class Changed(Cards):
        def defect(self, expectation: Json, card: Json | None) -> str | None:
            reason = super().defect(expectation, card)
            return None if reason == "expiry-mismatch" else reason


@mutant.fails("EV-SETTLE-04")
class StaleVersionWins(Altered):
    """Credits a card whose rule is already gone."""

    class Changed(Settlement):
        def conclude(self, proposal: Proposal, card: Json | None, refusal: str | None) -> None:
            rule = self.rules.get(proposal.scope_key, proposal.rule_id)
            if rule and not rule.active and card and card["status"] == "approved":
                self.proposals.end(proposal, "approve")
            else:
                super().conclude(proposal, card, refusal)


@mutant.fails("EV-SETTLE-06")
class RetryChangesTheReceipt(Altered):
    """Raises the revision on each try."""

    class Changed(Outbox):
        def publish(self, sink: Json, message: Json) -> None:
            tries = self.db.value("SELECT sum(attempt_count) FROM outbox")
            super().publish(sink, message | {"revision": message["revision"] + tries})


@mutant.fails("EV-SETTLE-08")
class KeepsADisposedSink(Altered):
    """Has a disposer that does nothing."""

    class Changed(Outbox):
        def register(self, registration: Json) -> Callable[[], None]:
            self.sink = None
            super().register(registration)
            return lambda: None


@mutant.fails("EV-SETTLE-10")
class ClearsTheDeskAtRestart(Altered):
    """Ends whatever is pending when it starts, and tells Delivery at once."""

    def register_trusted_delivery_presentation_sink(self, registration: Json) -> Callable[[], None]:
        dispose = super().register_trusted_delivery_presentation_sink(registration)
        for proposal in self._parts.proposals.due(1000):
            if proposal.pending:
                self._parts.proposals.end(proposal, "conflict")
        self.reconcile_application_presentations()
        return dispose


@mutant.fails("EV-SETTLE-08")
class OutlivesItsUnloading(Altered):
    """Keeps its timer and its sink after it is closed."""

    def close(self) -> None:
        pass


@blind.fails("EV-SETTLE-10")
class DropsLateApprovals(Altered):
    """Expires a proposal by its own clock, although the owner approved in time."""

    class Changed(Settlement):
        def read_card(self, proposal: Proposal) -> Json | None:
            card = super().read_card(proposal)
            late = card is not None and card["expiresAt"] <= self.now()
            return {**card, "status": "expired", "version": 2, "decidedBy": "system:expiry"} if card and late else card


@blind.fails("EV-SETTLE-06")
class GivesUpOnDelivery(Altered):
    """Drops a receipt after three failed tries."""

    class Changed(Outbox):
        def mark(self, proposal_id: str, event: str, error: str | None = None) -> None:
            tries = self.db.value("SELECT attempt_count FROM outbox WHERE proposal_id = ?", proposal_id)
            super().mark(proposal_id, "publish" if tries >= 2 else event, error)


@blind.fails("EV-SETTLE-05")
class ReceiptFollowsTheRule(Altered):
    """Reads the rule's status when it publishes, instead of freezing it."""

    class Changed(Outbox):
        def publish(self, sink: Json, message: Json) -> None:
            shown = message["presentation"]
            if row := self.db.row("SELECT status, version FROM rules WHERE id = ?", shown.get("ruleId")):
                shown |= {"ruleStatus": row["status"], "resultingRuleVersion": row["version"]}
            super().publish(sink, message)


@blind.fails("EV-SETTLE-08")
class KeepsTheFirstSink(Altered):
    """Keeps publishing to the first sink that it ever had."""

    class Changed(Outbox):
        def publish(self, sink: Json, message: Json) -> None:
            super().publish(vars(self).setdefault("first", sink), message)
