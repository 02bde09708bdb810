"""Which lessons a prompt is offered, and the reason that comes with them."""

import json
from collections.abc import Iterator

from mse_conform.runner.checks import Check, Checks, Observation
from mse_conform.suites.mse.core.model.naming import quoted
from mse_conform.suites.mse.core.model.recall import Recall, Standing, usual_context
from mse_conform.suites.mse.core.model.story import Story
from mse_conform.suites.mse.core.model.wording import Affinity, nouns_in

checks = Checks()


# Why a lesson may not be offered: by where it stands, or else by what it has in common with the prompt.
_WITHHELD: dict[str, tuple[Standing | Affinity, str]] = {
    "CORE-SCOPE-01": (Standing.OTHER_SCOPE, "belongs to another scope"),
    "CORE-ENV-01": (Standing.OTHER_ENVIRONMENT, "belongs to another environment"),
    "CORE-GEN-01": (Standing.EXPIRED, "has expired"),
    "CORE-RECALL-02": (Affinity.UNRELATED, "has too little in common with the prompt"),
    "CORE-RECALL-03": (Affinity.WEAK, "shares only weak keys with the prompt"),
    "CORE-RECALL-04": (Affinity.FORMAT, "is bound to another format"),
    "CORE-RECALL-05": (Standing.UNVALIDATED, "is not validated"),
    "CORE-RECALL-06": (Standing.SUSPENDED, "is suspended"),
    "CORE-RECALL-08": (Standing.SAME_TURN, "was learned in this turn"),
}


def _withholding(ground: Standing | Affinity, because: str) -> Check:
    def such_a_lesson_is_not_offered(story: Story) -> Iterator[Observation]:
        for recall in story.recalls():
            for each in (each for each in recall.prospects if each.kept_back_by is ground):
                yield recall.call.expect(not each.offered, f"{each.lesson.label} {because}")

    return such_a_lesson_is_not_offered


for _requirement, _row in _WITHHELD.items():
    checks(_requirement)(_withholding(*_row))


@checks("CORE-RECALL-01")
def a_lesson_that_is_due_is_offered(story: Story) -> Iterator[Observation]:
    for recall in story.recalls():
        if lesson := next(filter(recall.surely_fits, recall.owed()), None):
            yield recall.call.expect(recall.reason == "recalled", f"{lesson.label} matches and fits")


@checks("CORE-RECALL-07")
def the_reason_is_true(story: Story) -> Iterator[Observation]:
    for recall in story.recalls():
        if recall.sure and not recall.learning:
            true = _true_reasons(recall)
            told = f"the reason is {recall.reason}, where only {' or '.join(true)} is true"
            yield recall.call.expect(recall.reason in true, told)


def _true_reasons(recall: Recall) -> list[str]:
    if recall.context or any(each.offered for each in recall.prospects if not each.had):
        return ["recalled"]
    usable, own = recall.standing(Standing.ELIGIBLE), recall.standing(Standing.SAME_TURN)
    candidates, elsewhere = recall.standing(Standing.UNVALIDATED), recall.standing(Standing.OTHER_SCOPE)
    matches = [each for each in usable if each.may_match]
    in_use_elsewhere = any(each.lesson.in_use(recall.call.now) for each in elsewhere)
    has_something = candidates or (in_use_elsewhere and len(elsewhere) == len(recall.prospects))
    reasons = {
        # `diagnose` need not name what it would offer.
        "recalled": recall.call.op == "diagnose" and any(not each.had for each in matches),
        "not_learned": not usable and (own or not has_something),
        "scope_mismatch": elsewhere and not usable + candidates,
        "method_unvalidated": any(each.may_match or not usable for each in candidates),
        "match_insufficient": usable + own and not any(each.affinity is Affinity.MATCH for each in usable),
        "already_offered": own or any(each.seen for each in matches),
        "budget_exhausted": any(not recall.surely_fits(each.lesson) for each in matches),
    }
    return list(filter(reasons.get, reasons))


@checks("CORE-RECALL-09")
def the_context_holds_the_named_lessons_whole(story: Story) -> Iterator[Observation]:
    for recall in (each for each in story.recalls("prepare") if each.sure and each.call.offers):
        reply, texts = recall.call.reply, [lesson.instruction for lesson in recall.offered]
        versions = {offer["id"]: offer["version"] for offer in reply["lessonVersions"]}
        shown = [each.lesson.instruction for each in recall.prospects if each.lesson.instruction in recall.context]
        unnamed = [other for other in filter(None, shown) if not any(other in text for text in texts)]
        faults = {
            "the context comes without a receipt": not reply.get("receipt"),
            "the context names no lesson, or an unknown one": not 0 < len(texts) == len(reply["lessons"]),
            "lessonVersions differs from the stored versions": versions != {e.id: e.version for e in recall.offered},
            "a lesson's text is cut or missing": any(text not in recall.context for text in texts),
            "the context holds a lesson that it does not name": unnamed,
        }
        yield recall.call.expect_none(faults)


@checks("CORE-RECALL-10")
def the_context_is_written_and_filled_as_usual(story: Story) -> Iterator[Observation]:
    for recall in story.recalls("prepare"):
        call, offered = recall.call, recall.offered
        if recall.learning or not recall.sure or not all(texts := [lesson.instruction for lesson in offered]):
            continue
        if offered:
            usual = usual_context(*sorted(offered, key=lambda lesson: lesson.kind))
            told = f"the usual context is {quoted(usual, 400)}, of {len(usual.encode())} bytes"
            yield call.expect((recall.context, call.reply.get("bytes")) == (usual, len(usual.encode())), told)
        if len(offered) < call.setting("maxLessons", "lessons_per_turn_max"):
            for lesson in (each for each in recall.owed() if each.instruction not in texts):
                yield call.expect(not recall.usually_fits(*offered, lesson), f"{lesson.label} fits too")


@checks("CORE-RECALL-12")
def a_near_miss_is_named(story: Story) -> Iterator[Observation]:
    for recall in (each for each in story.recalls() if each.sure and each.reason == "match_insufficient"):
        usable, asked = recall.standing(Standing.ELIGIBLE), nouns_in(recall.call.input["prompt"])
        if not any(asked & nouns_in(each.lesson.instruction) for each in usable):
            continue
        reply = json.dumps(recall.call.reply, ensure_ascii=False)
        named = any(sign in reply for each in usable for sign in (each.lesson.id, each.lesson.instruction))
        yield recall.call.expect(named, "a lesson shares a key with the prompt, and the reply names none")
        if all(each.affinity is Affinity.FORMAT and asked <= nouns_in(each.lesson.instruction) for each in usable):
            yield recall.call.expect("format_mismatch" in reply, "the gate is format_mismatch")


@checks("CORE-MIGRATE-06")
def an_older_row_is_recalled(story: Story) -> Iterator[Observation]:
    for call in story.calls:
        if (call.code, call.schema, call.obstacles) == ("migration_required", 2, []):
            yield call.expect(False, "the store is at schema 2")
    for recall in story.recalls():
        older = [lesson for lesson in recall.owed() if lesson.generation == 0]
        if older and recall.surely_fits(older[0]):
            told = f"{older[0].label}, of an earlier release, matches and fits"
            yield recall.call.expect(recall.reason == "recalled", told)
