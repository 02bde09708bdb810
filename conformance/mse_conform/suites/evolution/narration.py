"""A trace in the protocol's words. Probes and routine port calls are left out."""

from mse_conform.runner.narration import Line, brief
from mse_conform.runner.trace import Exchange, Kind
from mse_ref.spec import Json

_ROUTINE = (
    *("policy.authorize", "delivery.prepareAgentApproval", "evaluation.leaveFence", "producerGeneration"),
    *("evaluation.getTrustedTaskLearningProjection", "automations.resolveQualityEvidence", "evaluated", "finish"),
    *("automations.validateQualityEvidence", "registerSink", "start"),
)
_DULL = ("scope", "idempotencyKey", "occurredAt", "detail", "operationId", "workspace", "agentPreset")


def narrate(exchange: Exchange) -> Line | None:
    facts, params, method = exchange.facts, exchange.params, exchange.method
    odd = exchange.error or facts.get("fault") or facts.get("flaw") or exchange.result == {"allowed": False}
    if method == "start" and exchange.step and not odd:
        return Line("kit", "service", "kill and start again")
    if facts.get("probe") or (method in _ROUTINE and not odd) or (method == "wait" and params["ms"] == 1):
        return None
    if method == "decide":
        lie = f"Policy then misreports {params['tamper']}" if params["tamper"] else ""
        return Line("owner", "policy", f"{params['decision']} {params['card']}", lie)
    if exchange.kind is Kind.NOTE:
        return Line("kit", "kit", f"{method} {brief(params)}")
    answer = (exchange.code or _gist(exchange.result)) if exchange.answered else "killed"
    if exchange.kind is Kind.CALL:
        port, _, name = method.partition(".")
        return Line("service", port, f"{name} {_subject_of_call(params)}".strip(), answer)
    if receipt := facts.get("receipt"):
        task, status = receipt["projection"], receipt.get("objective", {}).get("status")
        asked = f"{receipt['situation']} {status}, {task['subjectRef']} v{task.get('version')} {facts['flaw'] or ''}"
    else:
        fields = params.get("arguments", params.get("request", params))
        asked = brief({key: value for key, value in fields.items() if key not in _DULL}, 90) if fields else ""
    scope = "" if facts.get("scope", "a") == "a" else f" in scope {facts['scope']}"
    return Line("agent" if "agent" in params else "host", "service", f"{method} {asked}".strip() + scope, answer)


def _subject_of_call(params: Json) -> str:
    if "message" in params:
        receipt = params["message"]["presentation"]
        return f"{receipt['policyProposalId']} {receipt['applicationStatus']}"
    if "resource" in params:
        return f"{params['action']} {params['resource']['id']}"
    return str(params.get("proposalId", ""))


def _gist(result: object) -> str:
    if isinstance(result, list):
        return ", ".join(map(_gist, result)) or "none"
    if isinstance(result, dict):
        if "candidates" in result:
            return _gist(result["candidates"])
        if "failures" in result:
            return f"{result.get('kind')} {result.get('situation')} {result['failures']}/{result.get('total')}"
        return next((str(result[key]) for key in ("status", "refusal", "outcome") if key in result), brief(result))
    return "" if result is None else brief(result)
