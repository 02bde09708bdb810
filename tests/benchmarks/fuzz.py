"""Garbles what the kit reads: `python tests/benchmarks/fuzz.py frames|traces [SECONDS [SEED]]`.

`frames` replays each role's reference, and the example plugins, with damaged lines. `traces` gives a damaged recording
to `audit` and `--redact`. A refusal is right. Any other exception is printed once with its seed, and exits 1.
"""

import copy
import io
import itertools
import json
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from contextlib import chdir, closing, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

from mse_conform import data
from mse_conform.attach.channel import read_frame
from mse_conform.attach.process import Process
from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.report import terminal
from mse_conform.report.files import ReportFiles
from mse_conform.runner.conclusion import conclude
from mse_conform.runner.plan import Plan, scenarios
from mse_conform.runner.play import play
from mse_conform.runner.tally import Tally
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import ROLES, suite_for
from mse_conform.suites.mse.adapter.traces.audit import audit
from mse_conform.suites.mse.adapter.traces.file import HEADER
from mse_conform.suites.mse.adapter.traces.redact import redact
from mse_ref.spec import InputError

ODD = (
    *(None, True, False, 0, -1, 1.5, 1.0, 2**53, 10**400, 1e308, float("inf"), float("nan")),
    *("", " ", "\ud800", "\x00\x1b[2J", "[/b]</script>", "以后🙂", "9" * 5000),
    *([], [None], [[]], [{}], [1, "a"], {}, {"": None}, {"\ud800": 1}, {"id": []}, {"ok": True}, {"code": {}}),
)
SPLINTERS = (b"\xff", b"\x00", b"\r", b'"', b"\\", b"\\ud800", b"e999", b"9" * 5000, b"[" * 5000, b"\xef\xbb\xbf")
REFUSALS = (Trouble, InputError)
# The plugins say things that the reference adapter does not, such as the config of the core that they start.
ADAPTERS = [
    Target("reference"),
    *(Target(host, (str(data.EXAMPLES / f"{host}_plugin"),)) for host in ("hermes", "dsh")),
]
counts = Counter()


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def changed_value(line, random, envelope=()):
    """The same JSON with one part dropped or replaced. The keys of `envelope` are mostly spared, to get past them."""
    value = json.loads(line)
    everywhere = list(places(value))
    inside = [(owner, key) for owner, key in everywhere if owner is not value or key not in envelope]
    owner, key = random.choice(inside if inside and random.random() < 0.95 else everywhere)
    other, other_key = random.choice(everywhere)
    if (dice := random.random()) < 0.2:
        del owner[key]
    else:
        owner[key] = copy.deepcopy(other[other_key] if dice < 0.3 else random.choice(ODD))
    # The constants are not JSON, but a number that overflows is.
    return json.dumps(value).replace("Infinity", "1e999").encode()


@cache
def kind_of(line):
    """The method, and the keys two levels down."""
    row = json.loads(line)
    return row.get("method"), *((key, *part) if isinstance(part, dict) else key for key, part in row.items())


def change_one_kind(lines, random, envelope):
    """A rare kind of line is picked as often as a common one. Half of the time all its lines get the same fault."""
    kinds = defaultdict(list)
    for place, line in enumerate(lines):
        kinds[kind_of(line)].append(place)
    (alike,) = random.choices([*kinds.values()], [len(lines[first]) ** 0.7 for first, *_ in kinds.values()])
    fault = random.random()
    for place in alike if random.random() < 0.5 else [random.choice(alike)]:
        lines[place] = changed_value(lines[place], Random(fault), envelope)


def changed_bytes(line, random):
    start = random.randrange(len(line))
    splinter = random.choice((b"", random.randbytes(1), random.choice(SPLINTERS)))
    return line[:start] + splinter.replace(b"\n", b"") + line[start + random.choice((0, 1, 3, len(line))) :]


def show(report):
    with redirect_stdout(io.StringIO()):
        terminal.show_report(terminal.plain_console(), report, verbose=True)
    ReportFiles(*map(Path, ("report.json", "report.xml", "report.md", "report.html"))).write(report)


class Replayed:
    """Stands in for a subject's process, and says again what it once said."""

    def __init__(self, lines):
        self._lines = iter(lines)

    def read_line(self, deadline):
        for line in self._lines:
            return line
        raise Trouble("the subject has no more to say")

    def write(self, content=None):
        pass

    stop = write


def conversation(suite, target, case):
    with closing(attach(suite, target)) as subject:
        return subject.greet(), play(suite, subject, case, suite.requirements)


