"""Holds each scripted host to the real one: its events, its transcript, and what it makes of a hook's output."""

import json
import re
import shlex

import pytest

from mse_conform import hosts
from mse_conform.runner.trouble import LoadFailed
from mse_ref.integrations.hook.hosts import HOSTS

pytestmark = pytest.mark.slow

SPY = """{ cat; echo; } >> "$SPY/events"; find "$HOME" -name '*.jsonl' -path '*/.c*' -exec cp {} "$SPY" ';'"""
CONTEXT = {"hookEventName": "UserPromptSubmit", "additionalContext": "MARK"}
TURN, END = {"do": "turn"}, {"do": "end"}
STORY = (
    *(TURN, {"do": "tool"}, {"do": "tool", "failed": True}, {"do": "request"}),
    *({"do": "turn", "origin": "subagent"}, {"do": "request", "ends": "error"}, END),
    *(TURN, {"do": "request", "ends": "open"}, {"do": "end", "status": "interrupted"}),
    *(TURN, {"do": "end", "status": "failed"}, TURN, END, {"do": "restart"}, TURN, END, {"do": "restart"}),
)
NOT_PLAYED = {"effort", "context_window", "permission_mode", "model", "prompt_id"}
"""Fields that only some real events have, by the model or by the moment."""


def prints(text="", **said):
    return f"printf %s {shlex.quote(text or json.dumps(said))}"


def fits(scripted, real):
    """Whether the real value has each field of the scripted one, with the same type and the same kind of row."""
    if isinstance(scripted, dict):
        kinds = isinstance(real, dict) and all(
            scripted.get(key) == real.get(key) for key in {"type", "role"} & {*scripted}
        )
        return kinds and all(key in real and fits(value, real[key]) for key, value in scripted.items())
    if isinstance(scripted, list):
        return isinstance(real, list) and all(any(fits(item, other) for other in real) for item in scripted)
    return None in (scripted, real) or type(scripted) is type(real)


def test_events_and_transcripts_are_alike(host, real, plugin, trace, tmp_path):
    events = {event: [SPY] for event in hosts.profile(host).facts["events"]}
    folder = plugin(**{**events, "UserPromptSubmit": [SPY, prints(hookSpecificOutput=CONTEXT)]})

    def spied(name, real):
        (spy := tmp_path / name).mkdir()
        trace(host, folder, *STORY, real=real, before=lambda: [file.unlink() for file in spy.iterdir()], SPY=str(spy))
        told = [json.loads(line) for line in (spy / "events").read_text().splitlines() if line]
        rows = [json.loads(line) for file in spy.glob("*.jsonl") for line in file.read_text().splitlines()]
        turns = dict.fromkeys(event.get(HOSTS[host].turn_field) for event in told if "prompt" in event)
        main = next(spy.glob(f"*{told[0]['session_id']}.jsonl"))
        marks = [dict.fromkeys(kind for kind, text in HOSTS[host].marks_of_turn(str(main), turn)) for turn in turns]
        return told, rows, [[kind for kind in each if kind != "turn"] for each in marks if "turn" in each]

    (scripted, scripted_rows, scripted_marks), (seen, rows, marks) = spied("scripted", None), spied("real", real)

    def outline(told):
        """A real subagent needs a tool to start it, and runs beside that tool's events."""
        own = [event for event in told if not re.search("spawn_agent|'Agent'", str(event))]
        return sorted(own, key=lambda event: "agent_id" in event)

    assert [event["hook_event_name"] for event in outline(scripted)] == [e["hook_event_name"] for e in outline(seen)]
    for ours, theirs in zip(outline(scripted), outline(seen), strict=True):
        assert fits(ours, theirs), (ours, theirs)
        assert theirs.keys() - ours.keys() <= NOT_PLAYED or ours.get("source") == "resume"
        assert ours.get("source") == theirs.get("source")
    for field in ("session_id", HOSTS[host].turn_field):
        ours, theirs = (
            [event.get(field) for event in outline(told) if "Session" not in event["hook_event_name"]]
            for told in (scripted, seen)
        )
        assert list(map(ours.index, ours)) == list(map(theirs.index, theirs))
    assert scripted_marks == marks
    assert [row for row in scripted_rows if not any(fits(row, other) for other in rows)] == []


def test_the_same_outputs_reach_the_model(host, real, plugin, trace):
    good = prints(hookSpecificOutput=CONTEXT)
    hooks = [
        *map(prints, ("  MARK\n", '{"a": "MARK"', "{MARK}", '["MARK"]', "[x] MARK", '"MARK"')),
        *(good, f"{good}; exit 1", "echo MARK; exit 1", f"echo log; {good}", f"{good}; echo; echo log"),
        prints(hookSpecificOutput={"additionalContext": "MARK"}),
        prints(additionalContext="MARK"),
        *(
            prints(hookSpecificOutput=CONTEXT | change)
            for change in ({"hookEventName": "SessionStart"}, {"unknown": 1}, {"additionalContext": {"text": "MARK"}})
        ),
        *(
            prints(hookSpecificOutput=CONTEXT, **more)
            for more in ({"unknown": 1}, {"decision": "approve"}, {"systemMessage": None}, {"systemMessage": 3})
        ),
        prints(hookSpecificOutput=CONTEXT, suppressOutput=True, systemMessage="a note", **{"continue": True}),
        {"command": "echo MARK", "matcher": "never"},
        {"command": "sleep 3; echo MARK", "timeout": 1},
        {"command": "echo", "args": ["MARK"]},
        {"command": "sh", "args": ["-c", 'test -d "$0" && echo MARK', "${CLAUDE_PLUGIN_ROOT}"]},
        *(f'test -n "${name}" && echo MARK' for name in ("PLUGIN_ROOT", "PLUGIN_DATA", "CLAUDE_PROJECT_DIR")),
        *("test -d '${CLAUDE_PLUGIN_ROOT}/hooks' && echo MARK", 'test -d "$CLAUDE_PLUGIN_DATA" && echo MARK'),
        'test -n "$CLAUDE_CODE_SESSION_ID" && echo MARK',
    ]
    marked = [json.loads(json.dumps(hook).replace("MARK", f"MARK{number}_")) for number, hook in enumerate(hooks)]
    folder = plugin(UserPromptSubmit=marked)

    def reached(real):
        messages = trace(host, folder, TURN, real=real).named("request.start")[0].params["messages"]
        return sorted(map(int, set(re.findall(r"MARK(\d+)_", str(messages)))))

    assert reached(None) == reached(real) != []


@pytest.mark.parametrize(
    "command", ["exit 2", "echo no >&2; exit 2", prints(decision="block"), prints(**{"continue": False})]
)
def test_the_same_outputs_block_the_prompt(host, real, plugin, trace, command):
    folder = plugin(UserPromptSubmit=[command])
    try:
        is_blocked = not trace(host, folder, TURN, real=real).named("request.start")[0].params["messages"]
    except LoadFailed:
        is_blocked = True
    assert bool(trace(host, folder, TURN).named("host.rejected")) == is_blocked


def test_a_repositorys_hooks_are_found(host, real, plugin, trace):
    folder = plugin(UserPromptSubmit=['cat "$(git rev-parse --show-toplevel)/mark"'])
    (folder / "mark").write_text("MARK")
    (listing := folder / next(iter(hosts.profile(host).facts["listings"]))).parent.mkdir()
    (folder / "hooks/hooks.json").rename(listing)
    for program in (None, real):
        assert trace(host, folder, TURN, real=program).named("turn.start")[0].result == {"context": "MARK"}
