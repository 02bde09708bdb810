"""Agents that are built in many ways get the right verdict."""

import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from mse_conform.hosts.agent.loopback import Loopback

CHAT = Path(__file__).parent / "samples" / "chat.py"
HARD_CASES = (
    *("turns/several-in-a-session", "turns/interrupted", "turns/tools", "turns/long-turn", "identity/interleaved"),
    *("turns/provider-fails-then-the-user-goes-on", "adoption/offered-again", "origin/quotes-a-context"),
    *("faults/prepare-stalls", "identity/same-session-after-a-restart"),
)
GAPS = {
    "plain": [],
    "in_the_system_prompt": [],
    "one_transcript": [],
    "with_side_requests": [],
    "by_command": [],
    "impatient": ["does not wait"],
    "runs_its_own_loop": [],
    "on_one_thread": ["one turn at a time"],
    "blocks_its_loop": ["blocks its event loop", "one turn at a time"],
}
WITHOUT_TOOLS = ("by_command", "runs_its_own_loop")
FAULTS = {
    "adds_at_every_step": ("MSE-ORIGIN-02", "turns/tools"),
    "learns_nothing": ("MSE-PREP-01", "turns/recall"),
    "adds_at_every_try": ("MSE-CONTEXT-03", "adoption/retried-request"),
    "keeps_the_last_context": ("MSE-CONTEXT-03", "turns/several-in-a-session"),
    "shares_one_history": ("MSE-CONTEXT-03", "turns/new-session"),
    "replaces_its_instructions": ("MSE-HOST-01", "turns/recall"),
    "reflows": ("MSE-CONTEXT-01", "turns/recall"),
    "drops_the_prompt": ("MSE-CONTEXT-02", "turns/recall"),
    "accepts_first": ("MSE-ADOPT-01", "turns/recall"),
    "accepts_at_the_first_chunk": ("MSE-ADOPT-01", "crossed/plain+stream-breaks"),
    "retries_without_it": ("MSE-ADOPT-01", "adoption/retry-without-the-context"),
    "misses_ctrl_c": ("MSE-OUTCOME-02", "turns/interrupted"),
    "settles_only_success": ("MSE-SETTLE-06", "turns/provider-refuses"),
    "settles_at_the_first_answer": ("MSE-SETTLE-05", "turns/tools"),
    "one_current_turn": ("MSE-ADOPT-02", "identity/interleaved"),
    "learns_from_the_answer": ("MSE-ORIGIN-02", "turns/recall"),
    "new_memory_each_turn": ("MSE-GOV-01", "turns/new-session"),
    "no_sessions": ("MSE-IDENT-01", "turns/several-in-a-session"),
    "falls_with_the_core": ("MSE-HOST-01", "faults/prepare-recovers"),
}


def first_is_quick(names):
    return [pytest.param(name, marks=[pytest.mark.slow] * bool(place)) for place, name in enumerate(names)]


def found(report):
    return {(finding.requirement, finding.status.value) for finding in report.findings}


@pytest.mark.parametrize("name", first_is_quick(GAPS))
def test_a_right_agent_passes_and_is_told_what_could_not_be_played(name, judge):
    report = judge(f"{CHAT}:{name}", *HARD_CASES, tools=() if name in WITHOUT_TOOLS else ("look_up",))
    assert (report.verdict.exit_code, found(report), report.errors) == (0, set(), ())
    gaps = [why for why in report.left_out if why.startswith("the agent")]
    assert all(words in why for words, why in zip(GAPS[name], gaps, strict=True))


@pytest.mark.parametrize("name", first_is_quick(FAULTS))
def test_a_fault_breaks_its_requirement(name, judge):
    requirement, case = FAULTS[name]
    assert (requirement, "fail") in found(judge(f"{CHAT}:{name}", case))


@pytest.mark.slow
def test_two_threads_in_one_cached_property_do_not_hang_the_run(judge):
    report = judge(f"{CHAT}:starts_lazily", "crossed/*+inside-prepare")
    assert (report.cases, found(report), report.errors) == (1, set(), ())


@pytest.mark.slow
def test_a_child_process_reaches_the_model(judge):
    assert judge(f"{CHAT}:through_a_child", "turns/recall", tools=()).verdict.exit_code == 0


@pytest.mark.slow
def test_rules_in_memory_alone_only_warn(judge):
    assert found(judge(f"{CHAT}:forgetful", "identity/same-session-after-a-restart")) == {("MSE-HOST-04", "warn")}


@pytest.mark.slow
def test_no_tool_is_called_unless_it_is_named(judge):
    report = judge(f"{CHAT}:adds_at_every_step", "turns/tools", tools=())
    assert (found(report), "tool stories were left out" in report.left_out[0]) == (set(), True)


@pytest.mark.slow
def test_the_users_files_are_neither_changed_nor_carried_from_case_to_case(judge, tmp_path):
    shutil.copy(CHAT, tmp_path)
    (tmp_path / "count").write_text("0")
    (tmp_path / "own.py").write_text(
        "from pathlib import Path\nfrom chat import plain\n"
        "assert Path('count').read_text() == '0'\nPath('count').write_text('1')\nPath('new').mkdir()\n"
    )
    assert judge(f"{tmp_path}/own.py:plain", "turns/recall", "turns/tools").verdict.exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["chat.py", "count", "own.py"]
    assert (tmp_path / "count").read_text() == "0"


@pytest.mark.parametrize(
    ("name", "tool", "advice"),
    [
        ("answers_by_itself", "look_up", "never called the kit's model. The kit is the model, at OPENAI_BASE_URL"),
        ("takes_only_a_prompt", "look_up", "must be a function that takes (prompt, session_id)"),
        ("plain", "lookup", "--tool lookup is no tool of the agent's. It offers look_up, pay"),
        ("missing", "look_up", "chat has no 'missing'"),
    ],
)
def test_what_cannot_be_judged_gets_advice(name, tool, advice, judge):
    report = judge(f"{CHAT}:{name}", tools=(tool,))
    assert (report.verdict.exit_code, advice in report.errors[0]) == (2, True), report.errors


def test_only_this_machines_names_are_looked_up():
    hosts, looked_up = ["localhost", "127.0.0.1", "::1", "localhost.example", "192.0.2.1"], []
    guard = object.__new__(Loopback)  # Its constructor would replace this process's sockets.
    guard.elsewhere = {}
    for host in hosts:
        with suppress(OSError):
            guard._look_up(looked_up.append, host)
    assert (looked_up, list(guard.elsewhere)) == (hosts[:3], hosts[3:])
