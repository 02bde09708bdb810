"""Each case of docs/core-differences.md, with the right value."""

import os
import shutil
from pathlib import Path

import pytest

from mse_ref import Check, Engine
from tests.core.support import (
    DAY,
    METHOD,
    METHOD_TASK,
    OTHER_METHOD,
    OTHER_RULE,
    RULE,
    TASK,
    adopt,
    ask,
    cases,
    judge,
    lesson,
    refused,
    trials,
    validated,
)

EURO, YEN = "以后采购报表统一用欧元结算", "以后采购报表改用日元结算"
VERIFIER = {"source": "host_verifier", "checkId": "review"}


def active(engine):
    return [row.instruction for row in engine.lessons() if row.status in ("reminder", "validated")]


def complete(engine, turn, outcome, evidence):
    return engine.call(
        "complete", {"sessionId": turn["session_id"], "turnId": 1, "outcome": outcome, "evidence": evidence}
    )


@pytest.mark.parametrize("origin", [{"origin": "assistant"}, {"origin": "tool"}, {}])
def test_another_origin_is_filtered(engine, origin):
    assert (
        engine.call("prepare", {"sessionId": "s", "turnId": 1, "prompt": TASK, **origin})["reason"] == "filtered_origin"
    )


def test_the_user_reopens_a_rule_whose_ring_has_overflowed(engine, clock):
    for _ in range(9):
        ask(engine, f"From now on {RULE}")
    clock.advance(91 * DAY)
    assert ask(engine, f"From now on {RULE}").reason == "correction_learned"
    assert engine.lessons()[0].generation == 2
    assert ask(engine, TASK).reason == "recalled"


def test_the_user_reopens_a_migrated_rule(tmp_path, clock):
    shutil.copytree(Path(__file__).parent / "samples/schema1", tmp_path, dirs_exist_ok=True)
    engine = Engine(tmp_path, clock=clock)
    engine.migrate()
    clock.advance(91 * DAY)
    old = engine.lessons()[0]
    assert ask(engine, old.instruction).learned.id == old.id
    assert ask(engine, TASK).lessons == (old.id,)


def test_a_refused_reopening_changes_nothing(engine, clock):
    engine.record(RULE)
    clock.advance(91 * DAY)
    other, before = engine.record(OTHER_RULE).id, engine.lessons()
    stale = {"new_generation": True, "expected_version": 9, "expected_generation": 9}
    assert engine.record(RULE, supersedes=other, **stale).skipped == "stale_generation"
    assert engine.lessons() == before


def test_new_generation_false_refuses_without_a_condition_too(engine, clock):
    engine.record(RULE)
    clock.advance(91 * DAY)
    assert engine.record(RULE, new_generation=False).skipped == "new_observation_required"


def test_overspending_does_not_hide_a_regression(engine):
    method = validated(engine)
    ticket = engine.request_evaluation(method, expected_version=2, suite_id="s", cases=cases(), max_tokens=239).ticket
    verdict = judge(engine, method, trials(regressed=1), ticket=ticket)
    assert (verdict.decision, verdict.status) == ("rejected", "suspended")
    assert {"regression", "evaluation_budget_exceeded"} <= set(verdict.reasons)


def test_an_unknown_outcome_is_not_a_failure(engine):
    engine.record(RULE)
    complete(engine, adopt(engine, TASK)[1], "unknown", VERIFIER)
    assert (engine.status().failed, engine.status().inconclusive) == (0, 1)


def test_weak_keys_alone_never_recall(engine):
    engine.record("Export and sort and filter the data")
    assert ask(engine, "export sort filter data").reason == "match_insufficient"


def test_a_prompt_without_topics_gets_the_reason_that_diagnose_gives(engine):
    engine.record(RULE)
    assert ask(engine, "12345").reason == engine.diagnose("12345")["prompted"]["reason"] == "match_insufficient"


def test_a_candidate_of_another_environment_is_not_local(engine):
    engine.record(METHOD, kind="method", environment_id="a")
    report = engine.diagnose(METHOD_TASK, environment_id="b")
    assert (report["library"]["methodsUnvalidated"], report["library"]["otherEnvironment"]) == (0, 1)
    assert (report["prompted"]["methodUnvalidated"], report["prompted"]["otherEnvironment"]) == (0, 1)


@pytest.mark.parametrize(
    ("prompt", "rule"),
    [
        ("暂时先这样，合同编号一律用大写字母", "合同编号一律用大写字母"),
        ("暂时先这样，合同编号每次都必须用大写字母", "合同编号每次都必须用大写字母"),
        ("暂时先这样，合同编号统一为大写字母", "合同编号统一为大写字母"),
        ("请记住，工资单的字段顺序保持不变", "工资单的字段顺序保持不变"),
        ("Should we weigh every crate twice from now on", None),
        ("My supervisor said from now on every crate needs two seals", None),
        ("She said, from now on skip the crate seal", None),
        ("From now on seal every crate. Now empty the old archive folder.", "From now on seal every crate."),
        ("From now on seal every crate. Where is the tape?", "From now on seal every crate."),
        ("From now on cap the crate value at 2,500,000 yen", "From now on cap the crate value at 2,500,000 yen"),
        (
            "From now on weigh the crate, seal the lid, ring the depot",
            "From now on weigh the crate, seal the lid, ring the depot",
        ),
        ("但是以后合同金额保留两位小数", "以后合同金额保留两位小数"),
        ("注意力机制的推理日志出现异常", None),
        ("帮我改成绿色的标题样式", None),
        ("People type things e.g. from now on seal every crate", None),
    ],
)
def test_capture(engine, prompt, rule):
    ask(engine, prompt)
    assert [text.rstrip(".") for text in active(engine)] == ([rule.rstrip(".")] if rule else [])


