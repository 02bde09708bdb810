"""The source suite."""

from mse_conform.runner.narration import Line, brief
from mse_conform.runner.suite import Effort, Suite
from mse_conform.runner.trace import Exchange, Trace
from mse_conform.suites.harness2.attach import Attacher
from mse_conform.suites.harness2.reading import fate, fields, items
from mse_conform.suites.harness2.source.model import view
from mse_conform.suites.harness2.source.walker import Walker
from mse_conform.suites.harness2.source.world import World
from mse_ref.spec import load


def discover(trace: Trace) -> list[str]:
    if any("engine.snapshot" in exchange.facts.get("effects", ()) for exchange in trace.exchanges):
        return ["engine", "known-jobs"]
    return ["known-jobs"] if view(trace).sample.get("jobs") else []


def narrate(exchange: Exchange) -> Line | None:
    if exchange.method == "snapshot":
        answer = _jobs(exchange.result) if items(exchange.result) else fate(exchange)
        seconds = (exchange.at - load("driver").limits["start_time_ms"]) / 1000
        return Line("lab", "source", f"snapshot {brief(exchange.params['sessionId'])} at {seconds:g} s", answer)
    if exchange.method == "engine":
        return Line("engine", "source", "the jobs change", _jobs(exchange.params["jobs"]))
    if exchange.method == "start" and exchange.step:
        return Line("lab", "source", "restart")
    return None


def _jobs(rows: object) -> str:
    return brief([f"{row.get('id')}: {row.get('status')}" for row in map(fields, items(rows))], 120)


SUITE = Suite(
    role="source",
    protocol="harness2",
    world=World,
    walker=Walker,
    view=view,
    checks_module=f"{__package__}.checks",
    efforts={"quick": Effort(3, 6), "default": Effort(15, 12), "thorough": Effort(200, 30)},
    binding=f"{__package__}.binding:Binding",
    reference=f"{__package__}.reference:Mirror",
    attachers=Attacher(World, discover, ({"do": "read"},)).ways,
    narrate=narrate,
    takes_sample=True,
)
