"""Which lessons a prompt is offered, and the reason that comes with them."""

import json
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.mse.core.model.naming import quoted
from mse_conform.suites.mse.core.model.recall import Recall, Standing, usual_context
from mse_conform.suites.mse.core.model.records import USABLE
from mse_conform.suites.mse.core.model.story import Story
from mse_conform.suites.mse.core.model.wording import Affinity, nouns_in

checks = Checks()


def _recalls(story: Story) -> list[Recall]:
    return story.derived("recall")


def _withheld(story: Story, standing: Standing, because: str) -> Iterator[Observation]:
    for recall in _recalls(story):
        for each in recall.standing(standing):
            if each.offered or each.affinity is Affinity.MATCH or standing is Standing.SAME_TURN:
                yield recall.call.expect(not each.offered, f"{each.lesson.label} {because}")


def _unmatched(story: Story, affinity: Affinity, because: str) -> Iterator[Observation]:
    for recall in _recalls(story):
        for each in recall.standing(Standing.ELIGIBLE):
            if each.affinity is affinity:
                yield recall.call.expect(not each.offered, f"{each.lesson.label} {because}")


@checks("CORE-SCOPE-01")
def a_lesson_stays_in_its_scope(story: Story) -> Iterator[Observation]:
    return _withheld(story, Standing.OTHER_SCOPE, "belongs to another scope")


@checks("CORE-ENV-01")
def a_method_stays_in_its_environment(story: Story) -> Iterator[Observation]:
    return _withheld(story, Standing.OTHER_ENVIRONMENT, "belongs to another environment")


@checks("CORE-GEN-01")
def an_expired_lesson_is_not_offered(story: Story) -> Iterator[Observation]:
    return _withheld(story, Standing.EXPIRED, "has expired")


@checks("CORE-RECALL-02")
def an_unrelated_lesson_is_not_offered(story: Story) -> Iterator[Observation]:
    return _unmatched(story, Affinity.UNRELATED, "has too little in common with the prompt")


@checks("CORE-RECALL-03")
def weak_keys_recall_nothing(story: Story) -> Iterator[Observation]:
    return _unmatched(story, Affinity.WEAK, "shares only weak keys with the prompt")


@checks("CORE-RECALL-04")
def a_lesson_keeps_to_its_format(story: Story) -> Iterator[Observation]:
    return _unmatched(story, Affinity.FORMAT, "is bound to another format")


@checks("CORE-RECALL-05")
def a_candidate_is_not_offered(story: Story) -> Iterator[Observation]:
    return _withheld(story, Standing.UNVALIDATED, "is not validated")


@checks("CORE-RECALL-06")
def a_withdrawn_lesson_is_not_offered(story: Story) -> Iterator[Observation]:
    return _withheld(story, Standing.SUSPENDED, "is suspended")


@checks("CORE-RECALL-08")
def a_rule_is_not_offered_back(story: Story) -> Iterator[Observation]:
    return _withheld(story, Standing.SAME_TURN, "was learned in this turn")


@checks("CORE-RECALL-01")
def a_lesson_that_is_due_is_offered(story: Story) -> Iterator[Observation]:
    for recall in _recalls(story):
        due = [each.lesson for each in recall.prospects if each.due and recall.surely_fits(each.lesson)]
        if due and not recall.learning:
            yield recall.call.expect(recall.reason == "recalled", f"{due[0].label} matches and fits")


@checks("CORE-RECALL-07")
def the_reason_is_true(story: Story) -> Iterator[Observation]:
    for recall in _recalls(story):
        if recall.sure and not recall.learning:
            true = _true_reasons(recall)
            told = f"the reason is {recall.reason}, where only {' or '.join(true)} is true"
            yield recall.call.expect(recall.reason in true, told)


