import json

import pytest

from mse_ref.base.clock import VirtualClock
from mse_ref.evolution import (
    Agent,
    EmbeddedAutomations,
    EmbeddedDelivery,
    EmbeddedEvaluation,
    EmbeddedPolicy,
    Evolution,
    canonical_evolution_host_scope,
)

GRANTS = ("append", "inspect", "propose", "snapshot", "rollback")


class Desk:
    """The service and its embedded ports, on files in one folder. Each receipt that is shown is a line in a file."""

    situation = "automation:report"

    def __init__(self, folder, *, clock=None, legacy=None, grants=GRANTS, **settings):
        self.folder, self.clock = folder, clock or VirtualClock()
        self.scope = canonical_evolution_host_scope("/ws/alpha", "primary")
        self.policy = EmbeddedPolicy(str(folder / "policy.db"), grants=grants, clock=self.clock)
        self.evaluation = EmbeddedEvaluation(str(folder / "evaluation.db"), clock=self.clock)
        self.automations = EmbeddedAutomations(clock=self.clock)
        self.delivery = EmbeddedDelivery("owner", self.show)
        ports = {name: getattr(self, name) for name in ("policy", "evaluation", "delivery", "automations")}
        settings = {"databasePath": str(folder / "evolution.db"), "reconcileIntervalMs": 0, **settings}
        self.service = Evolution(settings, **ports, legacy=legacy, clock=self.clock)
        self.delivery.connect(self.service)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for part in (self.service, self.policy, self.evaluation, self.automations):
            part.close()

    def show(self, receipt):
        with open(self.folder / "receipts", "a") as file:
            file.write(json.dumps(receipt) + "\n")

    def receipts(self):
        """The distinct ones, since Delivery is promised each at least once."""
        file = self.folder / "receipts"
        return [json.loads(line) for line in dict.fromkeys(file.read_text().splitlines() if file.exists() else ())]

    def agent(self, session="desk", execution=None):
        return Agent(self.scope.workspace, self.scope.preset, session, execution)

    def judge(self, results, situation=None):
        """F for each failure and S for each success. Without a situation they are runs of the automation."""
        for letter in results:
            self.clock.advance(1)
            run = None if situation else self.automations.run(self.service, self.scope, "report", id)
            status = {"F": "not-achieved", "S": "achieved"}[letter]
            outcome = self.evaluation.record(self.scope, situation or self.situation, status, run=run)
            self.service.project_evaluation_outcome({"scope": self.scope, "evaluationId": outcome})

    def propose(self, guidance="Check the totals.", situation=situation):
        return self.service.propose(self.agent(), {"operation": "adopt", "situation": situation, "guidance": guidance})

    def approve(self):
        for card in self.policy.pending():
            self.policy.decide(card["proposalId"], "owner", approve=True)

    def adopt(self, *arguments):
        self.propose(*arguments)
        self.approve()
        return self.service.reconcile_proposals()[0]["rule"]

    def rules(self):
        return self.service.list_rules(self.agent())


@pytest.fixture
def open_desk():
    return Desk


@pytest.fixture
def desk(tmp_path):
    with Desk(tmp_path) as opened:
        yield opened
