"""From a tally to a report, for a run and for merged shards alike."""

import shlex
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from mse_conform.runner import coverage
from mse_conform.runner.case import cases_as_yaml
from mse_conform.runner.output import tagged, write_text
from mse_conform.runner.plan import Plan
from mse_conform.runner.rebaseline import write_baseline
from mse_conform.runner.report import Finding, Report, Waiver
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.tally import Tally, verdict_on
from mse_conform.runner.trouble import Trouble

_LOOSE = (
    "{} was written for other cases than these, so only its symptoms were compared and not the cases that show them"
)


def conclude(suite: Suite, subject: str, greeting: Greeting, plan: Plan, tally: Tally, seconds: float) -> Report:
    findings, knowledge = tally.findings(), tally.knowledge
    results = tuple(tally.result(requirement, plan, findings) for requirement in suite.requirements.values())
    lost = sorted({*plan.pinned, *tally.baseline.capabilities} - greeting.capabilities) if plan.probed else []
    excused = any(result.known and result.level == "MUST" for result in results)
    unsure = [why for why in tally.unrepeated.values() if why not in tally.errors]
    loose = [_LOOSE.format(tally.baseline.file)] * knowledge.is_loose
    return Report(
        role=suite.role,
        subject=subject,
        verdict=verdict_on(results, tally.errors, [*knowledge.stale, *lost]),
        left_out=(*plan.left_out, *[f"the known failures of {tally.baseline.file} were excused"] * excused),
        requirements=results,
        findings=tuple(findings),
        errors=tuple(tally.errors),
        capabilities=tuple(sorted(greeting.capabilities)),
        about=greeting.about,
        coverage=coverage.summarise(suite.spec, suite.machines, suite.code_kinds, tally.marks),
        cases=tally.cases,
        steps=tally.steps,
        seconds=round(seconds, 2),
        stale=tuple(knowledge.stale),
        lost=tuple(lost),
        waived=tuple(Waiver(name, times, suite.waivers[name]) for name, times in sorted(tally.waived.items())),
        lines=tally.lines,
        notes=(*greeting.notes, *knowledge.spread, *loose, *unsure),
    )


def with_cases_saved(report: Report, folder: Path | None, arguments: Sequence[str]) -> Report:
    """Add the command that replays each finding. `arguments` name the subject.

    A file is named after its content, so that no run spoils the command that another one printed.
    """
    if folder is None:
        return report
    firsts: dict[str, str] = {}

    def saved(found: Finding) -> Finding:
        if found.case is None:
            return found
        content = cases_as_yaml(report.role, [replace(found.case, about=found.message, shows=(found.requirement,))])
        firsts.setdefault(found.requirement, content)
        write_text(file := tagged(folder / "cases" / f"{found.requirement}.yaml", content), content)
        return replace(found, replay=shlex.join(["mse-conform", "replay", str(file), *arguments]))

    try:
        findings = [saved(found) for found in report.findings]
        findings = [replace(found, also=tuple(map(saved, found.also))) for found in findings]
        for requirement, content in firsts.items():
            write_text(folder / f"{requirement}.yaml", content)
    except Trouble as trouble:
        return replace(report, notes=(*report.notes, f"the cases of the findings were not saved: {trouble}"))
    return replace(report, findings=tuple(findings))


def record_baseline(file: Path | None, suite: Suite, plan: Plan, tally: Tally, greeting: Greeting) -> None:
    if file is None:
        return
    try:
        if tally.errors or not tally.exercised:
            raise Trouble(f"{file} was not written, because a run that was cut short cannot list every failure")
        seen = f"{greeting.about['profile']} profile, seed {greeting.about['seed']}"
        has: Collection[str] = greeting.capabilities.intersection(suite.capabilities) if plan.probed else ()
        write_baseline(file, suite, plan, tally, has, seen)
    except Trouble as trouble:
        tally.errors.append(str(trouble))
