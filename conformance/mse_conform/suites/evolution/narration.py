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
    odd = any((exchange.error, facts.get("fault"), facts.get("flaw"), exchange.result == {"allowed": False}))
    routine = method in _ROUTINE and not odd
    if routine and method == "start" and exchange.step:
        return Line("kit", "service", "kill and start again")
    if any((routine, facts.get("probe"), method == "wait" and params["ms"] == 1)):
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
    scope = "" if facts.get("scope", "a") == "a" else f" in scope {facts['scope']}"
    asked = f"{method} {_subject_of_request(params, facts)}".strip() + scope
    return Line("agent" if "agent" in params else "host", "service", asked, answer)


def _subject_of_request(params: Json, facts: Json) -> str:
    if receipt := facts.get("receipt"):
        task, status = receipt["projection"], receipt.get("objective", {}).get("status")
        return f"{receipt['situation']} {status}, {task['subjectRef']} v{task.get('version')} {facts['flaw'] or ''}"
    fields = params.get("arguments", params.get("request", params))
    return brief({key: value for key, value in fields.items() if key not in _DULL}, 90) if fields else ""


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
