"""Faults in undo and rollback."""

from mse_conform.mutants.evolution.altered import Altered
from mse_conform.mutants.registry import Mutants
from mse_ref.evolution.access import Owner
from mse_ref.evolution.candidates import Window
from mse_ref.evolution.identity import Agent, Scope
from mse_ref.evolution.requests import Requests
from mse_ref.evolution.rollback import Rollbacks
from mse_ref.evolution.rules import Rule
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("EV-UNDO-01")
class UndoActsAtOnce(Altered):
    """Retires the rule as it opens the card."""

    class Changed(Requests):
        def undo(self, agent: Agent, scope: Scope, request: Json) -> Json:
            answer, rule = super().undo(agent, scope, request), self.rules.find(scope.key, request["ruleId"])
            if rule.active:
                self.rules.retire(rule, "owner-undo", "Asked for.")
            return answer


@mutant.fails("EV-UNDO-02")
class UndoDemandsVotes(Altered):
    """Wants a regression first."""

    class Changed(Requests):
        def check_approver(self, rule: Rule, owner: Owner) -> None:
            self.retire_window(rule)


@mutant.fails("EV-ROLLBACK-03")
class RollbackListsEveryEpisode(Altered):
    """Does not bound the sample."""

    class Changed(Rollbacks):
        def retire(self, rule: Rule, window: Window) -> Json:
            receipt = super().retire(rule, window)
            receipt["evidence"]["sampleEpisodeIds"] = [vote["episodeId"] for vote in window.votes]
            return receipt


@mutant.fails("EV-ROLLBACK-04")
class RollbackClearsTheScope(Altered):
    """Retires every rule of the scope."""

    class Changed(Rollbacks):
        def retire(self, rule: Rule, window: Window) -> Json:
            receipt = super().retire(rule, window)
            for other in self.rules.listed(rule.scope_key, "active"):
                self.rules.retire(other, "rollback", receipt["reason"])
            return receipt


@blind.fails("EV-UNDO-03")
class UndoChecksTheRuleFirst(Altered):
    """Refuses the replay of an undo once the rule is retired."""

    class Changed(Requests):
        def undo(self, agent: Agent, scope: Scope, request: Json) -> Json:
            self.check_current(self.rules.find(scope.key, request["ruleId"]), request["expectedVersion"])
            return super().undo(agent, scope, request)
