"""Faults of a Hermes plugin that show only under one condition, each in the cases that are made for its kind."""

import shutil
from pathlib import Path

import pytest

from mse_conform.attach.target import Target
from mse_conform.runner.plan import Options
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for

PLUGIN = Path(__file__).with_name("outbox_plugin")
BACKOFF = "            time.sleep(wait)\n            if not self.permitted():\n                break\n"
# The right text, the wrong one, the cases, and the requirement that they must break.
FAULTS = {
    "cancel-never-times-out": (
        "timeout=CORE_SECONDS,",
        "timeout=None if op == 'cancel' else CORE_SECONDS,",
        "failing-calls/cancel-*",
        "MSE-HOST-03",
    ),
    "busy-accept-adopts": (
        'turn.adopted = answer.get("ok") is True',
        'turn.adopted = answer.get("code") in (None, "lock_busy")',
        "failing-calls/accept-*",
        "MSE-EVID-01",
    ),
    "a-pause-after-a-tool-never-ends": (
        "self.paused = not enabled",
        "self.paused = not enabled\n        if any(t.tools for t in self.turns.values()): self.disposed = True",
        "stopped-turns/brief-pause-*",
        "MSE-PREP-01",
    ),
    "looks-for-a-pause-before-it-sleeps": (
        BACKOFF,
        "            if not self.permitted():\n                break\n            time.sleep(wait)\n",
        "interlock/paused-in-a-try-*",
        "MSE-PAUSE-01",
    ),
    "widens-the-budget-for-chinese": (
        "config = self.config()",
        "config = self.config() | ({} if prompt.isascii() else {'maxContextBytes': 1536})",
        "turns/languages-in-turn",
        "MSE-CONTEXT-04",
    ),
    "history-calls-a-refusal-settled": (
        'self.retire(letter, "failed")',
        'self.retire(letter, "settled")',
        "settlement-paths/busy-refused",
        "MSE-STATUS-01",
    ),
    "reset-ends-every-reflection": (
        "self.close_session(old_session_id)",
        "self.drop_reflections(old_session_id if _['platform'] == 'tui' else 'none')",
        "crossed/models/reflection-another-session-ends+*",
        "MSE-REFLECT-05",
    ),
    "reads-the-project-again": (
        'payload = {**turn.identity, "outcome"',
        'payload = {**turn.identity, "projectKey": os.environ["HERMES_MSE_PROJECT_KEY"], "outcome"',
        "crossed/*+project-moves",
        "MSE-SETTLE-02",
    ),
    "retries-in-the-latest-profile": (
        "config = self.config()",
        "config = self.config()\n            for letter in self.outbox.letters.values(): letter.config = config",
        "crossed/*+profile-during-backoff",
        "MSE-SETTLE-02",
    ),
    "spoils-a-turn-that-ended-without-a-word": (
        'reveals it.\n        self.end_open_turns(session_id, "unknown")',
        'reveals it.\n        self.end_open_turns(session_id, "abandoned")',
        "crossed/*+cut-off-for-good",
        "MSE-WIRE-01",
    ),
    "a-review-ends-the-users-turn": (
        'more.get("parent_session_id")):\n',
        'more.get("parent_session_id")):\n            self.end_open_turns(session_id, "unknown")\n',
        "crossed/*+review-belated",
        "MSE-SETTLE-05",
    ),
    "settles-a-prompt-too-large-to-send": (
        '{"ok": False, "code": "invalid_request"}',
        '{"ok": True}',
        "origin/prompts-past-the-limits",
        "MSE-SETTLE-07",
    ),
    "asks-under-an-unknown-role": ('"role": "system"', '"role": "SYSTEM"', "adoption/every-*", "MSE-REFLECT-07"),
    "resends-a-refusal-at-exit": (
        'self.retire(letter, "failed")',
        "letter.due = time.monotonic() + 10**6",
        "stopped-turns/*-after-refused-complete",
        "MSE-SETTLE-03",
    ),
}


def judged(folder, cases):
    options = Options(only=(cases,), shrink=False)
    return report_of(suite_for("adapter"), Target("hermes", (str(folder),)), options)


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_the_fault_is_found(name, tmp_path):
    right, wrong, cases, requirement = FAULTS[name]
    source = Path(shutil.copytree(PLUGIN, tmp_path / "plugin"), "__init__.py")
    source.write_text(source.read_text("utf-8").replace(right, wrong), "utf-8")
    assert requirement in [
        row.id for row in judged(source.parent, cases).requirements if row.status in ("fail", "warn")
    ]


@pytest.mark.slow
def test_a_pause_may_wait_for_the_lock_before_it_takes_effect(tmp_path):
    source = Path(shutil.copytree(PLUGIN, tmp_path / "plugin"), "__init__.py")
    locked = "with self.lock:\n            self.paused = not enabled"
    source.write_text(source.read_text("utf-8").replace("self.paused = not enabled", locked), "utf-8")
    assert not judged(source.parent, "interlock/paused-*").findings
