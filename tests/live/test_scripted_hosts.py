"""Each live scenario, in the real host and in the scripted one. A spy in the example plugin writes down both."""

import json
import re
import shutil
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import pytest

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.hosts.live.subject import SCENARIOS
from mse_conform.runner.case import read_cases
from mse_conform.runner.play import judged
from mse_conform.suites import suite_for
from mse_conform.suites.mse.adapter.model.reader import view_of

SUITE, SPIES = suite_for("adapter"), Path(__file__).with_name("spies")
CASES = {case.name: case for case in read_cases(SCENARIOS, SUITE.spec, "adapter")}
PAIRS = [(kind, name) for kind in ("hermes", "dsh") for name in CASES if (kind, name) != ("dsh", "background-review")]
# The scripted hosts also give what these scenarios do not bring about in the real ones.
UNPROVOKED = re.compile(r"\.attachment|source\.(plugin|form)|result\.value\.(exitCode|timedOut)|^args\.")


def with_spy(kind, example, log):
    if kind == "hermes":
        source = f"""
            from . import spy
            register = lambda ctx, own=register: (own(ctx), spy.watch(ctx, {str(log)!r}))
        """
        folder = example(kind, source)
        shutil.copy(SPIES / "hermes.py", folder / "spy.py")
        return folder
    bridge = example(kind) / "adapters" / "harness.mjs"
    shutil.copy(SPIES / "dsh.mjs", bridge.with_name("spy.mjs"))
    watched = bridge.read_text().replace("=> new Bridge(options)", f"=> watch(new Bridge(options), {str(log)!r})")
    bridge.write_text("import { watch } from './spy.mjs';\n" + watched)
    return bridge.parent.parent


def play(target, case, log):
    with closing(attach(SUITE, target)) as subject:
        if not target.live:
            subject.greet()
            log.unlink(missing_ok=True)
        trace = subject.play(case)
    rows = [json.loads(line) for line in log.read_text().splitlines()]
    log.rename(log.with_name("real.jsonl" if target.live else "scripted.jsonl"))
    return trace, comparable(trace, rows)


def origins_of(trace, rows):
    origins = {turn.prompt.strip(): turn.origin for turn in view_of(trace).turns}
    return {row["turn"]: origins.get(row["prompt"].strip(), "user") for row in rows if row["prompt"]}


def comparable(trace, rows):
    """The scripted hosts give every turn of their own two tool calls, to tempt an adapter into reflecting."""
    origins, of_tools = origins_of(trace, rows), re.compile("tool|finish|post_api|assistant|user/message")
    return [row for row in rows if origins.get(row["turn"], "user") == "user" or not of_tools.search(row["event"])]


def turns_of(trace, rows):
    """Each turn's events in order, by who wrote the turn. A real host runs some turns side by side."""
    events = defaultdict(list)
    for row in rows:
        # DSH says one message or several, and puts notices and context of its own beside the user's.
        if not re.fullmatch(r"user/message (?!user|plugin).*", row["event"]):
            events[row["turn"]].append(row["event"])
    turns = defaultdict(list)
    for turn, origin in origins_of(trace, rows).items():
        turns[origin].append([event for event, _ in groupby(events[turn])])
    return dict(turns)


def session_events(rows):
    """Hermes's hooks for sessions, between the user's turns. A scripted host has no empty session to shut down."""
    order = [row["event"] for row in rows if re.match("on_session_(start|finalize|reset)|pre_llm_call", row["event"])]
    order = " | ".join(event for event in order if "subagent" not in event)
    order = order[: order.rindex("reason=shutdown")] if order else ""
    return re.sub(r"(new_session \| on_session_start[^|]*\|) on_session_finalize[^|]*shutdown \|", r"\1", order)


def shapes_of(rows):
    shapes = defaultdict(set)
    # Hermes ends a turn a second time, in another shape, if its exit overtakes the turn's thread.
    for row in (row for row in rows if not re.match("on_session_end .*reason=", row["event"])):
        shapes[row["event"].split()[0]] |= {tuple(pair) for pair in row["paths"]}
    return shapes


@pytest.mark.parametrize(("kind", "name"), PAIRS)
def test_the_scripted_host_does_what_the_real_one_does(kind, name, real_host, example, tmp_path):
    host, case, log = real_host(kind), CASES[name], tmp_path / "spy.jsonl"
    target = Target(kind, (str(with_spy(kind, example, log)),))
    real_trace, real = play(replace(target, live=True, host=host), case, log)
    scripted_trace, scripted = play(target, replace(case, steps=(*case.steps, {"do": "restart"})), log)

    unclocked = {name for name, row in SUITE.requirements.items() if "clock" not in row.needs}
    assert judged(SUITE, case, real_trace, unclocked).broken == {}
    if name == "learn-recall-resume":
        recall, resumed = view_of(real_trace).turns[1:3]
        assert recall.acceptance and resumed.key[0] == recall.key[0]
        assert "alphabetical order" in json.dumps(recall.requests[0].start.params["messages"])

    real_turns, scripted_turns = turns_of(real_trace, real), turns_of(scripted_trace, scripted)
    assert scripted_turns == real_turns
    assert session_events(scripted) == session_events(real)

    real_shapes = shapes_of(real)
    for event, shape in shapes_of(scripted).items():
        if event in real_shapes:
            given = {(path, type) for path, type in shape - real_shapes[event] if type != "NoneType"}
            assert {(event, *pair) for pair in given if not UNPROVOKED.search(pair[0])} == set()
            assert arguments(shape) == arguments(real_shapes[event]), event


def arguments(shape):
    return {path for path, _ in shape if "." not in path}
