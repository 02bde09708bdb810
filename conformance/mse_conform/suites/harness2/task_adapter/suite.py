"""The task-adapter suite."""

from mse_conform.runner.narration import Line, brief
from mse_conform.runner.suite import Effort, Suite
from mse_conform.runner.trace import Exchange, Trace
from mse_conform.suites.harness2.attach import Attacher
from mse_conform.suites.harness2.reading import fate, fields, shown
from mse_conform.suites.harness2.task_adapter.model import view
from mse_conform.suites.harness2.task_adapter.walker import Walker
from mse_conform.suites.harness2.task_adapter.world import World


def discover(trace: Trace) -> list[str]:
    return ["improved-sample"] if "improved" in view(trace).hints else []


def narrate(exchange: Exchange) -> Line | None:
    method, facts = exchange.method, exchange.facts
    answer = fate(exchange)
    if method == "effects":
        return None
    if method == "execute":
        fixture, cancel = facts.get("fixture", "given"), facts.get("cancel")
        notes = [f"edit: {facts.get('edit', 'none')}", *[f"{fixture} fixture"] * (fixture != "given")]
        notes += [f"cancelled {cancel}"] * bool(cancel) + ["claims success"] * bool(facts.get("claims"))
        if receipt := fields(exchange.result):
            answer = f"{shown(receipt.get('outcome'))} {brief(receipt.get('metrics'))}"
        return Line("runner", "adapter", f"execute {exchange.params['fixture']['id']} ({', '.join(notes)})", answer)
    if method == "validate":
        return Line(
            "runner", "adapter", f"validate (edit: {facts['edit']})", answer.replace("returned null", "accepted")
        )
    if method == "compare":
        kind = f"{facts['how']}: {facts['side']}, {facts['where']}" if "how" in facts else "real evidence"
        kind += f", only {facts['metric']}" if "metric" in facts else ""
        return Line("runner", "adapter", f"compare ({kind})", answer) if facts else None
    if method == "start":
        declared = {
            key: value for key, value in fields(exchange.result).items() if key in ("id", "version", "isolated")
        }
        return Line("runner", "adapter", "start", brief(declared, 80))
    return Line("runner", "adapter", method, answer)


SUITE = Suite(
    role="task-adapter",
    protocol="harness2",
    world=World,
    walker=Walker,
    view=view,
    checks_module=f"{__package__}.checks",
    efforts={"quick": Effort(3, 6), "default": Effort(15, 10), "thorough": Effort(200, 20)},
    binding=f"{__package__}.binding:Binding",
    reference=f"{__package__}.reference:Ledger",
    attachers=Attacher(World, discover).ways,
    narrate=narrate,
    takes_sample=True,
)
