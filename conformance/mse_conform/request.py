"""What someone asked for, on the command line or in a test, laid over the settings."""

import os
from pathlib import Path
from typing import Any

from mse_conform.attach.target import UNNAMED, Target
from mse_conform.runner.baseline import Baseline, read_baseline
from mse_conform.runner.plan import Options, Shard
from mse_conform.runner.rebaseline import earlier_baseline
from mse_conform.runner.suite import Suite
from mse_conform.runner.trouble import Trouble
from mse_conform.settings import Settings

COUNTEREXAMPLES = Path(".mse-conform")


def baseline_for(suite: Suite, file: Path | None, write_to: Path | None) -> Baseline | None:
    """A baseline that is being written anew is not also obeyed."""
    if write_to:
        earlier_baseline(write_to, suite)  # Refuse a foreign file now, not after the run.
    if file is None or (write_to and write_to.resolve() == file.resolve()):
        return None
    return read_baseline(file, suite)


def options_for(
    suite: Suite, settings: Settings, shard: Shard | None = None, write_baseline: Path | None = None, **given: Any
) -> Options:
    fail_fast = settings.get("fail-fast", given.get("fail_fast") or None, False)
    if write_baseline and (shard or given.get("fail_fast")):
        other = "--shard; give it to `merge`" if shard else "--fail-fast, which hides the later failures"
        raise Trouble(f"--write-baseline does not go with {other}")
    only = settings.get("only", given.get("only") or None, ())
    slow = settings.target is not None and settings.target.kind in suite.slow_kinds
    return Options(
        profile=str(settings.get("profile", given.get("profile"), "default")),
        seed=int(settings.get("seed", given.get("seed"), 0)),
        only=(only,) if isinstance(only, str) else tuple(only),
        fail_fast=fail_fast and not write_baseline,
        save_to=COUNTEREXAMPLES,
        baseline=baseline_for(suite, settings.path("baseline", given.get("baseline")), write_baseline) or Baseline(),
        write_baseline=write_baseline,
        shard=shard,
        jobs=int(settings.get("jobs", given.get("jobs"), min(os.cpu_count() or 1, 8) if slow else 1)),
    )


def subject_of(settings: Settings) -> Target:
    if settings.target is None or settings.target.kind == UNNAMED:
        raise Trouble(
            "name a subject: --hermes DIR, --dsh DIR, --python MODULE:NAME, --reference, or -- COMMAND; "
            "or put it in mse-conform.yaml"
        )
    return settings.target
