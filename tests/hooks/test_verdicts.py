"""Right hooks pass, in any language and layout, and each fault is named."""

import json
import shutil
from pathlib import Path

import pytest

from tests.daily import test_manual

RECALL = "turns/recall"
ACCEPTS = 'name == "Stop" and turn["context"] and json.dumps(turn["context"], ensure_ascii=False)[1:-1] in written'
ON_TOOLS = (
    '"Stop": [',
    '"PostToolUse": [{"hooks": [{"type": "command", "command": "sh $CLAUDE_PLUGIN_ROOT/again"}]}], "Stop": [',
)
FAULTS = {
    "accepts-without-the-transcript": ("codex", "adoption/dropped", "ADOPT-01", (ACCEPTS, 'name == "Stop"')),
    "reads-earlier-turns": ("claude-code", "adoption/only-in-the-history", "ADOPT-01", ('[turn["since"] :]', "")),
    "accepts-without-an-answer": ("codex", "turns/provider-refuses", "ADOPT-01", ('name == "Stop" and turn', "turn")),
    "takes-a-subagent-for-the-user": (
        "codex",
        "origin/subagent-inside*",
        "ORIGIN-01",
        ('"agent_id" in event', "False"),
    ),
    "learns-from-a-notice": ("claude-code", "origin/notice", "ORIGIN-01", ("<task-notification>", "<none>")),
    "prepares-a-steered-turn": ("codex", "turns/later-steps", "ORIGIN-02", ('session.get("id") == turn_id', "False")),
    "adds-the-context-at-every-step": ("claude-code", "turns/tools", "ORIGIN-02", ON_TOOLS),
    "misses-the-sessions-end": ("codex", "turns/provider-refuses", "SETTLE-06", ('"SessionEnd": [', '"Other": [')),
    "leaves-an-interruption-open": ("claude-code", "turns/interrupted", "ADOPT-04", ('"SessionEnd": [', '"Other": [')),
    "ignores-an-interruption": ("codex", "turns/interrupted", "OUTCOME-02", ('"cancelled" if', '"unknown" if')),
    "credits-an-answer": ("claude-code", RECALL, "OUTCOME-01", ('else "unknown"', 'else "verified"')),
    "follows-the-shell": (
        "claude-code",
        "turns/tools",
        "SETTLE-02",
        ('**turn["identity"]', '**turn["identity"] | {"projectKey": event["cwd"]}'),
    ),
    "completes-in-a-subfolder": (
        "codex",
        "identity/projects-at-once",
        "SETTLE-02",
        ('**turn["identity"]', '**turn["identity"] | {"projectKey": event["cwd"]}'),
    ),
    "never-retries": ("codex", "interlock/busy-once", "RETRY-01", ("(0, 0.05, 0.15)", "(0,)")),
    "blocks-on-a-busy-core": (
        "codex",
        "faults/prepare-always-busy",
        "HOST-01",
        (
            "            return reply\n    return {}",
            '            return reply\n    print("busy", file=sys.stderr)\n    sys.exit(2)',
        ),
        (" || exit 1", ""),
    ),
}


def broken(report):
    assert not report.errors
    return {result.id for result in report.requirements if result.status in ("fail", "warn")}


@pytest.mark.slow
def test_the_shipped_hook_conforms(host, installed, judge):
    report = judge(host, installed)
    assert (report.verdict, broken(report)) == ("conforms", set())
    assert "thorough plays every pair" in report.left_out[0]