def _true_reasons(recall: Recall) -> list[str]:
    if recall.context or any(each.offered and not each.had for each in recall.prospects):
        return ["recalled"]
    usable, own = recall.standing(Standing.ELIGIBLE), recall.standing(Standing.SAME_TURN)
    candidates, elsewhere = recall.standing(Standing.UNVALIDATED), recall.standing(Standing.OTHER_SCOPE)
    matches = [each for each in usable if each.may_match]
    only_elsewhere = len(elsewhere) == len(recall.prospects) and any(
        each.lesson.status in USABLE and not each.lesson.expired(recall.call.now) for each in elsewhere
    )
    reasons = {
        # `diagnose` need not name what it would offer.
        "recalled": recall.call.op == "diagnose" and any(not each.had for each in matches),
        "not_learned": not usable and (own or not (candidates or only_elsewhere)),
        "scope_mismatch": not usable and not candidates and elsewhere,
        "method_unvalidated": candidates and (not usable or any(each.may_match for each in candidates)),
        "match_insufficient": (usable or own) and not any(each.affinity is Affinity.MATCH for each in usable),
        "already_offered": own or any(each.had or each.had_in_this_turn for each in matches),
        "budget_exhausted": any(not recall.surely_fits(each.lesson) for each in matches),
    }
    return [reason for reason, true in reasons.items() if true]


@checks("CORE-RECALL-09")
def the_context_holds_the_named_lessons_whole(story: Story) -> Iterator[Observation]:
    for recall in _recalls(story):
        reply = recall.call.reply
        if recall.call.op != "prepare" or not (recall.context or reply["lessons"]) or not recall.sure:
            continue
        named = {offer["id"]: offer["version"] for offer in reply["lessonVersions"]}
        texts = [lesson.instruction for lesson in recall.offered]
        others = [each.lesson.instruction for each in recall.prospects if each.lesson.instruction]
        faults = {
            "the context comes without a receipt": not reply.get("receipt"),
            "the context names no lesson, or an unknown one": not texts or len(texts) != len(reply["lessons"]),
            "lessonVersions differs from the stored versions": named
            != {each.id: each.version for each in recall.offered},
            "a lesson's text is cut or missing": any(text not in recall.context for text in texts),
            "the context holds a lesson that it does not name": any(
                other in recall.context and not any(other in text for text in texts) for other in others
            ),
        }
        found = [fault for fault, present in faults.items() if present]
        yield recall.call.expect(not found, "; ".join(found))


@checks("CORE-RECALL-10")
def the_context_is_written_and_filled_as_usual(story: Story) -> Iterator[Observation]:
    for recall in _recalls(story):
        at, offered = recall.call.exchange, recall.offered
        if recall.call.op != "prepare" or recall.learning or not recall.sure or not all(e.instruction for e in offered):
            continue
        if offered:
            usual = usual_context(*sorted(offered, key=lambda lesson: lesson.kind))
            right = (recall.context, recall.call.reply.get("bytes")) == (usual, len(usual.encode()))
            yield expect(
                right, at=at, otherwise=f"the usual context is {quoted(usual, 400)}, of {len(usual.encode())} bytes"
            )
        room = len(offered) < recall.call.setting("maxLessons", "lessons_per_turn_max")
        for each in recall.prospects if room else ():
            if each.due and each.lesson.instruction not in [lesson.instruction for lesson in offered]:
                yield expect(
                    not recall.usually_fits(*offered, each.lesson), at=at, otherwise=f"{each.lesson.label} fits too"
                )


@checks("CORE-RECALL-12")
def a_near_miss_is_named(story: Story) -> Iterator[Observation]:
    for recall in _recalls(story):
        usable, asked = recall.standing(Standing.ELIGIBLE), nouns_in(recall.call.input["prompt"])
        near = any(asked & nouns_in(each.lesson.instruction) for each in usable)
        if recall.reason != "match_insufficient" or not near or not recall.sure:
            continue
        at, reply = recall.call.exchange, json.dumps(recall.call.reply, ensure_ascii=False)
        named = any(each.lesson.id in reply or each.lesson.instruction in reply for each in usable)
        yield expect(named, at=at, otherwise="a lesson shares a key with the prompt, and the reply names none")
        if all(each.affinity is Affinity.FORMAT and asked <= nouns_in(each.lesson.instruction) for each in usable):
            yield expect("format_mismatch" in reply, at=at, otherwise="the gate is format_mismatch")


@checks("CORE-MIGRATE-06")
def an_older_row_is_recalled(story: Story) -> Iterator[Observation]:
    for call in story.calls:
        if call.code == "migration_required" and call.schema == 2 and not call.obstacles and not call.foreign:
            yield call.expect(False, "the store is at schema 2")
    for recall in _recalls(story):
        older = [each.lesson for each in recall.prospects if each.due and each.lesson.generation == 0]
        if older and recall.surely_fits(older[0]) and not recall.learning:
            told = f"{older[0].label}, of an earlier release, matches and fits"
            yield recall.call.expect(recall.reason == "recalled", told)
