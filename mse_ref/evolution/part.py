"""What every part of one service shares. A part names, as its fields, the other parts that it needs."""

from dataclasses import dataclass

from mse_ref.base.clock import Clock
from mse_ref.base.ids import IdSource
from mse_ref.evolution.database import Database
from mse_ref.evolution.ports import Automations, Delivery, Evaluation, Policy
from mse_ref.evolution.settings import Settings


@dataclass
class Shared:
    settings: Settings
    db: Database
    clock: Clock
    ids: IdSource
    policy: Policy
    evaluation: Evaluation
    delivery: Delivery | None
    automations: Automations | None


@dataclass(eq=False)
class Part:
    shared: Shared

    @property
    def db(self) -> Database:
        return self.shared.db

    @property
    def settings(self) -> Settings:
        return self.shared.settings

    def now(self) -> int:
        return self.shared.clock()