@pytest.mark.slow
def test_the_shipped_hook_conforms_live(host, real, installed, judge):
    report = judge(host, installed, real=real)
    assert (report.verdict, broken(report)) == ("conforms", set())


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named(fault, starter, judge):
    host, case, requirement, *changes = FAULTS[fault]
    again = {"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "Show the totals in bold"}}
    ((folder := starter(*changes)) / "again").write_text(f"echo '{json.dumps(again)}'")
    report = judge(host, folder, case)
    assert report.verdict == "fails"
    assert f"MSE-{requirement}" in broken(report)


@pytest.mark.slow
def test_a_host_that_hides_interruptions_waives_their_outcome(starter, judge):
    report = judge("claude-code", starter(('"cancelled" if', '"unknown" if')), "turns/interrupted")
    assert broken(report) == set()
    assert "end_not_shown" in {waiver.name for waiver in report.waived}


@pytest.mark.slow
def test_a_turn_without_proof_may_wait_for_the_next_event(starter, judge):
    waits = '    if event["hook_event_name"] == "Stop" and b"in bold" not in transcript(event):\n        return\n'
    forgets = "    file.unlink(missing_ok=True)"
    folder = starter(
        (forgets, waits + forgets), ('"Interrupt": [', '"Other": ['), ("[Request interrupted by user", "turn_aborted")
    )
    report = judge("codex", folder, "adoption/dropped", "turns/interrupted")
    assert broken(report) == set()
    assert "requests_not_shown" in {waiver.name for waiver in report.waived}


@pytest.mark.slow
def test_a_scheduled_task_that_is_taken_for_the_users_warns(starter, judge):
    folder = starter()
    assert broken(judge("claude-code", folder, "crossed/*+scheduled-task")) == set()
    (folder / "hook.py").write_text((folder / "hook.py").read_text().replace("session_crons", "nothing"))
    assert broken(judge("claude-code", folder, "crossed/*+scheduled-task")) == {"MSE-ORIGIN-05"}


@pytest.mark.slow
def test_the_page_works_as_written(home, monkeypatch):
    monkeypatch.setattr(test_manual, "ENVIRONMENT", {"HOME": str(home), "PATH": test_manual.ENVIRONMENT["PATH"]})
    test_manual.follow("hooks.md", home)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("perl"), reason="needs Perl")
def test_a_hook_in_perl_that_settles_in_a_detached_process_passes(host, plugin, judge):
    hook = ['perl "$CLAUDE_PLUGIN_ROOT/detached.pl"']
    shutil.copy(Path(__file__).with_name("detached.pl"), folder := plugin(UserPromptSubmit=hook, Stop=hook))
    report = judge(host, folder, RECALL)
    assert (report.verdict, broken(report)) == ("conforms", set())


def test_a_hook_that_does_nothing_fails(plugin, judge):
    report = judge("codex", plugin(UserPromptSubmit=["true"]), RECALL)
    assert (report.verdict, broken(report)) == ("fails", {"MSE-PREP-01"})


def test_a_usage_error_that_blocks_the_prompt_fails(plugin, judge):
    report = judge("claude-code", plugin(UserPromptSubmit=["echo usage >&2; exit 2"]), RECALL)
    assert "blocked the user's prompt: it exited with status 2" in report.findings[0].message
    assert "MSE-HOST-01" in broken(report)


@pytest.mark.parametrize(
    ("listing", "words"),
    [
        ('{"hooks": {', "line 1 column 12"),
        ('\ufeff{"hooks": {}}', "BOM"),
        ('{"version": 1, "hooks": {}}', "unknown key 'version'"),
        ('{"hooks": {"Stop": [{"hooks": [{"type": "command"}]}]}}', "under Stop"),
    ],
)
def test_a_listing_that_codex_ignores_fails(listing, words, tmp_path, judge):
    (tmp_path / "hooks.json").write_text(listing, "utf-8")
    report = judge("codex", tmp_path, RECALL)
    assert report.verdict == "fails"
    assert words in report.findings[0].message


def test_a_folder_without_hooks_cannot_be_judged(host, tmp_path, judge):
    assert "lists no hooks" in judge(host, tmp_path, RECALL).errors[0]


def test_a_homes_credentials_are_not_put_in_place(plugin, trace):
    folder = plugin(UserPromptSubmit=["ls ~/.codex"])
    (folder / "hooks/hooks.json").rename(folder / "hooks.json")
    (folder / "auth.json").write_text("{}")
    listed = trace("codex", folder, {"do": "turn"}).named("turn.start")[0].result["context"].split()
    assert "hooks.json" in listed
    assert "auth.json" not in listed
