"""The whole loop on the embedded ports: failures, a card, the owner's answer, injection, regression, retirement."""

import json

from mse_ref import VirtualClock
from mse_ref.evolution import (
    Agent,
    EmbeddedAutomations,
    EmbeddedDelivery,
    EmbeddedEvaluation,
    EmbeddedPolicy,
    Evolution,
    canonical_evolution_host_scope,
)

clock = VirtualClock()
policy, evaluation = EmbeddedPolicy(clock=clock), EmbeddedEvaluation(clock=clock)
automations = EmbeddedAutomations(clock=clock)
delivery = EmbeddedDelivery("owner", lambda receipt: print(f"{receipt['operation']}: {receipt['applicationStatus']}"))
service = Evolution(
    {"databasePath": ":memory:", "reconcileIntervalMs": 0},
    policy=policy,
    evaluation=evaluation,
    delivery=delivery,
    automations=automations,
    clock=clock,
)
delivery.connect(service)
scope = canonical_evolution_host_scope("/srv/reports", "primary")


def run_nights(*verdicts):
    """Run the automation once a night, and have each run judged. Gives what the last model was shown."""
    agents = []
    for verdict in verdicts:
        clock.advance(86_400_000)
        run = automations.run(service, scope, "report", agents.append)
        outcome = evaluation.record(scope, run["situation"], verdict, run=run)
        service.project_evaluation_outcome({"scope": scope, "evaluationId": outcome})
    return agents[-1].context


def propose(**arguments):
    """A model proposes, the owner answers at the terminal, and the service reads the answer from Policy."""
    agent = Agent(scope.workspace, scope.preset, "maintenance")
    for candidate in service.call_tool(agent, "evolution_review", {})["candidates"]:
        print(f"{candidate['kind']} candidate: {candidate['rationale']}")
    service.call_tool(agent, "evolution_propose", arguments)
    for card in policy.pending():
        # repr keeps the model's text from steering the terminal.
        answer = input(f"{card['action']} {json.loads(card['diff'])['guidance']!r}? [y/N] ")
        policy.decide(card["proposalId"], "owner", approve=answer.strip().lower() in ("y", "yes"))
    return service.reconcile_proposals()[0].get("rule")


with service:
    run_nights("not-achieved", "achieved", "not-achieved", "achieved", "not-achieved")
    if rule := propose(operation="adopt", situation="automation:report", guidance="Check the totals first."):
        print(*run_nights(*["not-achieved"] * 4, "achieved"))
        propose(operation="retire", rule_id=rule["id"], expected_version=rule["version"], reason="It got worse.")
    print("The next run is shown", len(run_nights("achieved")), "blocks of guidance.")
