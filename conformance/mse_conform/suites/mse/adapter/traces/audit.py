"""`audit`: a saved trace, put through the checks of a scripted run."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from mse_conform.runner.checks import Observation
from mse_conform.runner.conclusion import conclude
from mse_conform.runner.narration import Line, tell
from mse_conform.runner.plan import Plan
from mse_conform.runner.play import breaches_in
from mse_conform.runner.report import Report
from mse_conform.runner.suite import Greeting
from mse_conform.runner.tally import Tally
from mse_conform.runner.trace import Exchange, Kind
from mse_conform.runner.versions import versions
from mse_conform.suites.mse.adapter.coverage import marks
from mse_conform.suites.mse.adapter.model.view import View
from mse_conform.suites.mse.adapter.suite import SUITE
from mse_conform.suites.mse.adapter.traces import scope
from mse_conform.suites.mse.adapter.traces.file import TraceFile
from mse_conform.suites.mse.adapter.traces.survey import Survey, survey
from mse_conform.suites.mse.adapter.traces.windows import PIECE_BYTES, windows

_LINES_BEFORE = 12


def audit(path: Path, piece_bytes: int = PIECE_BYTES) -> Report:
    began, found = time.monotonic(), survey(TraceFile(path))
    excused, tally = scope.excused(SUITE, found), Tally(cases=1, steps=found.exchanges)
    if obstacle := obstacle_in(found):
        tally.errors.append(obstacle)
    judged = frozenset(SUITE.requirements) - set(excused)
    if "host.rejected" in found.notes or not obstacle:
        _judge(TraceFile(path), found, judged, tally, piece_bytes)
        excused |= scope.unexercised(
            judged - set(tally.exercised) - {breach.finding.requirement for breach in tally.breaches}
        )
    left_out = [f"only what happened in this recording of {found.host} was judged"]
    if found.cut_at:
        left_out.append(f"line {found.cut_at:,} breaks off, so the trace was judged up to the cut")
    if found.turns and not found.calls:
        left_out.append("no call to a core was recorded, and a core of the plugin's own cannot be seen")
    plan = Plan((), judged, frozenset(), excused, (*left_out, *([] if obstacle else scope.gaps(excused))))
    about = {**versions(SUITE), "host": f"real {found.host}", "profile": "audit", "seed": 0}
    greeting = Greeting(frozenset(found.capabilities), about)
    return conclude(SUITE, str(path), greeting, plan, tally, time.monotonic() - began)


def obstacle_in(found: Survey) -> str | None:
    """Why a trace can give no verdict."""
    if unfit := found.notes.get("host.unfit"):
        return str(unfit.params.get("message"))
    if "host.rejected" in found.notes:
        return None
    if not found.lives:
        return "the host never loaded the kit's observer; record the host itself, and not a wrapper"
    if not found.turns:
        return "the trace holds no turn"
    if found.adds_text and not found.calls:
        return "the plugin added text, and no call to its core was seen; a core of its own cannot be recorded"
    return None


def _judge(file: TraceFile, found: Survey, judged: frozenset[str], tally: Tally, piece_bytes: int) -> None:
    if "host.rejected" in found.notes and not found.calls:  # All else would only follow from that.
        judged &= {str(SUITE.load_requirement)}
    counts = Counter({str(SUITE.load_requirement): found.lives})
    waived = Counter[str]()
    old: set[tuple[str, int]] = set()
    for number, (whole, carried) in enumerate(windows(file, found, piece_bytes)):
        tally.marks.update(marks(whole))
        broken = defaultdict(list)
        for name, seen in _observations(whole, judged):
            (waived if seen.waiver else counts)[seen.waiver or name] += 1
            if not seen.held and (name, _line(seen)) not in old:
                line = f" (line {_line(seen):,})" if seen.at else ""
                broken[name].append(seen._replace(otherwise=seen.otherwise + line))
        breaches = breaches_in(SUITE, whole.trace, broken, partial(_story, whole))
        tally.add_breaches([replace(breach, batch=number, case=str(number)) for breach in breaches])
        # The next window counts these again. A breach that is new here comes only of the lines that were let go.
        again = list(_observations(carried, judged)) if carried else []
        counts.subtract(name for name, seen in again if not seen.waiver)
        waived.subtract(seen.waiver for _, seen in again if seen.waiver)
        old = {(name, _line(seen)) for name, seen in again if not seen.held}
    tally.exercised.update(+counts)
    tally.waived.update(+waived)
    if not tally.failed and not (tally.exercised["MSE-PREP-02"] or tally.exercised["MSE-PREP-01"]):
        tally.errors.append("the adapter prepared no turn of the user's, so there is too little to judge")


def _observations(view: View, judged: Collection[str]) -> Iterator[tuple[str, Observation]]:
    return ((name, seen) for name, check in SUITE.checks if name in judged for seen in check(view))


def _line(seen: Observation) -> int:
    return seen.at.step if seen.at else 0


def _story(view: View, fault: Exchange | None) -> tuple[Line, ...]:
    """From the start of the turn that the fault is in."""
    if fault is None:
        return ()
    exchanges = view.trace.exchanges
    place = exchanges.index(fault)
    earlier = range(place, max(0, place - _LINES_BEFORE * 10) - 1, -1)
    starts = (
        index for index in earlier if exchanges[index].kind is Kind.EVENT and exchanges[index].method == "turn.start"
    )
    first = next(starts, max(0, place - _LINES_BEFORE))
    return tell(replace(view.trace, exchanges=exchanges[first : place + _LINES_BEFORE]), fault, SUITE.narrate)
