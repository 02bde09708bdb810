"""The parts of one service, each made from those before it."""

from typing import Protocol, TypeVar

from mse_ref.evolution.access import Access
from mse_ref.evolution.analyst import Analyst
from mse_ref.evolution.candidates import Candidates
from mse_ref.evolution.cards import Cards
from mse_ref.evolution.episodes import Episodes
from mse_ref.evolution.exposures import Exposures
from mse_ref.evolution.guidance import Guidance
from mse_ref.evolution.legacy import Importer
from mse_ref.evolution.outbox import Outbox
from mse_ref.evolution.part import Part, Shared
from mse_ref.evolution.proofs import Proofs
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.requests import Requests
from mse_ref.evolution.rollback import Rollbacks
from mse_ref.evolution.rules import Rules
from mse_ref.evolution.settlement import Settlement
from mse_ref.evolution.tools import Service, Tools
from mse_ref.evolution.votes import Votes

P = TypeVar("P", bound=Part)


class Chooser(Protocol):
    def __call__(self, kind: type[P]) -> type[P]:
        """The class that plays this part."""


class Parts:
    def __init__(self, shared: Shared, service: Service, chosen: Chooser) -> None:
        self.shared, self.db = shared, shared.db
        self.access = chosen(Access)(shared)
        self.cards = chosen(Cards)(shared)
        self.proofs = chosen(Proofs)(shared)
        self.rules = chosen(Rules)(shared)
        self.exposures = chosen(Exposures)(shared, self.rules)
        self.episodes = chosen(Episodes)(shared, self.exposures)
        self.guidance = chosen(Guidance)(shared, self.access, self.rules, self.exposures)
        self.outbox = chosen(Outbox)(shared, self.rules)
        self.proposals = chosen(Proposals)(shared, self.cards, self.rules, self.outbox)
        self.votes = chosen(Votes)(shared, self.proofs, self.rules, self.exposures, self.episodes, self.proposals)
        self.candidates = chosen(Candidates)(shared, self.rules, self.votes)
        self.rollbacks = chosen(Rollbacks)(shared, self.rules, self.candidates)
        self.settlement = chosen(Settlement)(
            shared, self.cards, self.rules, self.outbox, self.proposals, self.votes, self.candidates
        )
        self.requests = chosen(Requests)(
            shared, self.access, self.rules, self.proposals, self.votes, self.candidates, self.settlement
        )
        self.analyst = chosen(Analyst)(shared, self.proposals, self.candidates, self.requests)
        self.importer = chosen(Importer)(shared, self.rules, self.episodes, self.outbox, self.proposals)
        self.tools = chosen(Tools)(shared, self.access, service)
