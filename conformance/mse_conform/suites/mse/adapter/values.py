"""The open values of an adapter's steps, as Hypothesis strategies: whatever a user, a tool or a model may say."""

import re
from collections.abc import Callable

from hypothesis import strategies

from mse_conform.runner.drawing import one_of, some_of, whole_number
from mse_conform.runner.literals import Literals
from mse_conform.suites.mse.adapter.model.facts import LIMITS
from mse_conform.suites.mse.adapter.world.texts import AWKWARD, RULE
from mse_ref.spec import Json

_Values = strategies.SearchStrategy[Json]
_WORDS = (
    *("Export the totals", "ok", "y", "7", "why?", "thanks!", "no, use tabs", "don't", "ERROR", "null", "None", "true"),
    *("好", "请导出报表", "不对，", "以后都用人民币。", "为什么？", "「引号」", "Größe", "привет", "مرحبا", "🙂", "𠮷"),
)
_OPENINGS = (
    *_WORDS,
    *("/tmp/a b", "@file", "#7", "> quoted", "- item", "<b>", "{0}", "%s", "$HOME", "a:b|c", '{"ok": false}', "`x`"),
    *("https://example.com/?a=b", "```\ncode\n```", AWKWARD, RULE),
)
_PIECES = (*_OPENINGS, "\n", "\n\n", "\r\n", "\t", "  ", "\u2028", "\u200b", "\x1b[31m", "\\", '"', "'", "[x] y")
_FILLS = ("x", " word", "请核对。", "🙂", "\n", '\\"', "é")
_FOLDERS = ("work", "acme", "app", "App", "app2", "项目 一", "a-b", "a_b", "src", "it's", "x" * 40)
_CHECK_IDS = ("t", "0", "pytest -q", "lint:all", "金额核对", "suite/unit::test_a[1]", "c" * 64)
_PLAIN_WORDS = re.compile(r"[\w ./#@!?:=-]{1,40}")
"""A literal of another form may be a mark of the host's, which an adapter is right to act on."""
_ONE_WORD = re.compile(r"[\w.#@?:=-]{1,20}")
_MOST_PROMPT = int(LIMITS["prompt_units_max"]) + 2
_NOTICE_CHARACTERS = 600
_MOST_OUTPUT = 1_100_000
_MOST_WAIT_MS = 1_400_000


def values_for(literals: Literals) -> Callable[[Json], _Values | None]:
    """From a step to changes that may be made to it."""
    phrases = [text for text in literals.texts if _PLAIN_WORDS.fullmatch(text) and not text.startswith("--")]
    words = [text for text in phrases if _ONE_WORD.fullmatch(text)]
    names = [word for word in words if word.isascii() and word.isidentifier()]

    def size(most: int) -> _Values:
        amount = whole_number(most, literals.numbers)
        return strategies.fixed_dictionaries({"size": amount, "fill": one_of(_FILLS)})

    # Only a single word opens a prompt, since a phrase there may be how the host opens one of its own.
    text = strategies.tuples(one_of(_OPENINGS, words), some_of(_PIECES, phrases, most=12)).map(_joined)
    folders = some_of(_FOLDERS, names, least=1, most=5).map(lambda parts: "/" + "/".join(parts))
    seconds = [number * 1000 for number in literals.numbers]
    options: dict[str, list[_Values]] = {
        "setup": [_field("project", folders), _field("environment", one_of(("default", "0", "gpu-eu.2"), names))],
        "turn": [
            _field("prompt", text),
            size(_MOST_PROMPT),
            _field("lesson", some_of(_WORDS, words, most=4).map(" ".join)),
            _field("revisions", whole_number(12)),
        ],
        "tool": [_field("output", text), _field("output", one_of([""], literals.texts)), size(_MOST_OUTPUT)],
        "end": [_field("response", text), size(100_000)],
        "check": [_field("id", one_of(_CHECK_IDS, words))],
        "wait": [_field("ms", whole_number(_MOST_WAIT_MS, [*literals.numbers, *seconds]))],
        "rounds": [_field("count", whole_number(120, literals.numbers).map(lambda count: count or 1))],
    }
    # A command may print anything, so even the marks on which an adapter acts can stand inside a host's own turn.
    printed = one_of(_PIECES, literals.texts).map(lambda mark: {"fill": f"\n{mark}{RULE}", "size": _NOTICE_CHARACTERS})
    changes = {name: strategies.one_of(each) for name, each in options.items()}

    def for_step(step: Json) -> _Values | None:
        # A text that is given may be the host's mark, and a long wait is a disturbance's whole point.
        is_fixed = step.keys() & {"prompt", "until"} or step.get("ms", 0) >= 600_000
        if is_fixed:
            return None
        return changes.get(step["do"]) if step.get("origin", "user") == "user" else printed

    return for_step


def _field(name: str, values: strategies.SearchStrategy[object]) -> _Values:
    return values.map(lambda value: {name: value})


def _joined(parts: tuple[str, list[str]]) -> str:
    return " ".join([parts[0], *parts[1]])
