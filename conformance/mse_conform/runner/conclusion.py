"""From a tally to a report, for a run and for merged shards alike."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mse_conform.runner import coverage
from mse_conform.runner.case import write_cases
from mse_conform.runner.plan import Plan
from mse_conform.runner.rebaseline import write_baseline
from mse_conform.runner.report import Finding, Report
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.tally import Tally, verdict_on
from mse_conform.runner.trouble import Trouble
from mse_ref.spec import Json


def conclude(suite: Suite, subject: str, greeting: Greeting, plan: Plan, tally: Tally, seconds: float) -> Report:
    results = tuple(tally.result(requirement, plan) for requirement in suite.requirements.values())
    stale = tally.stale(plan)
    excused = any(result.known and result.level == "MUST" for result in results)
    return Report(
        role=suite.role,
        subject=subject,
        verdict=verdict_on(results, tally.errors, stale),
        left_out=(*plan.left_out, *[f"the known failures of {tally.baseline.file} were excused"] * excused),
        requirements=results,
        findings=tuple(tally.findings[name] for name in suite.requirements if name in tally.findings),
        errors=tuple(tally.errors),
        capabilities=tuple(sorted(greeting.capabilities)),
        about=greeting.about,
        coverage=coverage.summarise(suite.spec, suite.machines, suite.code_kinds, tally.marks),
        cases=tally.cases,
        steps=tally.steps,
        seconds=round(seconds, 2),
        stale=tuple(stale),
    )


def saved(role: str, found: Finding, folder: Path | None, arguments: Sequence[str]) -> Finding:
    """Write the counterexample, and add the command that replays it. `arguments` name the subject."""
    if found.case is None or folder is None:
        return found
    file = folder / f"{found.requirement}.yaml"
    write_cases(file, role, [replace(found.case, about=found.message, shows=(found.requirement,))])
    return replace(found, replay=shlex.join(["mse-conform", "replay", str(file), *arguments]))


def record_baseline(file: Path | None, suite: Suite, plan: Plan, tally: Tally, about: Json) -> None:
    if file is None:
        return
    try:
        if tally.errors or not tally.exercised:
            raise Trouble(f"{file} was not written, because a run that was cut short cannot list every failure")
        write_baseline(file, suite, plan, tally, f"{about['profile']} profile, seed {about['seed']}")
    except Trouble as trouble:
        tally.errors.append(str(trouble))
