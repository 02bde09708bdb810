"""A Delivery with one owner, which keeps what became of each card."""

from collections.abc import Callable

from mse_ref.evolution.contract import NAMES, EvolutionError
from mse_ref.evolution.identity import Agent
from mse_ref.evolution.service import Evolution
from mse_ref.spec import Json


class EmbeddedDelivery:
    def __init__(self, principal: str, show: Callable[[Json], object] = lambda receipt: None) -> None:
        """`show` is given each receipt. If it raises, the service tries again later."""
        self.principal, self._show = principal, show
        self.receipts: dict[str, Json] = {}
        """By the card's id."""
        self._registration: Json | None = None
        self._dispose: Callable[[], None] = lambda: None

    def prepare_agent_approval(self, agent: Agent, source_id: str) -> Json:
        return {
            "routeVersion": 2,
            "sourceId": source_id,
            "bindingId": "embedded",
            "bindingVersion": 1,
            "bindingGeneration": 1,
            "workspace": agent.workspace,
            "principal": self.principal,
            "principalRecordId": self.principal,
            "principalVersion": 1,
        }

    def connect(self, service: Evolution) -> None:
        """Let this instance of the service publish, and no earlier one."""

        def publish(message: Json) -> None:
            if not self.owns(registration):
                raise EvolutionError("forbidden", "this capability was revoked")
            receipt = message["presentation"]
            if self.receipts.get(receipt["policyProposalId"]) != receipt:
                self._show(receipt)
                self.receipts[receipt["policyProposalId"]] = receipt

        self.disconnect()
        registration = self._registration = {
            "protocol": NAMES["sink_protocol"],
            "producer": NAMES["sink_producer"],
            "generation": service.trusted_delivery_presentation_producer_generation(),
            "publish": publish,
            "owner": self,
        }
        self._dispose = service.register_trusted_delivery_presentation_sink(registration)

    def disconnect(self) -> None:
        self._registration = None
        self._dispose()

    def owns(self, registration: Json) -> bool:
        return registration is self._registration
