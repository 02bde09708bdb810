"""The word lists as data: that they agree with each other, and that a user can extend them."""

import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from mse_ref.core.language import data
from mse_ref.core.language.capture import find_correction
from mse_ref.core.language.forms import classes
from mse_ref.core.language.gates import judge
from mse_ref.core.language.hints import may_hold
from mse_ref.core.language.keys import analyse
from mse_ref.core.language.lexicon import lexicon
from mse_ref.core.language.safety import is_safe
from mse_ref.core.language.script import fold
from mse_ref.core.language.sentences import phrases
from mse_ref.spec import spec_root

CLASSES = data.read("markers")["phrases"] | data.read("grammar")["phrases"]
SHAPES = {"noun", "literal", "number", "plural", "gerund", "participle", "adverb", "stem", "unlisted", "query"}


def test_a_term_belongs_to_one_group():
    sections = [groups for name, groups in data.read("terms").items() if name not in ("version", "compounds")]
    terms = Counter(term for groups in sections for name, members in groups.items() for term in (name, *members))
    terms.update(list(lexicon().compounds))
    assert [term for term, count in terms.items() if count > 1] == []


def test_every_format_of_a_family_is_read_as_its_own_key():
    names = {name for family in data.read("recall")["format_families"].values() for name in family}
    assert [name for name in names if analyse(name).strong.isdisjoint({name, f"@{name}"})] == []


def test_every_listed_phrase_is_read_whole_with_its_class():
    unread = [
        (tag, phrase)
        for tag, listed in CLASSES.items()
        for phrase in listed
        if [word.is_a(tag) for word in phrases().words(phrase, 0, len(phrase))] != [True]
    ]
    assert unread == []


def test_the_forms_name_only_what_exists():
    """A misspelt class, or a word that is never read alone, would only make its pattern silently useless."""
    table = data.read("forms")
    rows = [row for form in table["forms"].values() for part in form.values() for row in part]
    tokens = {name for row in rows for token in row.split() for name in token.strip("!?*").split("|")}
    tokens |= {name for members in table["groups"].values() for name in members}
    tokens -= {"^", "<", "_", "...", "$", ":", ",", "en", "zh", "first"}
    forms, kinds = {name for name in tokens if name[0] == "@"}, {name for name in tokens if name.isupper()}
    assert {name[1:] for name in forms} <= set(table["forms"])
    assert {name.lower() for name in kinds - set(table["groups"])} - set(CLASSES) == SHAPES
    words = tokens - forms - kinds
    assert [word for word in words if [read.text for read in phrases().words(word, 0, len(word))] != [word]] == []


@pytest.mark.parametrize(("form", "group"), [("lasting", "FORWARD"), ("marked", "MARKING")])
def test_a_prompt_that_is_not_parsed_could_not_have_matched(form, group):
    listed = [phrase for tag in classes(group) for phrase in CLASSES.get(tag, [tag[1:]])]
    covered = classes(group).union(*map(classes, listed))

    def needs_the_group(row):
        needed = [token for token in row.split() if token[0] != "!" and token[-1] not in "?*"]
        return any(all(classes(name) <= covered for name in token.split("|")) for token in needed)

    assert [row for row in data.read("forms")["forms"][form]["any"] if not needs_the_group(row)] == []
    assert [phrase for phrase in listed if not may_hold(f"So,{phrase.upper()}!", group)] == []


def test_every_key_leaves_a_trace_in_its_text():
    """Matching skips a lesson that holds no trace of the prompt's keys."""
    words = [*lexicon().group_of, *lexicon().compounds]
    texts = [*words, *(word + ending for word in words if word.isascii() for ending in ("s", "ed", "ing"))]
    lost = [
        (text, key)
        for text in texts
        for key in analyse(text).semantic
        if not any(trace in fold(text) for trace in lexicon().traces(key))
    ]
    assert lost == []


def test_any_jumble_of_listed_words_gives_a_safe_part_of_the_prompt_or_nothing():
    chance, lesson, captured = random.Random(0), analyse("Write the invoice total"), 0
    classes = [*CLASSES.values(), *[list("，。？:,.\n\"'` ")] * 8, *[["invoice total", "发票", "12", "😀"]] * 8]
    for _ in range(1000):
        parts = [chance.choice(chance.choice(classes)) for _ in range(chance.randint(1, 10))]
        prompt = chance.choice(["", " "]).join(parts)
        judge(analyse(prompt), lesson)
        if found := find_correction(prompt):
            assert found in prompt
            assert is_safe(found)
            captured += 1
    assert captured > 30


def test_a_copy_of_the_specs_can_add_markers_and_terms(tmp_path):
    shutil.copytree(os.path.join(spec_root(), "mse"), tmp_path / "mse")
    edits = {"markers": ("  future: [\n", "    evermore,\n"), "terms": ("\nstrong:\n", "  keel: [龙骨]\n")}
    for name, (heading, entry) in edits.items():
        file = tmp_path / "mse" / "language" / f"{name}.yaml"
        file.write_text(file.read_text("utf-8").replace(heading, heading + entry), "utf-8")
    script = (
        "from mse_ref import Engine\n"
        "engine, turn = Engine(), {'turnId': 1, 'origin': 'user'}\n"
        "for session, prompt in enumerate(['Evermore list the keel weight', '龙骨的重量']):\n"
        "    print(engine.call('prepare', {**turn, 'sessionId': str(session), 'prompt': prompt})['reason'])"
    )

    def reasons(**variables):
        done = subprocess.run(
            [sys.executable, "-c", script], env=os.environ | variables, capture_output=True, text=True
        )
        return done.stdout.split()

    assert reasons() == ["not_learned", "not_learned"]
    assert reasons(MSE_SPEC_DIR=str(tmp_path)) == ["correction_learned", "recalled"]


def test_the_example_in_the_manual_runs():
    page = (Path(__file__).parents[2] / "docs" / "language.md").read_text("utf-8")
    exec(page.split("```python\n")[1].split("```")[0], {})
