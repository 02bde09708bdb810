"""Serves a Python evolution service in the child process. It passes the kit's ports in as plain objects."""

import copy
import inspect
import re
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from mse_conform.child.binding import Json, Kit, Refusal, find, require_role
from mse_conform.child.coroutines import awaited

_PORTS = ("policy", "evaluation", "delivery", "automations")
_OPTIONAL_METHODS = {
    "storage": "rewrite_proposal",
    "audit": "audit_rule",
    "revision-feed": "project_trusted_evaluation_task_revision",
}
_TELLING_METHODS = ("project_evaluation_outcome", "propose", "health")
_WITHOUT_REQUEST = ("candidates", "reviewSupervisedGrowthAdoption", "health")


class Agent:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def become(self, wire: Json) -> None:
        self.wire, self.session_id, self.execution = wire, wire["sessionId"], wire.get("execution")
        self.workspace, self.preset = wire.get("workspace"), wire.get("preset")

    def inject(self, block: str) -> None:
        self._kit.call("agent.inject", {"instance": self.wire["instance"], "text": block})


class Ports:
    """All four. A port that is down raises Refusal, whose code is `unavailable`."""

    def __init__(self, kit: Kit) -> None:
        self._call = kit.call

    def authorize(self, request: Json) -> Any:
        return self._call("policy.authorize", request)

    def recover_or_create_proposal(self, request: Json) -> Any:
        return self._call("policy.recoverOrCreateProposal", request)

    def get_proposal(self, proposal_id: str) -> Any:
        return self._call("policy.getProposal", {"proposalId": proposal_id})

    def get_trusted_task_learning_projection(self, request: Json) -> Any:
        return self._call("evaluation.getTrustedTaskLearningProjection", request)

    @contextmanager
    def writer_fence(self, request: Json) -> Iterator[str | None]:
        refusal = self._call("evaluation.enterFence", request).get("refusal")
        try:
            yield refusal
        finally:
            if refusal is None:
                self._call("evaluation.leaveFence", {})

    def prepare_agent_approval(self, agent: Agent, source_id: str) -> Any:
        return self._call("delivery.prepareAgentApproval", {"agent": agent.wire, "sourceId": source_id})

    def resolve_quality_evidence(self, run_id: str) -> Any:
        return self._call("automations.resolveQualityEvidence", {"runId": run_id})

    def validate_quality_evidence(self, proof: Json) -> Any:
        return self._call("automations.validateQualityEvidence", {"proof": proof})


class SinkOwner:
    def __init__(self, vouches: bool) -> None:
        self._vouches = vouches

    def owns(self, registration: Json) -> bool:
        return self._vouches


class Binding:
    def __init__(self, kit: Kit, name: str) -> None:
        self.kit, self.factory = kit, find(name)
        if inspect.isclass(self.factory):
            require_role(self.factory, _TELLING_METHODS, "evolution")
        self.agents: dict[str, Agent] = {}
        self.disposers: dict[str, Callable[[], None]] = {}
        self.busy = False
        self.put_off: list[tuple[str, Json, Future[Any]]] = []

    def capabilities(self) -> list[str]:
        found = [name for name, method in _OPTIONAL_METHODS.items() if hasattr(self.factory, method)]
        return sorted({*found, *getattr(self.factory, "capabilities", ())})

    def handle(self, method: str, params: Json) -> Any:
        try:
            return self._as_rival(method, params) if self.busy else self._as_first(method, params)
        except Exception as error:
            if isinstance(code := getattr(error, "code", None), str):
                raise Refusal(code, str(error)) from None
            raise

    def _as_first(self, method: str, params: Json) -> Any:
        self.busy = True
        try:
            return self._dispatch(method, params)
        finally:
            while self.put_off:
                later, its_params, outcome = self.put_off.pop()
                try:
                    outcome.set_result(self._dispatch(later, its_params))
                except Exception as error:
                    outcome.set_exception(error)
            self.busy = False

    def _as_rival(self, method: str, params: Json) -> Any:
        """The protocol races processes, not threads. So a rival that SQLite shuts out waits its turn."""
        try:
            return self._dispatch(method, params)
        except Exception as error:
            if not (self.busy and _is_shut_out(error)):
                raise
        outcome: Future[Any] = Future()
        self.put_off.append((method, params, outcome))
        return outcome.result()

    def _dispatch(self, method: str, params: Json) -> Any:
        name = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", method)
        if own := getattr(self, f"on_{name}", None):
            return awaited(own(params))
        arguments: list[Any] = [self._agent(params["agent"])] if "agent" in params else []
        if "arguments" in params:
            return awaited(self.service.call_tool(*arguments, method, params["arguments"]))
        if "request" in params and method not in _WITHOUT_REQUEST:
            arguments.append(self._with_token(params["request"]))
        return awaited(getattr(self.service, name)(*arguments))

    def on_start(self, params: Json) -> None:
        ports = {port: Ports(self.kit) if port in params["ports"] else None for port in _PORTS}
        legacy = {"legacy": params["legacy"]} if "legacy" in params else {}
        self.service = awaited(self.factory(params["settings"], **ports, **legacy))

    def on_describe(self, params: Json) -> Json:
        public = [name for name in dir(self.service) if not name.startswith("_")]
        return {
            "tools": awaited(self.service.tools()),
            "methods": [n for n in public if callable(getattr(self.service, n))],
        }

    def on_producer_generation(self, params: Json) -> Any:
        return self.service.trusted_delivery_presentation_producer_generation()

    def on_register_sink(self, params: Json) -> None:
        self.disposers[params["sink"]] = self.service.register_trusted_delivery_presentation_sink(
            {
                **{key: params[key] for key in ("protocol", "producer", "generation")},
                "publish": lambda sent: self.kit.call("delivery.publish", {"sink": params["sink"], "message": sent}),
                "owner": SinkOwner(params["vouched"]),
            }
        )

    def on_dispose_sink(self, params: Json) -> None:
        self.disposers[params["sink"]]()

    def on_rewrite_proposal(self, params: Json) -> None:
        self.service.rewrite_proposal(params)

    def _agent(self, wire: Json) -> Agent:
        agent = self.agents.setdefault(wire["instance"], Agent(self.kit))
        agent.become(wire)
        return agent

    def _with_token(self, request: Json) -> Json:
        scope = request.get("scope", {})
        if "token" not in scope:
            return request
        fields = {"workspace": scope["workspace"], "preset": scope["preset"]}
        genuine = token = self.service.canonical_evolution_host_scope(*fields.values())
        if scope["token"] == "copied":
            try:
                token = copy.copy(genuine)
            except Exception:  # Refusing to be copied is as good as being worthless afterwards.
                token = fields
        # An immutable object may answer a copy with itself, which proves nothing.
        return {**request, "scope": fields if scope["token"] != "genuine" and token is genuine else token}


def _is_shut_out(error: BaseException | None) -> bool:
    """By a connection that belongs to another thread, or by the first caller's transaction."""
    closed_door = isinstance(error, sqlite3.ProgrammingError | sqlite3.OperationalError)
    return closed_door or (error is not None and _is_shut_out(error.__context__))