def frames():
    cases = {role: [case for case in scenarios(suite_for(role)) if len(case.steps) < 30] for role in ROLES}
    subjects = [
        *((role, Target("reference")) for role in ROLES if not suite_for(role).in_real_host),
        *(("adapter", target) for target in ADAPTERS[1:]),
    ]
    read_line, heard = Process.read_line, {}

    def lines_of(suite, target, case):
        def listen(process, deadline):
            lines.append(read_line(process, deadline))
            return lines[-1]

        if not (lines := heard.setdefault((suite.role, target.kind, case.name), [])):
            with patch.object(Process, "read_line", listen):
                conversation(suite, target, case)
        return list(lines)

    def attempt(seed, random):
        stretch = Random(seed // 50)  # Starting a subject costs as much as many replays.
        role, target = stretch.choice(subjects)
        suite = suite_for(role)
        lines = lines_of(suite, target, case := stretch.choice(cases[suite.role]))
        for _ in range(20):
            counts["frames given to the reader alone"] += 1
            with suppress(Trouble):
                read_frame(changed_bytes(random.choice(lines), random))
        change_one_kind(lines, random, ("id", "method"))
        with patch("mse_conform.attach.driven.Process", return_value=Replayed(lines)):
            greeting, outcome = conversation(suite, target, case)
        if (outcome.error or outcome.broken) and random.random() < 0.1:
            (tally := Tally()).add(outcome)
            plan = Plan((), frozenset(suite.requirements), frozenset(), {}, ())
            show(conclude(suite, "fuzz", greeting, plan, tally, 0))
        return "refused" if outcome.error else "judged"

    return attempt


def recording(trace):
    """The lines that `record` would have written."""
    rows = {}
    for each in trace.exchanges:
        if each.kind != "note" and each.method != "model.complete":
            asked = {"id": str(each.began), "kind": each.kind, "method": each.method, "params": each.params}
            rows[each.began] = {"at": each.at, **asked}
            result = {"host": "Hermes", "capabilities": sorted(trace.capabilities)}
            answer = (
                {"error": each.error} if each.error else {"result": result if each.method == "start" else each.result}
            )
            rows |= {each.ended: {"at": each.ended_at, "answers": asked["id"], **answer}} if each.answered else {}
    return [json.dumps(row).encode() for row in (HEADER, *(rows[place] for place in sorted(rows)))]


def traces():
    suite, recordings = suite_for("adapter"), []
    for target in ADAPTERS:
        with closing(attach(suite, target)) as subject:
            has = subject.greet().capabilities
            recordings += [recording(subject.play(case)) for case in scenarios(suite) if set(case.needs) <= has]
    recordings = [lines for lines in recordings if len(lines) < 150]

    def attempt(seed, random):
        sound = random.choice(recordings)
        lines = list(sound)
        change_one_kind(lines, random, ("at", "id", "answers", "kind"))
        for place in sorted(random.sample(range(len(lines)), random.choice((0, 0, 1, 2))), reverse=True):
            if (dice := random.random()) < 0.2:
                lines[place] = changed_bytes(sound[place], random)
            elif dice < 0.4:
                amends = {"amends": json.loads(changed_value(random.choice(sound), random)).get("params", {})}
                lines[place] = json.dumps(json.loads(sound[place]) | amends).encode()
            else:
                lines[place : place + random.choice((0, 1, 9))] = random.sample(sound, random.choice((0, 1)))
        (file := Path("trace.jsonl")).write_bytes(b"\n".join(lines))
        report = audit(file, random.choice((2**20, 2**20, 2000)))
        if random.random() < 0.1:
            show(report)
            redact(file, Path("redacted.jsonl"), report, force=True)
        return "judged"

    return attempt


def main(reader, seconds=600, first_seed=0):
    crashes = set()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        attempt, end = {"frames": frames, "traces": traces}[reader](), time.monotonic() + int(seconds)
        for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(int(first_seed))):
            try:
                counts[attempt(seed, Random(seed))] += 1
            except REFUSALS:
                counts["refused"] += 1
            except Exception as error:
                counts["crashed"] += 1
                ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "mse_" in frame.filename]
                if (place := (type(error), *(frame[:2] for frame in ours[-1:]))) not in crashes:
                    crashes.add(place)
                    print(f"seed {seed}: {error!r:.200}\n{''.join(traceback.format_list(ours[-3:]))}", flush=True)
    print(f"{reader}: {dict(counts)}, {len(crashes)} distinct crashes, {time.process_time():.0f} s CPU")
    return bool(crashes)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
