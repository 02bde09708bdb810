"""The evolution role."""

from mse_conform.runner.suite import Effort, Suite
from mse_conform.suites.evolution.model.view import view_of
from mse_conform.suites.evolution.narration import narrate
from mse_conform.suites.evolution.reach import marks
from mse_conform.suites.evolution.sweeps import sweep
from mse_conform.suites.evolution.walker import Walker
from mse_conform.suites.evolution.world import World

SUITE = Suite(
    role="evolution",
    protocol="evolution",
    world=World,
    walker=Walker,
    view=view_of,
    checks_module=f"{__package__}.checks",
    efforts={"quick": Effort(5, 25), "default": Effort(50, 40), "thorough": Effort(600, 60)},
    binding=f"{__package__}.binding:Binding",
    reference=f"{__package__}.reference:Reference",
    enumerate=sweep,
    narrate=narrate,
    coverage=marks,
    machines=("rule", "proposal", "outbox"),
    code_kinds=("error", "conflict"),
    load_requirement="EV-TRUST-01",
)
