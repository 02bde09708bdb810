"""What the service needs from its neighbours. The messages are those of `specs/evolution/schemas/ports.json`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

from mse_ref.evolution.contract import EvolutionError
from mse_ref.evolution.identity import Agent
from mse_ref.spec import Json


class Policy(Protocol):
    def authorize(self, request: Json) -> Json: ...

    def recover_or_create_proposal(self, request: Json) -> Json: ...

    def get_proposal(self, proposal_id: str) -> Json | None: ...


class Evaluation(Protocol):
    def get_trusted_task_learning_projection(self, request: Json) -> Json | None: ...

    def writer_fence(self, request: Json) -> AbstractContextManager[str | None]:
        """Keep other writers out during the block. It gives None, or the reason why the evidence no longer stands."""


class Delivery(Protocol):
    def prepare_agent_approval(self, agent: Agent, source_id: str) -> Json | None: ...


class Automations(Protocol):
    def resolve_quality_evidence(self, run_id: str) -> Json | None: ...

    def validate_quality_evidence(self, proof: Json) -> bool: ...


@contextmanager
def asking(port: str) -> Iterator[None]:
    """However a port fails, the request fails closed."""
    try:
        yield
    except Exception as error:
        raise EvolutionError("unavailable", f"{port} did not answer: {error}") from error
