"""The parts of one service, and what they share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mse_ref.base.clock import Clock
    from mse_ref.base.ids import IdSource
    from mse_ref.evolution.access import Access
    from mse_ref.evolution.analyst import Analyst
    from mse_ref.evolution.candidates import Candidates
    from mse_ref.evolution.cards import Cards
    from mse_ref.evolution.database import Database
    from mse_ref.evolution.episodes import Episodes
    from mse_ref.evolution.exposures import Exposures
    from mse_ref.evolution.guidance import Guidance
    from mse_ref.evolution.legacy import Importer
    from mse_ref.evolution.outbox import Outbox
    from mse_ref.evolution.ports import Automations, Delivery, Evaluation, Policy
    from mse_ref.evolution.proofs import Proofs
    from mse_ref.evolution.proposals import Proposals
    from mse_ref.evolution.requests import Requests
    from mse_ref.evolution.rollback import Rollbacks
    from mse_ref.evolution.rules import Rules
    from mse_ref.evolution.settings import Settings
    from mse_ref.evolution.settlement import Settlement
    from mse_ref.evolution.tools import Tools
    from mse_ref.evolution.votes import Votes


class Parts:
    """Filled in once, by the service. A part finds the others here, so they can be made in any order."""

    settings: Settings
    db: Database
    clock: Clock
    ids: IdSource
    policy: Policy
    evaluation: Evaluation
    delivery: Delivery | None
    automations: Automations | None

    access: Access
    analyst: Analyst
    candidates: Candidates
    cards: Cards
    episodes: Episodes
    exposures: Exposures
    guidance: Guidance
    importer: Importer
    outbox: Outbox
    proofs: Proofs
    proposals: Proposals
    requests: Requests
    rollbacks: Rollbacks
    rules: Rules
    settlement: Settlement
    tools: Tools
    votes: Votes


@dataclass(eq=False)
class Part:
    parts: Parts

    @property
    def db(self) -> Database:
        return self.parts.db

    @property
    def settings(self) -> Settings:
        return self.parts.settings

    def now(self) -> int:
        return self.parts.clock()
