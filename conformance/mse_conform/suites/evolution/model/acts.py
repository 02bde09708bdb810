"""A trace cut into acts: each request with the calls that it caused and the probes that followed it."""

import re

from mse_conform.runner.trace import Kind, Trace
from mse_conform.suites.evolution.model.records import Act
from mse_conform.suites.evolution.model.terms import HOST_METHODS, TOOLS

_SAME_AS = {"projectTrustedEvaluationTaskRevision": "projectEvaluationOutcome"}


def acts_of(trace: Trace) -> list[Act]:
    start, *later = trace.exchanges
    acts = [Act(start, start.method, "service", start.params)]
    for exchange in later:
        # What a killed request did shows only after the restart.
        current = acts[-2] if len(acts) > 1 and "killed" in acts[-2].event.facts else acts[-1]
        if exchange.kind is Kind.CALL:
            if not (current.probes and exchange.method == "policy.authorize"):
                current.calls.append(exchange)
        elif exchange.facts.get("probe"):
            current.probes.append(exchange)
        elif exchange.facts.get("rival"):
            acts[-1].rival = exchange
        elif exchange.method in TOOLS:
            arguments = exchange.params["arguments"].items()
            request = {re.sub("_(.)", lambda found: found[1].upper(), key): value for key, value in arguments}
            acts.append(Act(exchange, TOOLS[exchange.method], "tool", request))
        else:
            method = (HOST_METHODS | _SAME_AS).get(exchange.method, exchange.method)
            via = "host" if exchange.method in HOST_METHODS else "feed" if exchange.method in _SAME_AS else "service"
            acts.append(Act(exchange, method, via, exchange.params.get("request", exchange.params)))
    return acts
