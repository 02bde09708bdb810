"""The core role."""

from mse_conform.runner.suite import Effort, Suite
from mse_conform.suites.mse.core.attach.subjects import attach_core
from mse_conform.suites.mse.core.model.story import follow
from mse_conform.suites.mse.core.narration import narrate, reached
from mse_conform.suites.mse.core.ruled import ruled_cases
from mse_conform.suites.mse.core.walker import Walker
from mse_conform.suites.mse.core.world import World

SUITE = Suite(
    role="core",
    protocol="mse",
    world=World,
    walker=Walker,
    view=follow,
    checks_module="mse_conform.suites.mse.core.checks",
    efforts={"quick": Effort(3, 15), "default": Effort(8, 25), "thorough": Effort(200, 50)},
    binding="mse_conform.suites.mse.core.binding:Binding",
    reference="mse_conform.suites.mse.core.reference:Reference",
    attachers=dict.fromkeys(("command", "serve", "driver", "python", "reference"), attach_core),
    enumerate=ruled_cases,
    narrate=narrate,
    coverage=reached,
    machines=("lesson", "generation", "receipt", "evaluation_ticket", "reflection_ticket"),
    code_kinds=("error", "reason", "skip", "gate", "check"),
    narrowing={
        "clock": "the core does not obey the kit's clock, so nothing that takes time was judged",
        "store_format": "the core has a store format of its own, so migration and prepared stores were not judged",
    },
    quick_warnings=True,
)
