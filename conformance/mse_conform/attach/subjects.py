"""From a target to a subject."""

from collections.abc import Callable

from mse_conform.attach.driven import Driven, python_subject
from mse_conform.attach.target import Target
from mse_conform.runner.suite import Subject, Suite
from mse_conform.runner.trouble import Trouble

_COMMON: dict[str, Callable[[Suite, Target], Subject]] = {
    "reference": lambda suite, target: python_subject(suite, target, suite.binding, suite.reference),
    "python": lambda suite, target: python_subject(suite, target, suite.binding, *target.value),
    "command": lambda suite, target: Driven(suite, target, target.value),
    "driver": lambda suite, target: Driven(suite, target, target.value),
}


def attach(suite: Suite, target: Target) -> Subject:
    attachers = {**_COMMON, **suite.attachers}
    way = f"{target.kind} live" if target.live else target.kind
    if way not in attachers:
        asked = f"--{target.kind} --live" if target.live else f"--{target.kind}"
        raise Trouble(f"the role {suite.role} cannot be attached with {asked}")
    if target.host and not (target.live or suite.in_real_host):
        raise Trouble("--host is for --live runs")
    if target.sample and not suite.takes_sample:
        raise Trouble(f"the role {suite.role} takes no --sample")
    if target.tools and target.kind != "agent":
        raise Trouble("--tool is for --agent runs")
    return attachers[way](suite, target)
