"""What `Memory` does beyond the protocol, and that `Engine` does none of it unasked."""

import threading

import pytest

from mse_ref import Engine, Memory
from mse_ref.core.api.results import OptionKeywords
from mse_ref.core.options import Options
from tests.core.support import DAY, OTHER_RULE, RULE, TASK, adopt, ask, refused, stored
from tests.memory.support import say, states

TABS, SPACES, INDENT = "Use tabs, not spaces", "Use spaces, not tabs", "Fix the tabs and spaces"
TONE = "Keep every answer short and plain"


def test_the_typed_keywords_are_the_options():
    assert tuple(OptionKeywords.__annotations__) == Options._fields


def test_a_plain_engine_ignores_what_memory_stored(memory, tmp_path, clock):
    memory.add(TONE, always=True)
    memory.add(RULE)
    engine = Engine(tmp_path / "rules", clock=clock)
    assert ask(engine, TASK).context == f"MSE 相关经验（仅在符合当前要求时采用）：\n- 纠错：{RULE}"
    assert ask(engine, TASK, project_key="depot").context == ""
    with refused("invalid_input"):
        engine.record(OTHER_RULE, always=True)


@pytest.mark.parametrize(
    ("rule", "task", "header"),
    [
        (RULE, TASK, "The user's standing rules"),
        ("Write 元 after the invoice total", "Print the invoice total", "The user's standing rules"),
        ("发票金额用 CNY 表示", "导出发票金额", "MSE 相关经验"),
    ],
)
def test_the_receipt_holds_a_wrapper_in_the_language_of_its_rules(memory, tmp_path, rule, task, header):
    memory.add(rule)
    turn = memory.turn(task).start()
    assert turn.context.startswith(header)
    assert stored(tmp_path / "rules")["receipts"][0]["context"] == turn.context


def test_a_rule_without_a_project_holds_in_every_project(memory):
    shared, own = memory.add(RULE), memory.add(OTHER_RULE, project_key="depot")
    assert set(say(memory, TASK, project_key="depot").rule_ids) == {shared.id, own.id}
    assert say(memory, TASK, project_key="shop").rule_ids == say(memory, TASK).rule_ids == (shared.id,)
    assert [(rule.project_key, rule.uses) for rule in memory.rules()] == [(None, 3), ("depot", 1)]


def test_an_always_on_rule_comes_first_and_once_in_a_session(memory):
    rule, tone = memory.add(RULE), memory.add(TONE, always=True)
    assert say(memory, TASK, session_id="s").rule_ids == (tone.id, rule.id)
    assert say(memory, "Tell me a joke", session_id="s").context == ""
    turn = say(memory, f"From now on {OTHER_RULE}")
    assert (turn.rule_ids, len(turn.learned)) == ((tone.id,), 1)
    memory.edit(tone.id, always=False)
    assert say(memory, "Tell me a joke").context == ""


@pytest.mark.parametrize("turn_id", [None, "same"])
def test_a_rule_that_no_model_saw_is_offered_and_paid_for_again(memory, turn_id):
    memory.add(RULE)
    with pytest.raises(OSError), memory.turn(TASK, session_id="s", turn_id=turn_id) as failed:
        raise OSError
    retried = say(memory, TASK, session_id="s", turn_id=turn_id)
    assert (retried.context, retried.status.trouble) == (failed.context, None)
    assert memory.engine.diagnose(session_id="s")["session"]["bytes"] == 2 * len(failed.context) > 0
    assert say(memory, TASK, session_id="s").status.reason == "already_offered"


def test_only_a_rule_in_use_outlives_day_90(memory, clock):
    memory.add(RULE)
    memory.add(TABS)
    for _ in range(3):
        clock.advance(60 * DAY)
        assert RULE in say(memory, TASK).context
    assert states(memory) == {RULE: "active", TABS: "expired"}
    assert memory.add(TABS).state == "active"


