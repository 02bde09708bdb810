"""The experiment-runner suite."""

from mse_conform.runner.suite import Effort, Suite
from mse_conform.runner.trace import Trace
from mse_conform.suites.harness2.attach import Attacher
from mse_conform.suites.harness2.experiment_runner.boundaries import enumerate_cases
from mse_conform.suites.harness2.experiment_runner.coverage import coverage
from mse_conform.suites.harness2.experiment_runner.model.view import view
from mse_conform.suites.harness2.experiment_runner.narration import narrate
from mse_conform.suites.harness2.experiment_runner.walker import Walker
from mse_conform.suites.harness2.experiment_runner.world import World


def discover(trace: Trace) -> list[str]:
    return ["codes"] if trace.named("run")[0].code == "invalid-job" else []


SUITE = Suite(
    role="experiment-runner",
    protocol="harness2",
    world=World,
    walker=Walker,
    view=view,
    checks_module=f"{__package__}.checks",
    efforts={"quick": Effort(3, 4), "default": Effort(6, 6), "thorough": Effort(400, 12)},
    binding=f"{__package__}.binding:Binding",
    reference="mse_ref.harness2:ExperimentRunner",
    attachers=Attacher(World, discover, ({"do": "run", "job": {"k": 0}},)).ways,
    enumerate=enumerate_cases,
    narrate=narrate,
    coverage=coverage,
    machines=("status", "phase", "call", "memory"),
    code_kinds=("reason", "refusal", "outcome"),
    quick_warnings=True,
    takes_sample=True,
)
