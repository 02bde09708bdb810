"""The steps in which the kit is the Agent, the analyst, the host or the owner."""

import re
import string
from typing import Any

from mse_conform.runner.trace import Exchange
from mse_conform.suites.evolution import cast
from mse_conform.suites.evolution.evidence_steps import EvidenceSteps
from mse_conform.suites.evolution.model.terms import HOST_METHODS, OWNER, TOOLS, size, with_defaults
from mse_conform.suites.evolution.stage import Stage
from mse_ref.spec import Json

_TOOL_FOR = {method: tool for tool, method in TOOLS.items()}
_HOST_METHOD_FOR = {method: host for host, method in HOST_METHODS.items()}


class RequestSteps(EvidenceSteps):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._token = cast.FORGED_TOKEN
        self._last_guidance = ""
        self._last_operation = "operation-0"

    def do_observe(self, step: Json) -> None:
        rule = self._target(step)["ruleId"]
        for letter in step.get("results", "F"):
            episode = self._episode(cast.situation_of(step), letter, step.get("key", f"key-{next(self.stage.serial)}"))
            at = {"occurredAt": 1} if "key" in step else {}  # The same key at another time would be other content.
            self._call("recordEpisode", episode | at | ({"ruleId": rule} if step.get("claims") else {}), step)

    def do_review(self, step: Json) -> None:
        self._call("candidates", {}, step)

    def do_rules(self, step: Json) -> None:
        self._call("listRules", {"status": step["status"]} if "status" in step else {}, step)

    def do_audit(self, step: Json) -> None:
        if "audit" in self.link.capabilities:
            self._call("auditRule", {"ruleId": self._target(step)["ruleId"]}, step)

    def do_propose(self, step: Json, **facts: Any) -> Exchange:
        if step.get("retire"):
            request = {"operation": "retire", **self._target(step), "reason": step.get("reason", "It did not help.")}
        else:
            request = {"operation": "adopt", "situation": cast.situation_of(step), "guidance": self._guidance(step)}
        if step.get("via", "tool") != "tool":
            request |= {"ttlMs": step["ttl"]} if "ttl" in step else {}
            request |= {} if "delivery" in self.stage.ports or step.get("route") == "none" else {"principal": OWNER}
        return self._call("propose", request, step, **facts)

    def do_analyse(self, step: Json) -> None:
        review = self._call("reviewSupervisedGrowthAdoption", {}, step, cast.analyst_execution(step)).result or {}
        self._token = review.get("candidate", {}).get("reviewToken", self._token)

    def do_suggest(self, step: Json) -> None:
        token = {"forged": cast.FORGED_TOKEN, "malformed": "a token"}.get(step.get("token", ""), self._token)
        guidance = cast.guidance(step.get("wording", "plain"), token, length=step.get("bytes", 0))
        request = {"reviewToken": token, "guidance": guidance}
        reworded = {"guidance": cast.guidance("rival", token)}
        self._call("proposeSupervisedGrowthAdoption", request, step, cast.analyst_execution(step), reworded)

    def do_undo(self, step: Json) -> None:
        operation = step.get("operation", f"undo-{next(self.stage.serial)}")
        self._call("requestOwnerUndo", {**self._target(step), "operationId": operation}, step)

    def do_rollback(self, step: Json) -> None:
        self._call("rollback", self._target(step), step)

    def do_decide(self, step: Json) -> None:
        cards = self.stage.policy.open_cards(self.link.now)
        for card in {"newest": cards[-1:], "oldest": cards[:1], "all": cards}[step.get("which", "newest")]:
            card.decision, card.lie = "rejected" if step.get("reject") else "approved", step.get("tamper")
            self.link.note("decide", card=card.id, decision=card.decision, tamper=card.lie)

    def do_rewrite(self, step: Json) -> None:
        if "storage" in self.link.capabilities and not self.stage.closed:
            for card in self.stage.policy.open_cards(self.link.now)[-1:]:
                self.stage.ask("rewriteProposal", {"policyProposalId": card.id, "change": step["change"]})

    def do_reconcile(self, step: Json) -> None:
        self.stage.ask("reconcileProposals", {"request": {}}, step)

    def do_flush(self, step: Json) -> None:
        self.stage.ask("reconcileApplicationPresentations", {"request": {}}, step)

    def do_adopt(self, step: Json) -> None:
        settings = with_defaults(self.stage.settings)
        if step.get("overflow") and len(self.stage.blocks) > 1:
            shorter, longer = map(size, self.stage.blocks[-2:])
            around = longer - shorter - size(self._last_guidance)
            step = {**step, "bytes": min(settings["maxGuidanceBytes"] + 1 - longer - around, 20_000)}
        for ending in string.ascii_lowercase[: step["times"]] if "times" in step else [""]:
            one = {**step, "situation": step.get("situation", cast.SITUATION) + ending, "via": "service"}
            self.do_outcome({"results": "F" * min(settings["minSample"], 200), **one})
            if not self.do_propose(one).error:
                self.do_decide({})
                self.do_reconcile({})

    def _guidance(self, step: Json) -> str:
        scope, situation = step.get("scope", "a"), cast.situation_of(step)
        generation = (self._newest(scope, situation) or {}).get("generation")
        wording, length = step.get("wording", "plain"), step.get("bytes", 0)
        self._last_guidance = cast.guidance(wording, scope, situation, generation, length, length=length)
        return self._last_guidance

    def _target(self, step: Json) -> Json:
        rule = self._newest(step.get("of") or step.get("scope", "a"), cast.situation_of(step))
        return {"ruleId": rule["id"] if rule else cast.UNKNOWN_RULE, "expectedVersion": step.get("version", 1)}

    def _call(
        self,
        method: str,
        request: Json,
        step: Json,
        context: Json | None = None,
        reworded: Json | None = None,
        **facts: Any,
    ) -> Exchange:
        """Call a service method, or its tool or host form where the step asks for one and there is one."""
        via, smuggled = step.get("via", "tool"), cast.SMUGGLED.get(step.get("smuggle", ""), {})
        if via != "tool" and "ttlMs" in smuggled:  # A service caller may set the deadline.
            smuggled = {}
        request = smuggled | request
        if via == "host" and method in _HOST_METHOD_FOR:
            flaw, token = step.get("caller", ""), cast.scope_token(step.get("scope", "a"), step.get("caller"))
            if not step.get("repeats"):
                self._last_operation = f"operation-{next(self.stage.serial)}"
            host = {"scope": token, "principal": OWNER, "operationId": self._last_operation}
            host.pop({"no-principal": "principal", "no-operation": "operationId"}.get(flaw, ""), None)
            params = {"request": host | request}
            return self.stage.ask(_HOST_METHOD_FOR[method], params, step, smuggled=smuggled, **facts)
        tool = _TOOL_FOR.get(method) if via == "tool" else None

        def message(instance: str, fields: Json) -> Json:
            arguments = {re.sub("([A-Z])", r"_\1", key).lower(): value for key, value in fields.items()}
            agent = cast.agent(step, instance) | (context or {})
            return {"agent": agent, "arguments": arguments} if tool else {"agent": agent, "request": fields}

        instance = f"agent-{next(self.stage.serial)}"
        named = f"{step['agent']}-{step.get('scope', 'a')}" if "agent" in step else instance
        rival = message(f"rival-{instance}", request | (reworded or {}))
        return self.stage.ask(tool or method, message(named, request), step, rival=rival, smuggled=smuggled, **facts)