@pytest.mark.parametrize(
    ("old", "prompt", "notice"),
    [
        (TABS, SPACES, f"Learned: {SPACES}\nNo longer applies: {TABS}"),
        (TABS, "Forget the rule about tabs", f"No longer applies: {TABS}"),
        (
            "以后报表统一用欧元结算",
            "以后报表统一用美元结算",
            "已记住：以后报表统一用美元结算\n不再适用：以后报表统一用欧元结算",
        ),
    ],
)
def test_taking_a_rule_back_or_stating_its_opposite_suspends_it(memory, old, prompt, notice):
    memory.add(old)
    assert say(memory, prompt).notice == notice
    assert states(memory)[old] == "suspended"
    assert say(memory, old).learned[0].state == "active"
    assert list(states(memory).values()).count("active") == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_project_overrides_a_shared_rule_only_for_itself(memory, order):
    for text, project in [(TABS, None), (SPACES, "web")][::order]:
        turn = say(memory, text, project_key=project)
    assert [rule.text for rule in turn.replaced] == [TABS] * (order == 1)
    assert say(memory, INDENT, project_key="web").context.endswith(f":\n- {SPACES}")
    assert say(memory, INDENT, project_key="api").context.endswith(f":\n- {TABS}")
    memory.forget(memory.rules(project_key="web")[0].id)
    assert TABS in say(memory, INDENT, project_key="web").context


def test_each_option_works_on_an_engine_by_itself(clock):
    engine = Engine(clock=clock, renew=True)
    engine.record(RULE)
    clock.advance(89 * DAY)
    adopt(engine, TASK)
    clock.advance(89 * DAY)
    assert ask(engine, TASK).context.startswith("MSE")
    engine = Engine(always_on=True)
    assert ask(engine, TASK, session_id=engine.record(TONE, always=True).id).context.endswith(TONE)


@pytest.mark.parametrize(
    ("answer", "learned"),
    [(f" {RULE}\n", [RULE]), (None, []), ("Log in with the password hunter22", []), ("Use marzipan for the depot", [])],
)
def test_an_extractor_replaces_capture_but_not_the_safety_filter(answer, learned):
    memory = Memory(extractor=lambda prompt: answer)
    turn = say(memory, f"The depot password is marzipan. From now on {OTHER_RULE}")
    assert [rule.text for rule in turn.learned] == learned == list(states(memory))


def test_a_matcher_adds_to_the_word_gates_within_scopes_formats_and_budgets():
    seen = []
    memory = Memory(matcher=lambda prompt, rules: seen.append(rules) or [rule.count("ship") for rule in rules])
    by_words, by_meaning = memory.add(RULE), memory.add("Wrap each shipment in paper")
    memory.add("Sort the shipment CSV by date")
    memory.add("Weigh each shipment twice", project_key="other")
    assert say(memory, f"{TASK} as JSON").rule_ids[0] == by_meaning.id
    assert len(seen[0]) == 3
    memory.forget(memory.rules()[2].id)
    assert say(memory, TASK).rule_ids == (by_meaning.id, by_words.id)


@pytest.mark.parametrize("port", ["extractor", "matcher"])
@pytest.mark.parametrize("fault", [lambda: 1 / 0, lambda: threading.Event().wait(0.5), lambda: 7])
def test_a_broken_port_costs_that_turn_its_context_and_nothing_else(port, fault):
    def flaky(prompt, rules=None):
        return fault() if "now" in prompt else rules and [0] * len(rules)

    memory = Memory(**{port: flaky}, port_timeout=0.2)
    memory.add(RULE)
    broken = say(memory, f"{TASK} now", session_id="s")
    assert (broken.context, broken.status.outcome, port in broken.status.trouble) == ("", "unknown", True)
    assert RULE in say(memory, TASK, session_id="s").context
    assert len(say(memory, f"From now on {OTHER_RULE}").learned) == 1


def test_a_slow_port_holds_up_no_other_turn():
    reached, go_on = threading.Event(), threading.Event()

    def extractor(prompt):
        if prompt == "slow":
            reached.set()
            go_on.wait(5)

    memory = Memory(extractor=extractor)
    memory.add(RULE)
    slow = threading.Thread(target=say, args=[memory, "slow"])
    slow.start()
    reached.wait(5)
    assert RULE in say(memory, TASK).context
    assert slow.is_alive()
    go_on.set()
    slow.join()
