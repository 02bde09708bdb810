"""Conforming Hermes plugins that were written without sight of the checks. A finding here is a false alarm."""

import shutil
from pathlib import Path

import pytest

from mse_conform.attach.target import Target
from mse_conform.runner.report import Verdict

HERE = Path(__file__).parent


@pytest.mark.slow
def test_the_outbox_plugin_conforms(judge):
    report = judge(Target("hermes", (str(HERE / "outbox_plugin"),)))
    assert [(finding.requirement, finding.message) for finding in report.findings] == []
    assert report.verdict is Verdict.CONFORMS


@pytest.mark.parametrize("variant", range(4))
def test_a_review_may_outlast_its_session(judge, variant):
    review = {"do": "turn", "origin": "review", "variant": variant, "lingers": True}
    assert not judge(Target("hermes", (str(HERE / "outbox_plugin"),)), review, {"do": "session-end"}).findings


def test_a_cancelled_receipt_does_not_bound_the_retries(judge):
    steps = [
        {"do": "turn", "offer": "oversize"},
        {"do": "fault", "op": "complete", "times": "always"},
        {"do": "wait", "until": "receipt-end"},
    ]
    assert not judge(Target("hermes", (str(HERE / "outbox_plugin"),)), *steps).findings


CHECKS_AROUND_A_PAUSE = (
    *({"do": name} for name in ("turn", "request", "check", "pause")),
    {"do": "check", "passed": False},
    *({"do": name} for name in ("artifact", "resume")),
)


def test_a_failure_that_was_refused_while_paused_overrules_no_pass(judge):
    assert not judge(Target("hermes", (str(HERE / "outbox_plugin"),)), *CHECKS_AROUND_A_PAUSE).findings


def test_a_failure_that_was_taken_while_paused_overrules_a_pass(judge, tmp_path):
    folder = shutil.copytree(HERE / "outbox_plugin", tmp_path / "plugin")
    with (folder / "__init__.py").open("a", encoding="utf-8") as file:
        file.write("verify = Learning.verification\n")
        file.write("Learning.verification = lambda self, *args, **named: verify(self, *args, **named) or self.paused\n")
    report = judge(Target("hermes", (str(folder),)), *CHECKS_AROUND_A_PAUSE)
    assert "MSE-EVID-01" in [finding.requirement for finding in report.findings]


def test_no_write_is_owed_while_the_kit_holds_the_lock(judge):
    steps = [{"do": "turn"}, {"do": "end"}, {"do": "turn", "recall": "none"}, {"do": "race", "action": "dispose"}]
    assert not judge(Target("hermes", (str(HERE / "outbox_plugin"),)), *steps).findings


def test_a_status_may_wait_for_the_writes_that_are_under_way(plugin, judge):
    busy, slow = {"do": "fault", "op": "complete", "times": 3}, {"do": "fault", "op": "complete", "kind": "slow"}
    steps = [{"do": "turn"}, busy, {"do": "turn"}, {"do": "pause"}, {"do": "wait"}, slow, {"do": "resume"}]
    assert not judge(plugin("", on_example=True), *steps, {"do": "status"}).findings


def test_state_beside_the_plugin_belongs_to_one_instance(plugin, judge):
    beside = plugin("import pathlib\nget_hermes_home = lambda: pathlib.Path(__file__).parent\n", on_example=True)
    report = judge(beside, {"do": "turn"}, {"do": "restart", "instance": "other"}, {"do": "turn"})
    assert not report.findings
    assert {row.id: row.status for row in report.requirements}["MSE-GOV-01"] == "pass"


def test_a_plugin_may_read_its_settings_through_hermes(plugin, judge):
    source = """
        from hermes_cli.config import cfg_get, load_config
        assert cfg_get(load_config(), "mse", "enabled", default=True) is True
        assert cfg_get({"mse": {"enabled": None}}, "mse", "enabled", default=True) is None
        assert cfg_get({"mse": "on"}, "mse", "enabled", default=1) == 1
    """
    assert judge(plugin(source, on_example=True), {"do": "turn"}).verdict is Verdict.CONFORMS


@pytest.mark.parametrize("mark", ["\ud83d", " [cut]"])
def test_what_a_cut_leaves_in_a_long_prompt_is_not_foreign_text(plugin, judge, mark):
    source = f"""
        class Bridge(Bridge):
            def start_turn(self, session, turn, prompt, *rest):
                return super().start_turn(session, turn, prompt[:4000] + {mark!r}, *rest)
    """
    report = judge(plugin(source, on_example=True), {"do": "turn", "wording": "long"})
    assert [(finding.requirement, finding.status) for finding in report.findings if finding.status == "fail"] == []
    assert "MSE-PREP-03" in [finding.requirement for finding in report.findings]


def test_no_retry_is_owed_while_a_stalled_call_holds_the_lock(judge):
    steps = [
        {"do": "fault", "op": "accept", "kind": "stall", "times": 5},
        {"do": "turn", "offer": "no-lessons"},
        {"do": "fault", "op": "complete"},
        *({"do": name} for name in ("turn", "request", "request")),
    ]
    assert not judge(Target("hermes", (str(HERE / "outbox_plugin"),)), *steps).findings


@pytest.mark.parametrize("forgetting", ["restart", "session-end"])
def test_the_id_from_before_a_compaction_may_be_forgotten(plugin, judge, forgetting):
    source = """
        class Bridge(Bridge):
            first_ids = {}

            def rotate_session(self, session, new_session):
                self.first_ids = {**self.first_ids, new_session: session}
                super().rotate_session(session, new_session)

            def end_session(self, *given):
                super().end_session(*given)
                self.first_ids = {}

            def _call(self, op, sent, *rest, **named):
                if sent.get("sessionId") in self.first_ids:
                    sent = {**sent, "sessionId": self.first_ids[sent["sessionId"]]}
                return super()._call(op, sent, *rest, **named)
    """
    steps = [{"do": name} for name in ("turn", "compact", "turn", forgetting)]
    assert not judge(plugin(source, on_example=True), *steps, {"do": "turn", "reuse": "session"}).findings
