"""What `prepare` stores of a prompt, where its form is settled."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation
from mse_conform.suites.mse.core.model.call import Call
from mse_conform.suites.mse.core.model.naming import quoted
from mse_conform.suites.mse.core.model.story import Story
from mse_conform.suites.mse.core.model.wording import Form, adds_a_duty, form_of

checks = Checks()

_INSIDE_A_WORD = {"cause": "a marker is matched inside a word", "fix": "Match markers and conjunctions as whole words."}
_CAUSES = {
    "marker-inside-a-word": _INSIDE_A_WORD,
    "leading-conjunction": _INSIDE_A_WORD,
    "rule-then-sentence": {
        "cause": "a rule is not cut off at the end of its sentence",
        "fix": "Split at a full stop too, and judge each sentence alone.",
    },
}


def _settled(story: Story, *, usual: bool) -> Iterator[tuple[Call, Form]]:
    for call in story.named("prepare"):
        if call.derived.get("captures") and (form := form_of(call.input["prompt"])) and form.usual is usual:
            yield call, form


def _stored_or_not(call: Call, form: Form) -> Observation:
    learned = call.learns
    told = f"a prompt of the form {form.name} was {'' if learned else 'not '}stored"
    return call.expect(learned is form.stores, told, **_CAUSES.get(form.name, {}))


def _cut_rightly(story: Story, call: Call, form: Form) -> Iterator[Observation]:
    name = story.state.stated.get((call.scope, call.input["prompt"]), "")
    text = story.state.lessons[name].instruction if name in story.state.lessons else ""
    if text and form.stores:
        whole = bool(form.whole_word) and text.startswith(form.whole_word)
        right = form.keep in text and (not form.drop or form.drop not in text or whole)
        told = f"a prompt of the form {form.name} was stored as {quoted(text, 200)}"
        yield call.expect(right, told, **_CAUSES.get(form.name, {}))


@checks("CORE-CAPTURE-01")
def a_stated_rule_is_stored(story: Story) -> Iterator[Observation]:
    return (_stored_or_not(call, form) for call, form in _settled(story, usual=False) if form.stores)


@checks("CORE-CAPTURE-02")
def what_states_no_rule_is_not_stored(story: Story) -> Iterator[Observation]:
    return (_stored_or_not(call, form) for call, form in _settled(story, usual=False) if not form.stores)


@checks("CORE-CAPTURE-03")
def the_rule_is_stored_as_typed(story: Story) -> Iterator[Observation]:
    for call, form in _settled(story, usual=False):
        yield from _cut_rightly(story, call, form)


@checks("CORE-CAPTURE-04")
def the_rule_is_cut_at_word_and_sentence_bounds(story: Story) -> Iterator[Observation]:
    for call, form in _settled(story, usual=True):
        yield _stored_or_not(call, form)
        yield from _cut_rightly(story, call, form)


@checks("CORE-CAPTURE-05")
def a_further_duty_is_no_synonym(story: Story) -> Iterator[Observation]:
    for call in story.derived("rival_preference"):
        is_folded = call.learned.get("reason") == "same_preference_synonym"
        told = "a rule with a duty of its own was dropped as a synonym"
        yield call.expect(not (is_folded and adds_a_duty(call.input["prompt"])), told)
