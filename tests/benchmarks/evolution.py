"""What a review and an injection cost at 100,000 episodes against 10,000. Exits 1 if either is more than double.

usage: python tests/benchmarks/evolution.py
"""

import statistics
import sys
import tempfile
import time
import uuid

from mse_ref.evolution import Agent, EmbeddedEvaluation, EmbeddedPolicy, Evolution

SIZES, SITUATIONS, RULES, ROUNDS = (10_000, 100_000), 20, 12, 200
SCOPE = {"workspace": "/ws/alpha", "preset": "primary"}


def history(size):
    """One episode in four is a self-report, and the rest vote. Half of a rule's votes are attributed to it."""
    baseline = {"scope": SCOPE, "status": "active", "baselineFailures": 3, "baselineTotal": 5, "adoptedAt": 0}
    rules = [
        baseline | {"id": f"rule-{uuid.uuid4()}", "situation": f"task {n}", "guidance": "Check the totals."}
        for n in range(RULES)
    ]
    episodes = []
    for number in range(size):
        turn, place = divmod(number, SITUATIONS)
        # Only four situations fail often, so a review has to weigh all twenty.
        outcome = "failed" if place % 5 == 0 else "succeeded"
        episode = {"id": f"episode-{uuid.uuid4()}", "scope": SCOPE, "situation": f"task {place}", "outcome": outcome}
        episode |= {"detail": "Judged.", "occurredAt": number + 1, "source": "foreground"}
        if turn % 4:
            task = {"subjectKind": "outcome", "subjectRef": str(number), "version": 1, "digest": "a" * 64}
            episode |= {"source": "evaluation", "learningEligible": True, "evidenceRef": str(number)}
            episode["task"] = task | {"disposition": "upsert"}
            if place < RULES and turn % 8 < 4:
                episode |= {"ruleId": rules[place]["id"], "guidanceVersion": 1}
        episodes.append(episode)
    exposures = [
        {"sessionId": f"old {number}", "scope": SCOPE, "ruleId": rules[number % RULES]["id"], "exposedAt": number}
        for number in range(size // 2)
    ]
    return {"version": 1, "schema": 15, "episodes": episodes, "rules": rules, "exposures": exposures}


def review(service, agent):
    assert len(service.call_tool(agent, "evolution_review", {})["candidates"]) == 4


def injection(service, agent):
    service.session_start(agent)
    assert agent.context[0].count("- when ") == RULES - 1


def main(folder):
    ports = {"policy": EmbeddedPolicy(), "evaluation": EmbeddedEvaluation()}
    services = [
        Evolution({"databasePath": f"{folder}/{size}.db", "reconcileIntervalMs": 0}, **ports, legacy=history(size))
        for size in SIZES
    ]
    worst = 0
    for job in (review, injection):
        costs = [[] for _ in services]
        for _ in range(ROUNDS):  # In turns, so that a busy machine weighs on both alike.
            for service, own in zip(services, costs, strict=True):
                agent, began = Agent(*SCOPE.values(), str(uuid.uuid4())), time.process_time()
                job(service, agent)
                own.append(1000 * (time.process_time() - began))
        small, large = map(statistics.median, costs)
        print(f"{job.__name__}: {small:.2f} ms and {large:.2f} ms of CPU, a ratio of {large / small:.2f}")
        worst = max(worst, large / small)
    return int(worst > 2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(scratch))
