"""No finding is reported on the word of one case: it is shrunk, and must show again in a fresh process."""

import tempfile
from collections import Counter

from mse_conform.runner.breach import Breach
from mse_conform.runner.causes import Cause, causes_of
from mse_conform.runner.crew import Alone, Crew
from mse_conform.runner.report import Status
from mse_conform.runner.tally import Tally
from mse_conform.runner.trouble import Trouble

_MOST_TRIES = 3
_ROOM_BYTES = 2 * 2**20


def require_room() -> None:
    """In a full temporary folder a sound subject cannot write, and would be blamed for what follows."""
    try:
        with tempfile.TemporaryFile() as probe:
            probe.write(bytes(_ROOM_BYTES))
    except OSError as error:
        raise Trouble(f"cannot write in the temporary folder: {error.strerror}; make room, or set TMPDIR") from None


def confirm(crew: Crew, tally: Tally, *, every_kind: bool) -> None:
    """Known failures are left alone, which keeps a green run fast. A shard cannot tell which kinds will lead."""
    misses: Counter[object] = Counter()
    while waiting := _unconfirmed(causes_of(tally.new, tally.cases), every_kind):
        pairs = zip(crew.map(Alone.shrunk, waiting), (breach.finding for breach in waiting), strict=True)
        ways = [[whole] if short.case == whole.case else [short, whole] for short, whole in pairs]
        for breach, again in zip(waiting, crew.map(Alone.repeated, ways), strict=True):
            breach.confirmed = again
            if again is None:
                misses[breach.kind] += 1
                _withdraw(tally, breach, all_of_its_kind=misses[breach.kind] >= _MOST_TRIES)


def _unconfirmed(causes: list[Cause], every_kind: bool) -> list[Breach]:
    shown = (breach for cause in causes for breach in (cause.examples if every_kind else [cause.first]))
    return [breach for breach in shown if breach.confirmed is None and breach.finding.case]


def _withdraw(tally: Tally, breach: Breach, *, all_of_its_kind: bool) -> None:
    gone = {other for other in tally.new if other is breach or (all_of_its_kind and other.kind == breach.kind)}
    tally.breaches = [other for other in tally.breaches if other not in gone]
    if any(other.kind == breach.kind for other in tally.new):
        return
    found = breach.finding
    tally.unrepeated[found.requirement] = why = (
        f"case {breach.case} broke {found.requirement} ({found.message}), and did not in a fresh process; "
        "the subject may keep state from one case to the next, or depend on chance or on real time"
    )
    if found.status is Status.FAIL:
        tally.errors.append(why)
