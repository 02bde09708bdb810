"""Judging what the shards of one run covered together."""

import json
from collections.abc import Sequence
from pathlib import Path

from mse_conform.runner import shards
from mse_conform.runner.baseline import Baseline
from mse_conform.runner.conclusion import conclude, record_baseline, with_cases_saved
from mse_conform.runner.narration import brief
from mse_conform.runner.plan import STOPPED_EARLY
from mse_conform.runner.report import Report
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trouble import Trouble
from mse_conform.runner.versions import versions
from mse_ref.spec import InputError, Json, load

MAX_SHARD_BYTES = 64 * 2**20
_MOST_MISSING_NAMED = 10

Named = tuple[str, Json]
"""A shard's report, and where it came from."""


def read_shard(file: Path) -> Named:
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_SHARD_BYTES + 1)
        if len(content) > MAX_SHARD_BYTES:
            raise InputError(file, None, f"larger than the limit of {MAX_SHARD_BYTES // 2**20} MiB")
        report = json.loads(content)
    except OSError as error:
        raise InputError(file, None, error.strerror or "cannot be read") from None
    except (ValueError, RecursionError) as error:
        raise InputError(file, getattr(error, "lineno", None), "not a whole JSON report; was it cut off?") from None
    if not isinstance(report, dict) or "shard" not in report:
        raise InputError(file, None, "not the report of a shard; write one with --shard I/N --json FILE")
    for problem in load("driver").schemas.problems("shard", report):
        raise InputError(file, None, f"not a shard that this kit can read: {problem}")
    return str(file), report


def merge(
    suite: Suite,
    named: Sequence[Named],
    baseline: Baseline | None = None,
    write_baseline: Path | None = None,
    save_to: Path | None = None,
) -> Report:
    """Without a baseline, the one that the shards ran with holds."""
    _require_alike(suite, named)
    _require_complete(named)
    reports = sorted((report for _, report in named), key=lambda report: report["shard"]["index"])
    first, plan = reports[0], shards.plan_of(reports)
    if write_baseline and STOPPED_EARLY in plan.left_out:
        raise Trouble("a baseline cannot be written from shards that ran with --fail-fast")
    if baseline and plan.written:
        baseline.require_cases(plan.written)
    tally = shards.tally_of(reports, baseline or Baseline.from_json(first["shard"]["same"]["baseline"]))
    if strange := {breach.finding.requirement for breach in tally.breaches} - set(suite.requirements):
        raise Trouble(f"the shards report on {min(strange)!r}, which is no requirement of the role {suite.role}")
    tally.knowledge.compare(tally.breaches, tally.played, plan.scope)
    greeting = Greeting(frozenset(first["capabilities"]), first["about"])
    record_baseline(write_baseline, suite, plan, tally, greeting)
    merged = conclude(suite, first["subject"], greeting, plan, tally, max(report["seconds"] for report in reports))
    return with_cases_saved(merged, save_to, first["shard"]["same"]["arguments"])


def _identity(report: Json) -> Json:
    shard = report["shard"]
    return {
        "role": report["role"],
        "subject": report["subject"],
        "number of shards": shard["count"],
        **{f"{key} version" if key in ("kit", "spec") else key: value for key, value in report["about"].items()},
        "capabilities": report["capabilities"],
        **shard["same"],
        **{f"planned {key}": value for key, value in shard["plan"].items()},
    }


def _require_alike(suite: Suite, named: Sequence[Named]) -> None:
    first_name, first = named[0][0], _identity(named[0][1])
    for name, report in named[1:]:
        other = _identity(report)
        for key in {**first, **other}:
            if first.get(key) != other.get(key):
                errors = [error for each in (named[0][1], report) if not each["cases"] for error in each["errors"]]
                raise Trouble(
                    f"{first_name} and {name} are not shards of one run: they differ in {key} "
                    f"({brief(first.get(key))} and {brief(other.get(key))})"
                    + "".join(f"\nOne of them could not start: {error}" for error in errors[:1])
                )
    for key, version in versions(suite).items():
        if (theirs := first.get(f"{key} version")) != version:
            raise Trouble(f"the shards ran with {key} version {theirs}, and this is {version}; merge with the same kit")


def _require_complete(named: Sequence[Named]) -> None:
    count, seen = named[0][1]["shard"]["count"], dict[int, str]()
    for name, report in named:
        index = report["shard"]["index"]
        if index in seen:
            raise Trouble(f"{seen[index]} and {name} are both shard {index}/{count}")
        if index > count:
            raise Trouble(f"{name} claims to be shard {index}/{count}")
        seen[index] = name
    if missing := [f"{index}/{count}" for index in range(1, count + 1) if index not in seen]:
        more = ", ..." * (len(missing) > _MOST_MISSING_NAMED)
        raise Trouble(f"missing shard {', '.join(missing[:_MOST_MISSING_NAMED])}{more}; a verdict needs them all")
