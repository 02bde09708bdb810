"""What someone asked for, on the command line or in a test, laid over the settings."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from mse_conform import hosts
from mse_conform.attach.target import UNNAMED, Target
from mse_conform.runner.baseline import Baseline, read_baseline
from mse_conform.runner.output import OWN_FOLDER
from mse_conform.runner.plan import Options, Shard, scenarios
from mse_conform.runner.rebaseline import earlier_baseline
from mse_conform.runner.suite import Suite
from mse_conform.runner.trouble import Trouble
from mse_conform.settings import Settings
from mse_ref.spec import load
from mse_ref.spec.schemas import nearest


def baseline_for(suite: Suite, file: Path | None, write_to: Path | None) -> Baseline | None:
    """A baseline that is being written anew is not also obeyed."""
    if write_to:
        earlier_baseline(write_to, suite)  # Refuse a foreign file now, not after the run.
    if file is None or (write_to and write_to.resolve() == file.resolve()):
        return None
    baseline = read_baseline(file, suite)
    first = load("driver").data("first_cases")["cases"].get(suite.role)
    if first is None or all(entry.breaks for entry in baseline.known):
        return baseline
    names = {f"{topic}/{name}" for topic, names in first.items() for name in names}
    return replace(baseline, later_cases=tuple(case.name for case in scenarios(suite) if case.name not in names))


def options_for(
    suite: Suite, settings: Settings, shard: Shard | None = None, write_baseline: Path | None = None, **given: Any
) -> Options:
    fail_fast = settings.get("fail-fast", given.get("fail_fast") or None, False)
    if write_baseline and (shard or given.get("fail_fast")):
        other = "--shard; give it to `merge`" if shard else "--fail-fast, which hides the later failures"
        raise Trouble(f"--write-baseline does not go with {other}")
    only = settings.get("only", given.get("only") or None, ())
    capabilities = settings.get("capabilities", given.get("capability") or None, ())
    for name in capabilities:
        if name not in suite.capabilities:
            raise Trouble(f"{name!r} is no capability of the role {suite.role}; {nearest(name, suite.capabilities)}")
    return Options(
        profile=str(settings.get("profile", given.get("profile"), "default")),
        seed=int(settings.get("seed", given.get("seed"), 0)),
        only=(only,) if isinstance(only, str) else tuple(only),
        fail_fast=fail_fast and not write_baseline,
        save_to=OWN_FOLDER,
        baseline=baseline_for(suite, settings.path("baseline", given.get("baseline")), write_baseline) or Baseline(),
        write_baseline=write_baseline,
        shard=shard,
        jobs=settings.get("jobs", given.get("jobs")),
        capabilities=frozenset(capabilities),
    )


def subject_of(settings: Settings) -> Target:
    if settings.target is None or settings.target.kind == UNNAMED:
        plugins = "".join(f"--{host.name} {host.metavar}, " for host in hosts.profiles())
        raise Trouble(
            f"name a subject: {plugins}--python MODULE:NAME, --reference, or -- COMMAND; or put it in mse-conform.yaml"
        )
    return settings.target
