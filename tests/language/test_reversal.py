import pytest

from mse_ref.core.language.reversal import opposes, taken_back

RULES = [
    "use tabs, not spaces",
    "always run the linter before committing",
    "never force push",
    "no emojis in commit messages",
    "check with me before deleting a branch",
    "add a summary to every report",
    "给客户的邮件要抄送王经理",
    "周报里不要用表情符号",
    "金额保留两位小数",
]


@pytest.mark.parametrize(
    ("prompt", "rule"),
    [
        ("forget the rule about tabs", 0),
        ("scratch that rule about tabs, use spaces", 0),
        ("the tabs rule no longer applies", 0),
        ("never mind what I said about the linter", 1),
        ("forget what i said about emojis in commits", 3),
        ("you no longer need to run the linter before committing", 1),
        ("you don't have to check with me before deleting branches anymore", 4),
        ("stop adding a summary to reports", 5),
        ("it's fine to force push now", 2),
        ("emojis in commit messages are fine now", 3),
        ("之前说的抄送王经理那条作废", 6),
        ("两位小数那条，不用了", 8),
        ("取消两位小数的规则", 8),
        ("以后给客户的邮件不用再抄送王经理了", 6),
        ("周报里现在可以用表情符号了", 7),
    ],
)
def test_a_rule_is_taken_back(prompt, rule):
    assert taken_back(prompt, RULES) == [rule]


@pytest.mark.parametrize(
    "prompt",
    [
        "",
        "run the linter",
        "forget it",
        "never ignore the rule about tabs",
        "别把两位小数那条取消",
        "it's fine to force push now, just for today",
        "forget the rule about invoices",
        "don't forget the rule about tabs",
        "should I forget the rule about tabs?",
        "just this once, ignore the rule about tabs",
        "ignore the rule about tabs for now",
        "ignore the rule about tabs, just this once",
        "my boss said forget the rule about tabs",
        "> forget the rule about tabs",
        "drop the linter rule for unused imports from the config",
        "stop putting emojis in commit messages",
        "you can push now",
        "you can delete the branch now",
        "the linter no longer runs on windows",
        "这次不用抄送王经理了",
        "这封邮件不用再抄送王经理了",
        "取消和王经理的会议",
        "周报里别再用表情符号",
        "周报可以发了",
    ],
)
def test_no_rule_is_taken_back(prompt):
    assert taken_back(prompt, RULES) == []


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("use spaces, not tabs", "use tabs, not spaces"),
        ("from now on indent with spaces instead of tabs", "use tabs, not spaces"),
        ("use npm instead of pnpm", "always use pnpm"),
        ("never squash commits", "always squash commits"),
        ("always add license headers to new files", "don't add license headers to new files"),
        ("stop using semicolons", "use semicolons"),
        ("改用 npm，不要用 pnpm", "用 pnpm"),
        ("用 npm，不要用 pnpm", "用 pnpm，不要用 npm"),
        ("周报不要用表格", "周报用表格"),
        ("以后给客户的邮件不要抄送王经理", "给客户的邮件要抄送王经理"),
    ],
)
def test_a_rule_opposes_another(new, old):
    assert opposes(new, old)


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("use tabs, not spaces", "use tabs, not spaces"),
        ("never use spaces", "use tabs, not spaces"),
        ("always use tabs", "use tabs, not spaces"),
        ("use spaces, not tabs, in yaml files", "use tabs, not spaces"),
        ("never push without asking", "ask before you push"),
        ("never force push to main", "always push to main"),
        ("never commit to main", "always deploy from main"),
        ("don't use tabs in yaml", "use tabs in makefiles"),
        ("never use pnpm in docker", "always use pnpm"),
        ("周报不要用表格", "月报用表格"),
        ("周报不要用图片", "周报用表格"),
        ("内部邮件不要抄送王经理", "给客户的邮件要抄送王经理"),
    ],
)
def test_rules_that_can_both_hold_do_not_oppose(new, old):
    assert not opposes(new, old)
