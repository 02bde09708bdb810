"""The one runner. It emits events and knows no role and no reporter."""

import shlex
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner import coverage
from mse_conform.runner.case import write_cases
from mse_conform.runner.events import Event, Started
from mse_conform.runner.plan import Options, Plan, make_plan
from mse_conform.runner.play import finding, play
from mse_conform.runner.report import Finding, Report
from mse_conform.runner.shrink import shrink
from mse_conform.runner.suite import Greeting, Subject, Suite
from mse_conform.runner.tally import Tally, verdict_on
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_conform.runner.versions import versions


def run(suite: Suite, target: Target, options: Options) -> Iterator[Event]:
    """The last event is always the report, also after trouble or an interrupt."""
    began, tally = time.monotonic(), Tally()
    greeting, plan = Greeting(frozenset(), {}), _unplanned(suite)
    try:
        with closing(attach(suite, target)) as subject:
            greeting = subject.greet()
            plan = make_plan(suite, greeting, options)
            yield Started(suite.role, target.label, sum(batch.size for batch in plan.batches))
            for case in (case for batch in plan.batches for case in batch.cases()):
                outcome = play(suite, subject, case, plan.scope)
                tally.add(outcome)
                yield outcome
                if tally.hopeless:
                    break
                if options.fail_fast and tally.failed:
                    plan = replace(plan, left_out=(*plan.left_out, "the run stopped at its first failure"))
                    break
            yield from _findings(suite, subject, target, options, tally)
    except LoadFailed as failure:
        if suite.load_requirement:
            tally.findings[suite.load_requirement] = finding(suite.requirements[suite.load_requirement], str(failure))
            yield tally.findings[suite.load_requirement]
        else:
            tally.errors.append(str(failure))
    except Trouble as trouble:
        tally.errors.append(str(trouble))
    except KeyboardInterrupt:
        tally.errors.append("the run was interrupted")
    about = {**versions(suite), **greeting.about, "profile": options.profile, "seed": options.seed}
    yield conclude(suite, target.label, greeting._replace(about=about), plan, tally, time.monotonic() - began)


def report_of(suite: Suite, target: Target, options: Options) -> Report:
    return next(event for event in run(suite, target, options) if isinstance(event, Report))


def conclude(suite: Suite, subject: str, greeting: Greeting, plan: Plan, tally: Tally, seconds: float) -> Report:
    results = tuple(tally.result(requirement, plan) for requirement in suite.requirements.values())
    return Report(
        role=suite.role,
        subject=subject,
        verdict=verdict_on(results, tally.errors),
        left_out=plan.left_out,
        requirements=results,
        findings=tuple(tally.findings[name] for name in suite.requirements if name in tally.findings),
        errors=tuple(tally.errors),
        capabilities=tuple(sorted(greeting.capabilities)),
        about=greeting.about,
        coverage=coverage.summarise(suite.spec, suite.machines, suite.code_kinds, tally.marks),
        cases=tally.cases,
        steps=tally.steps,
        seconds=round(seconds, 2),
    )


def _unplanned(suite: Suite) -> Plan:
    """Stands until the handshake has succeeded: everything is owed, and nothing is played."""
    return Plan((), frozenset(suite.requirements), frozenset(suite.requirements), {}, ())


def _findings(suite: Suite, subject: Subject, target: Target, options: Options, tally: Tally) -> Iterator[Finding]:
    for name in suite.requirements:
        if found := tally.findings.get(name):
            if options.shrink and not target.live:
                found = shrink(suite, subject, found)
            if options.save_to:
                found = _saved(suite, target, found, options.save_to)
            tally.findings[name] = found
            yield found


def _saved(suite: Suite, target: Target, found: Finding, folder: Path) -> Finding:
    if found.case is None:
        return found
    file = folder / f"{found.requirement}.yaml"
    write_cases(file, suite.role, [replace(found.case, about=found.message, shows=(found.requirement,))])
    return replace(found, replay=shlex.join(["mse-conform", "replay", str(file), *target.arguments]))
