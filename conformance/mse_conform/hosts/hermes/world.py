"""The adapter's world, kept to what can happen in Hermes."""

from mse_conform.attach.link import Link
from mse_conform.suites.mse.adapter.world.world import AdapterWorld
from mse_ref.spec import Json


class HermesWorld(AdapterWorld):
    """Hermes puts a random part in every turn's id, so no two turns ever share one."""

    def __init__(self, link: Link, setup: Json) -> None:
        super().__init__(link, {**setup, "sharedTurnIds": False})

    def do(self, step: Json) -> None:
        super().do({**step, "reuse": "session"} if "reuse" in step else step)
