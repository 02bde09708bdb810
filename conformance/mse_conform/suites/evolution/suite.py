"""The evolution role."""

from pathlib import Path

from mse_conform.attach.driven import Driven
from mse_conform.attach.node import module_arguments, node_command
from mse_conform.attach.target import Target
from mse_conform.runner.suite import Effort, Subject, Suite
from mse_conform.suites.evolution.model.view import view_of
from mse_conform.suites.evolution.narration import narrate
from mse_conform.suites.evolution.reach import marks
from mse_conform.suites.evolution.sweeps import sweep
from mse_conform.suites.evolution.walker import Walker
from mse_conform.suites.evolution.world import World


def _in_node(suite: Suite, target: Target) -> Subject:
    driver = Path(__file__).with_name("driver.mjs")
    return Driven(suite, target, node_command(driver, *module_arguments(target.value[0])))


SUITE = Suite(
    role="evolution",
    protocol="evolution",
    world=World,
    walker=Walker,
    view=view_of,
    checks_module=f"{__package__}.checks",
    efforts={"quick": Effort(5, 25), "default": Effort(12, 40), "thorough": Effort(600, 60)},
    binding=f"{__package__}.binding:Binding",
    reference=f"{__package__}.reference:Reference",
    attachers={"node": _in_node},
    enumerate=sweep,
    narrate=narrate,
    coverage=marks,
    machines=("rule", "proposal", "outbox"),
    code_kinds=("error", "conflict"),
    load_requirement="EV-TRUST-01",
    quick_warnings=True,
)
