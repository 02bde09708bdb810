"""The one runner. It emits events and knows no role and no reporter."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner import shards
from mse_conform.runner.conclusion import conclude, record_baseline, saved
from mse_conform.runner.crew import Alone, Crew
from mse_conform.runner.events import Event, Started
from mse_conform.runner.plan import STOPPED_EARLY, Options, Plan, make_plan
from mse_conform.runner.play import finding
from mse_conform.runner.report import Finding, Report
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.tally import Breach, Tally
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_conform.runner.versions import versions

INTERRUPTED = "the run was interrupted"


def run(suite: Suite, target: Target, options: Options) -> Iterator[Event]:
    """The last event is always the report, also after trouble or an interrupt."""
    began, tally = time.monotonic(), Tally(options.baseline)
    greeting, plan = Greeting(frozenset(), {}), _unplanned(suite)
    try:
        with ExitStack() as stack:
            subject = stack.enter_context(closing(attach(suite, target)))
            crew = Crew(Alone(suite, subject), target, options.jobs)
            stack.callback(crew.close)
            greeting = subject.greet()
            plan = make_plan(suite, greeting, options)
            batches = options.shard.take(plan.batches) if options.shard else plan.batches
            yield Started(suite.role, target.label, sum(batch.size for batch in batches))
            with closing(crew.play(batches, plan.scope)) as outcomes:
                for outcome in outcomes:
                    tally.add(outcome)
                    yield outcome
                    if tally.hopeless:
                        break
                    if options.fail_fast and tally.failed:
                        plan = replace(plan, left_out=(*plan.left_out, STOPPED_EARLY))
                        break
            yield from _findings(suite, crew, target, options, tally)
    except LoadFailed as failure:
        if suite.load_requirement:
            tally.add_breach(None, Breach(0, finding(suite.requirements[suite.load_requirement], str(failure))))
            yield tally.findings[suite.load_requirement]
        else:
            tally.errors.append(str(failure))
    except Trouble as trouble:
        tally.errors.append(str(trouble))
    except KeyboardInterrupt:
        tally.errors.append(INTERRUPTED)
    about = {**versions(suite), **greeting.about, "profile": options.profile, "seed": options.seed}
    record_baseline(options.write_baseline, suite, plan, tally, about)
    own_plan = shards.narrowed(plan, options.shard) if options.shard else plan
    report = conclude(suite, target.label, greeting._replace(about=about), own_plan, tally, time.monotonic() - began)
    yield replace(report, shard=shards.account(options, target, plan, tally)) if options.shard else report


def report_of(suite: Suite, target: Target, options: Options) -> Report:
    return next(event for event in run(suite, target, options) if isinstance(event, Report))


def _unplanned(suite: Suite) -> Plan:
    """Stands until the handshake has succeeded: everything is owed, and nothing is played."""
    return Plan((), frozenset(suite.requirements), frozenset(suite.requirements), {}, ())


def _findings(suite: Suite, crew: Crew, target: Target, options: Options, tally: Tally) -> Iterator[Finding]:
    found = [tally.findings[name] for name in suite.requirements if name in tally.findings]
    # Shrinking a known failure would only slow down every green run.
    worth = [each for each in found if options.shrink and not target.live and not each.known]
    for refined in chain(crew.map(_shrunk, worth), (each for each in found if each not in worth)):
        tally.refine(saved(suite.role, refined, options.save_to, target.arguments))
        yield tally.findings[refined.requirement]


def _shrunk(alone: Alone, found: Finding) -> Finding:
    from mse_conform.runner.shrink import shrink

    return shrink(alone.suite, alone.subject, found)
