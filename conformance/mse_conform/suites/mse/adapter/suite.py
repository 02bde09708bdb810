"""The adapter role."""

import pkgutil

from mse_conform import hosts
from mse_conform.runner.suite import Effort, Suite
from mse_conform.suites.mse.adapter.coverage import marks
from mse_conform.suites.mse.adapter.long_runs import long_runs
from mse_conform.suites.mse.adapter.mishaps import failing_calls, stopped_turns
from mse_conform.suites.mse.adapter.model.facts import SPEC
from mse_conform.suites.mse.adapter.model.reader import view_of
from mse_conform.suites.mse.adapter.narrate import narrate
from mse_conform.suites.mse.adapter.probe import Declared
from mse_conform.suites.mse.adapter.settlement_paths import settlement_paths
from mse_conform.suites.mse.adapter.walker import AdapterWalker
from mse_conform.suites.mse.adapter.world.world import AdapterWorld

_RULES = (settlement_paths, long_runs, failing_calls, stopped_turns)

SUITE = Suite(
    role="adapter",
    protocol="mse",
    world=AdapterWorld,
    walker=AdapterWalker,
    # Imported late, since Hypothesis is slow to load and most commands draw nothing.
    values=lambda literals: pkgutil.resolve_name(f"{__package__}.values:values_for")(literals),
    host_table=hosts.table,
    waivers=SPEC.data("duties")["waivers"],
    view=view_of,
    checks_module=f"{__package__}.checks",
    efforts={"quick": Effort(6, 25), "default": Effort(50, 40), "thorough": Effort(1500, 80)},
    binding=f"{__package__}.binding:AdapterBinding",
    reference="mse_ref.bridge:Bridge",
    attachers={**hosts.attachers(), **dict.fromkeys(("python", "command", "driver"), Declared)},
    enumerate=lambda profile, has: (case for rule in _RULES for case in rule(profile, has)),
    narrate=narrate,
    coverage=marks,
    machines=("turn", "receipt", "settlement"),
    code_kinds=("reason",),
    quick_warnings=True,
    load_requirement="MSE-HOST-01",
    narrowing={"clock": "the subject's clock cannot be driven, so waits and most retries were not judged"},
)
