"""Assistant evolution: trusted outcomes become evidence, an owner approves a rule, and the rule earns its place."""

from mse_ref.evolution.contract import EvolutionError
from mse_ref.evolution.embedded.automations import EmbeddedAutomations
from mse_ref.evolution.embedded.delivery import EmbeddedDelivery
from mse_ref.evolution.embedded.evaluation import EmbeddedEvaluation
from mse_ref.evolution.embedded.policy import EmbeddedPolicy
from mse_ref.evolution.identity import Agent, HostScope, canonical_evolution_host_scope
from mse_ref.evolution.legacy import read_legacy
from mse_ref.evolution.ports import Automations, Delivery, Evaluation, Policy
from mse_ref.evolution.service import Evolution

__all__ = [
    "Agent",
    "Automations",
    "Delivery",
    "EmbeddedAutomations",
    "EmbeddedDelivery",
    "EmbeddedEvaluation",
    "EmbeddedPolicy",
    "Evaluation",
    "Evolution",
    "EvolutionError",
    "HostScope",
    "Policy",
    "canonical_evolution_host_scope",
    "read_legacy",
]