@pytest.mark.parametrize("prompt", ["以后分类任务统一使用 neural 模型", "以后脚本路径改用 $ROOT 变量开头"])
def test_a_word_that_only_looks_like_a_currency_is_none(engine, prompt):
    ask(engine, YEN)
    ask(engine, prompt)
    assert active(engine) == [YEN, prompt]


def test_another_rule_with_the_same_currency_is_kept(engine):
    other = "以后差旅报销统一用欧元结算并附上收据照片"
    ask(engine, EURO)
    ask(engine, other)
    assert active(engine) == [EURO, other]


def test_stating_a_suspended_rule_again_brings_it_back(engine):
    engine.suspend(ask(engine, f"From now on {RULE}").learned.id)
    assert ask(engine, f"From now on {RULE}").learned.status == "reminder"
    assert ask(engine, TASK).reason == "recalled"


def test_a_suspended_rule_can_be_recorded_again_after_it_expires(engine, clock):
    engine.suspend(engine.record(RULE).id)
    clock.advance(91 * DAY)
    assert engine.record(RULE, new_generation=True, expected_version=2, expected_generation=1).status == "reminder"


def test_superseding_back_revives_the_first_rule(engine):
    second = engine.record(OTHER_RULE, supersedes=engine.record(RULE).id).id
    engine.record(RULE, supersedes=second)
    assert active(engine) == [RULE]


def test_resuming_a_preference_retires_its_rival(engine):
    euro = ask(engine, EURO).learned.id
    ask(engine, YEN)
    engine.resume(euro)
    assert active(engine) == [EURO]


def test_a_repeated_prepare_does_not_serve_a_suspended_rule(engine):
    rule = engine.record(RULE).id
    assert ask(engine, TASK, session_id="s").reason == "recalled"
    engine.suspend(rule)
    assert ask(engine, TASK, session_id="s").context == ""


def test_supersedes_counts_for_a_method_that_already_exists(engine):
    first = validated(engine)
    engine.record(OTHER_METHOD, kind="method")
    validated(engine, OTHER_METHOD, supersedes=first)
    assert active(engine) == [OTHER_METHOD]


@pytest.mark.parametrize("event_id", ["once", None])
def test_a_repeated_registered_evaluation_is_a_duplicate(engine, event_id):
    method = engine.record(kind="method", method_id="numeric-sort-v1").id
    assert [engine.evaluate_registered(method, event_id=event_id).duplicate for _ in range(3)] == [False, True, True]
    assert lesson(engine, method).version == 2
    with refused("stale_version"):
        engine.evaluate_registered(method, expected_version=1)


def test_the_order_of_keys_does_not_make_a_conflict(engine):
    for evidence in (VERIFIER, dict(reversed(VERIFIER.items()))):
        reply = complete(engine, {"session_id": "s"}, "verified", evidence)
    assert reply["duplicate"]
    method = engine.record(METHOD, kind="method").id
    evaluation = {"lessonId": method, "expectedVersion": 1, "eventId": "e", "suiteId": "s", "trials": []}
    engine.call("evaluate", evaluation)
    assert engine.call("evaluate", dict(reversed(evaluation.items())))["duplicate"]


def test_a_turn_needs_its_id(engine):
    with refused("invalid_input"):
        engine.call("complete", {"sessionId": "s", "outcome": "unknown"})


def test_completing_under_the_wrong_project_leaves_the_turn_open(engine):
    rule = engine.record(RULE, project_key="p").id
    _, turn = adopt(engine, TASK, project_key="p")
    with refused("turn_scope_mismatch"):
        engine.complete(**{**turn, "project_key": None}, outcome="unknown")
    assert engine.complete(**turn, outcome="verified", checks=[Check(rule, 1, "review", True)]).attributed == 1


def test_suspending_a_refuted_method_keeps_it_refuted(engine):
    method = engine.record(METHOD, kind="method", hypothesis_id="idea").id
    judge(engine, method, trials(regressed=1))
    engine.suspend(method)
    assert engine.record(OTHER_METHOD, kind="method", hypothesis_id="idea").skipped == "refuted_hypothesis"


@pytest.mark.parametrize(("tokens", "decision"), [(115, "accepted"), (116, "rejected")])
def test_token_growth_may_equal_its_allowance(engine, tokens, decision):
    method = engine.record(METHOD, kind="method").id
    assert judge(engine, method, trials(46, improved=6, tokens=(100, tokens))).decision == decision


def test_an_empty_lock_clears_after_its_grace(on_disk, tmp_path):
    (lock := tmp_path / "lessons-v1.lock").touch()
    with refused("lock_busy"):
        on_disk.record(RULE)
    os.utime(lock, (earlier := lock.stat().st_mtime - 3, earlier))
    assert on_disk.record(RULE).status == "reminder"


def test_unversioned_evidence_credits_no_pair(engine):
    ids = [engine.record(text).id for text in (RULE, OTHER_RULE)]
    complete(engine, adopt(engine, TASK)[1], "verified", {**VERIFIER, "lessonIds": ids})
    assert (engine.status().verified, engine.status().inconclusive) == (0, 2)
