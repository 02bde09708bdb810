"""The one runner. It emits events and knows no role and no reporter."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner import shards
from mse_conform.runner.breach import Breach
from mse_conform.runner.conclusion import conclude, record_baseline, with_cases_saved
from mse_conform.runner.confirmation import confirm, require_room
from mse_conform.runner.crew import Alone, Crew
from mse_conform.runner.events import Event, Started
from mse_conform.runner.literals import Literals, literals_in
from mse_conform.runner.masking import Masker
from mse_conform.runner.plan import STOPPED_EARLY, Options, Plan, make_plan
from mse_conform.runner.play import finding
from mse_conform.runner.report import Report
from mse_conform.runner.suite import Greeting, Range, Suite
from mse_conform.runner.tally import Tally
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_conform.runner.versions import versions

INTERRUPTED = "the run was interrupted"


def run(suite: Suite, target: Target, options: Options) -> Iterator[Event]:
    """The last event is always the report, also after trouble or an interrupt."""
    began, tally = time.monotonic(), Tally(options.baseline)
    greeting, plan, masker = Greeting(frozenset(), {}), _unplanned(suite), Masker(target.secrets)
    label, arguments = masker.whole(target.label), list(map(masker.whole, target.arguments))
    try:
        require_room()
        with ExitStack() as stack:
            alone = Alone(suite, stack.enter_context(closing(attach(suite, target))), target)
            crew = stack.enter_context(closing(Crew(alone, options.jobs)))
            greeting = alone.greeting._replace(range=range_of(suite, target))
            plan = make_plan(suite, greeting, options)
            batches = options.shard.take(plan.batches) if options.shard else plan.batches
            yield Started(suite.role, label, sum(batch.size for batch in batches))
            with closing(crew.play(batches, plan.scope)) as outcomes:
                for outcome in outcomes:
                    tally.add(outcome)
                    yield outcome
                    if tally.hopeless:
                        break
                    if options.fail_fast and tally.failed:
                        plan = replace(plan, left_out=(*plan.left_out, STOPPED_EARLY))
                        break
            if not (tally.errors or STOPPED_EARLY in plan.left_out):
                tally.lines = crew.lines()
            tally.knowledge.compare(tally.breaches, tally.played, plan.scope)
            if options.shrink and not target.live:
                confirm(crew, tally, every_kind=bool(options.shard))
            _withdraw_all_if_full(tally)
    except LoadFailed as failure:
        if suite.load_requirement:
            tally.add_breaches(
                [Breach(masker.finding(finding(suite.requirements[suite.load_requirement], str(failure))))]
            )
            _withdraw_all_if_full(tally)
        else:
            tally.errors.append(str(failure))
    except Trouble as trouble:
        tally.errors.append(str(trouble))
    except OSError as error:
        tally.errors.append(f"this machine failed the kit, which says nothing about the subject: {error}")
        _withdraw_all_if_full(tally)
    except KeyboardInterrupt:
        tally.errors.append(INTERRUPTED)
    tally.errors = [error if error == INTERRUPTED else masker.said(error) for error in tally.errors]
    about = {**versions(suite), **masker.data(greeting.about), "profile": options.profile, "seed": options.seed}
    greeting = greeting._replace(about=about)
    record_baseline(options.write_baseline, suite, plan, tally, greeting)
    own_plan = shards.narrowed(plan, options.shard) if options.shard else plan
    report = conclude(suite, label, greeting, own_plan, tally, time.monotonic() - began)
    report = with_cases_saved(report, options.save_to, arguments)
    yield replace(report, shard=shards.account(options, arguments, plan, tally)) if options.shard else report


def report_of(suite: Suite, target: Target, options: Options) -> Report:
    return next(event for event in run(suite, target, options) if isinstance(event, Report))


def range_of(suite: Suite, target: Target) -> Range:
    literals = literals_in(target.sources) if suite.values else Literals()
    return Range(suite.host_table(target.kind), literals)


def _unplanned(suite: Suite) -> Plan:
    """Stands until the handshake has succeeded: everything is owed, and nothing is played."""
    return Plan((), frozenset(suite.requirements), frozenset(suite.requirements), {}, ())


def _withdraw_all_if_full(tally: Tally) -> None:
    try:
        if tally.breaches or tally.knowledge.stale:
            require_room()
    except Trouble as trouble:
        tally.errors.append(str(trouble))
        for evidence in (tally.breaches, tally.knowledge.stale, tally.exercised):
            evidence.clear()
