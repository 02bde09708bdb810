"""The memory-port suite."""

from mse_conform.runner.narration import Line
from mse_conform.runner.suite import Effort, Suite
from mse_conform.runner.trace import Exchange, Trace
from mse_conform.suites.harness2.attach import Attacher
from mse_conform.suites.harness2.memory_port.model import view
from mse_conform.suites.harness2.memory_port.walker import Walker
from mse_conform.suites.harness2.memory_port.world import World
from mse_conform.suites.harness2.reading import fate, returned


def discover(trace: Trace) -> list[str]:
    seen = view(trace)
    if seen.runs[0].marker in seen.looks[0].store:
        return ["visible-store", "visible-runs"]
    return ["visible-runs"] if all(map(seen.looks[-1].holds, seen.runs)) else []


def narrate(exchange: Exchange) -> Line | None:
    method, facts, params = exchange.method, exchange.facts, exchange.params
    if method == "remember":
        notes = ["ineligible"] * (not params["result"]["gate"]["eligible"]) + ["no lesson"] * (not params["experience"])
        notes += [f"cancelled {facts.get('cancel')}"] * ("cancel" in facts) + ["reworded"] * ("reworded" in facts)
        text = f"remember run {facts['run']} ({', '.join([params['result']['jobId'], *notes])})"
        return Line("runner", "memory", text, "done" if returned(exchange) else fate(exchange))
    if method == "recall":
        count = f"{len(exchange.result)} lessons" if isinstance(exchange.result, list) else fate(exchange)
        return Line("runner", "memory", f"recall for {params['sessionId']}", count)
    return Line("runner", "memory", "restart") if method == "start" and exchange.step else None


SUITE = Suite(
    role="memory-port",
    protocol="harness2",
    world=World,
    walker=Walker,
    view=view,
    checks_module=f"{__package__}.checks",
    efforts={"quick": Effort(3, 6), "default": Effort(15, 10), "thorough": Effort(200, 20)},
    binding=f"{__package__}.binding:Binding",
    reference="mse_ref.harness2:FileMemory",
    attachers=Attacher(World, discover, ({"do": "remember", "run": 1}, {"do": "remember", "run": 2})).ways,
    narrate=narrate,
    takes_sample=True,
)
