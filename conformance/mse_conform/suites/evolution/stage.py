"""Sending one request to the subject: the ports that answer it, the fault that strikes it, and the probes after it."""

import itertools
from typing import Any

from mse_conform.attach.link import Answer, Link
from mse_conform.runner.trace import Exchange
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.evolution import cast
from mse_conform.suites.evolution.ledger import Ledger
from mse_conform.suites.evolution.model.terms import NAMES, OTHER_OWNER, OUTAGES, OWNER, SCOPES, SPEC, TOOLS
from mse_conform.suites.evolution.policy import Policy
from mse_ref.spec import Json, load

PORTS = ("policy", "evaluation", "delivery", "automations")
DATABASE = "evolution.db"
_PATIENCE_MS = load("driver").limits["patience_ms"]
_DOWN = Answer(error={"code": "unavailable", "message": "the kit took this port down"})


class Stage:
    def __init__(self, link: Link, setup: Json) -> None:
        self.link, self.policy, self.ledger = link, Policy(), Ledger()
        timer = {} if setup.get("timer") else {"reconcileIntervalMs": 0}
        self.settings = {"databasePath": str(link.home / DATABASE), **timer, **setup.get("settings", {})}
        self.ports = [port for port in PORTS if port not in setup.get("without", ())]
        self.rules: dict[str, list[Json]] = {"a": []}
        """What the last probe listed in each scope that the case has touched."""
        self.serial = itertools.count(1)
        self.up, self.closed = False, False
        self.sink: str | None = None
        self.generation = self._last_generation = "generation-of-nobody"
        self.blocks: list[str] = []
        self._step: Json = {}
        self._held: list[Exchange] = []
        self._holds_left = 0
        link.ports = self._serve

    def start(self, *, sink: bool = True, legacy: Json | None = None, **facts: Any) -> None:
        params = {"settings": self.settings, "ports": self.ports} | ({"legacy": legacy} if legacy else {})
        self._step, self.sink, self.closed, self._last_generation = {}, None, False, self.generation
        self.up = self.launch(params, **facts).error is None
        self.probe()
        if sink:
            self.register()

    def launch(self, params: Json, **facts: Any) -> Exchange:
        started = self.link.start(params)
        started.facts.update(facts)
        if not started.answered:
            raise Trouble("the subject did not finish starting")
        return started

    def register(self, flaw: str | None = None) -> None:
        if "delivery" not in self.ports or self.closed or not self.up:
            return
        self.generation = self.ask("producerGeneration", {}, probe=False).result or self.generation
        # A new process may count its generations from the start again, since no capability outlives the old one.
        stale = self._last_generation + "0" * (self._last_generation == self.generation)
        generation = stale if flaw == "stale-generation" else self.generation
        name = f"sink-{next(self.serial)}"
        params = {"sink": name, "protocol": NAMES["sink_protocol"], "producer": NAMES["sink_producer"]}
        self.sink = None if flaw else name
        params |= {"generation": generation}
        if self.ask("registerSink", {**params, "vouched": flaw != "unvouched"}, flaw=flaw).error:
            self.sink = None

    def ask(
        self,
        method: str,
        params: Json,
        step: Json | None = None,
        *,
        rival: Json | None = None,
        probe: bool = True,
        **facts: Any,
    ) -> Exchange:
        """Send a request under the step's fault, denial and route. In a race, `rival` is what the second one says."""
        self._step, self._holds_left = step or {}, 1
        scope = facts.setdefault("scope", self._step.get("scope", "a"))
        self.rules.setdefault(scope, [])
        told = {key: self._step[key] for key in ("deny", "route") if key in self._step}
        events = [self.link.send(method, params, **facts, **told)]
        self.link.wait(_PATIENCE_MS, until=lambda: events[0].answered or bool(self._held))
        if self._held and self._step["fault"]["kind"] != "race":
            self._held.clear()
            events[0].facts["killed"] = True
            self.start()
            return events[0]
        if self._held:
            events.append(self.link.send(method, rival or params, rival=True))
            held = self._held.pop()
            self.link.answer(held, self._answer(held))
        for event in events:
            self._receive(self.link.wait_for(event), faulted="fault" in self._step)
        self._step = {}
        if probe:
            self.probe()
        return events[0]

    def wait(self, milliseconds: int) -> None:
        before = len(self.link.trace.exchanges) + 1
        self.link.note("wait", ms=milliseconds)
        self.link.wait(milliseconds)
        if len(self.link.trace.exchanges) > before:
            self.probe()

    def probe(self) -> None:
        """Read health and the rules, as an Agent whom Policy never denies."""
        if self.closed or not self.up:
            return
        self._receive(self.link.request("health", {"request": {}}, probe=True))
        for scope in self.rules:
            params = {"agent": cast.agent({"scope": scope}, f"probe-{scope}"), "request": {}}
            listed = self._receive(self.link.request("listRules", params, probe=True, scope=scope))
            self.rules[scope] = self.rules[scope] if listed.error else listed.result

    def _receive(self, event: Exchange, *, faulted: bool = False) -> Exchange:
        if not event.answered:
            raise Trouble(f"the subject did not answer {event.method} within {_PATIENCE_MS} virtual ms")
        if event.error and event.code == "exception" and not faulted:
            said = event.error.get("message")
            raise Trouble(f"{event.method} crashed, which is not a refusal (a refusal has a code): {said}")
        if not event.error:
            file = "tools" if event.method in TOOLS else "service" if "request" in event.params else "events"
            for problem in SPEC.schemas.problems(f"{file}#/$defs/{event.method}/$defs/result", event.result):
                raise Trouble(f"the answer to {event.method} does not fit {file}.json: {problem}")
        return event

    def _serve(self, call: Exchange) -> Answer | None:
        port, _, name = call.method.partition(".")
        if not name or port not in (*self.ports, "agent") or call.method not in SPEC.schemas.get("ports")["$defs"]:
            raise Trouble(f"the subject called {call.method}, which is not one of the ports that it was given")
        for problem in SPEC.schemas.problems(f"ports#/$defs/{call.method}/$defs/params", call.params):
            raise Trouble(f"the call to {call.method} does not fit ports.json: {problem}")
        fault = self._step.get("fault", {})
        kind = fault["kind"] if fault.get("at") == call.method else None
        if kind is None or (kind not in OUTAGES and not self._holds_left):
            return self._answer(call)
        call.facts["fault"] = kind
        # Nobody could know of an injection whose answer was lost, so those never take effect.
        if kind in ("lost", "crash-after") and call.method != "agent.inject":
            self._answer(call)
        if (kind, call.method) == ("refused", "evaluation.enterFence"):
            return Answer({"refusal": "projection-pending"})
        if kind in OUTAGES:
            return _DOWN
        self._holds_left = 0
        self._held.append(call)
        return None

    def _answer(self, call: Exchange) -> Answer:
        params, now = call.params, self.link.now
        result: Json | None = None
        call.facts["acted"] = True
        match call.method:
            case "policy.authorize":
                result = {"allowed": not self._step.get("deny")}
            case "policy.recoverOrCreateProposal":
                card = self.policy.recover_or_create(params, now)
                call.facts["card"] = card and card.id
                result = card.honestly(now) if card else {"status": "abandoned"}
            case "policy.getProposal":
                card = self.policy.cards.get(params["proposalId"])
                result = card.as_told(now) if card else None
            case "evaluation.getTrustedTaskLearningProjection":
                result = self.ledger.projection(params)
            case "evaluation.enterFence":
                result = self.ledger.fence(params)
            case "delivery.prepareAgentApproval":
                result = self._route(params)
            case "delivery.publish" if params["sink"] != self.sink:
                call.facts.update(acted=False, revoked=True)
                return _DOWN
            case "automations.resolveQualityEvidence":
                result = self.ledger.resolve(params["runId"])
            case "automations.validateQualityEvidence":
                return Answer(self.ledger.flaw not in ("invalid-proof", "no-proof"))
            case "agent.inject":
                self.blocks.append(params["text"])
        return Answer(result)

    def _route(self, params: Json) -> Json | None:
        route = self._step.get("route")
        principal = OTHER_OWNER if route == "other-owner" else OWNER
        workspace = params["agent"].get("workspace") or SCOPES["a"]["workspace"]
        binding = {"bindingId": "binding-1", "bindingVersion": 1, "bindingGeneration": 1}
        owner = {"principal": principal, "principalRecordId": f"record-{principal}", "principalVersion": 1}
        where = {"sourceId": params["sourceId"], "workspace": "/ws/other" if route == "other-workspace" else workspace}
        return None if route == "none" else {"routeVersion": 2, **where, **binding, **owner}
