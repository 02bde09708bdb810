"""What sessions are given, and what is attributed to it."""

import html
import re
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, expect
from mse_conform.suites.evolution.checks.patterns import Observations, served
from mse_conform.suites.evolution.model.records import Act, Injection, Rule
from mse_conform.suites.evolution.model.terms import compact, size
from mse_conform.suites.evolution.model.view import View
from mse_ref.spec import Json

checks = Checks()

_PLAIN_NAME = re.compile("(automation:)?[a-z]+")
# More than any sensible layout spends on the frame, and on one rule besides its texts.
_FRAME_BYTES, _LINE_BYTES = 600, 160


def injections(view: View) -> Iterator[tuple[Act, Injection]]:
    return ((act, act.injection) for act in view.acts if act.injection)


def _surely_fit(rules: list[Rule], limit: int) -> list[Rule]:
    room = limit - _FRAME_BYTES
    for count, rule in enumerate(rules):
        if (room := room - size(html.escape(rule.situation + rule.guidance)) - _LINE_BYTES) < 0:
            return rules[:count]
    return rules


def _unexposed(view: View) -> Iterator[tuple[Act, list[Injection]]]:
    """Captures for sessions that started and got no rule for the automation."""
    for act in view.named("captureAutomationExposure"):
        if act.accepted and not act.exposed and act.history:
            yield act, [start.injection for start in act.history if start.injection]


@checks("EV-INJECT-01")
def no_exposure_without_an_injection(view: View) -> Observations:
    for act, starts in _unexposed(view):
        situation = f"automation:{act.request['automationId']}"
        if any(start.mode != "other" and rule.situation == situation for start in starts for rule in start.due):
            yield expect(act.result is None, at=act.event, otherwise="a rule that was cut or lost has an exposure")


@checks("EV-INJECT-02")
def previews_get_nothing(view: View) -> Observations:
    for act, injection in injections(view):
        if injection.mode == "other" and injection.due:
            yield expect(not injection.given, at=act.event, otherwise="a run that is not production was given guidance")
    for act, starts in _unexposed(view):
        if all(start.mode == "other" for start in starts):
            yield expect(act.result is None, at=act.event, otherwise="a run that is not production has an exposure")


@checks("EV-INJECT-03")
def each_active_rule_once(view: View) -> Observations:
    for act, injection in injections(view):
        if injection.had or injection.given:
            again = [rule.id for rule in injection.given if rule in injection.had]
            yield expect(not again, at=act.event, otherwise=f"the session was given {', '.join(again)} again")
            retired = [rule.id for rule in injection.given if not rule.active]
            yield expect(not retired, at=act.event, otherwise=f"the retired {', '.join(retired)} was injected")


@checks("EV-INJECT-04")
def blocks_are_ordered_bounded_and_whole(view: View) -> Observations:
    most, limit = view.settings["maxInjectedRules"], view.settings["maxGuidanceBytes"]
    for act, (mode, own, due, had, given, blocks) in injections(view):
        for block in blocks:
            said = f"the block has {size(block)} bytes, and the limit is {limit}"
            yield expect(size(block) <= limit, at=act.event, otherwise=said)
        text, others = html.unescape("\n".join(blocks)), [rule for rule in given if rule != own]
        for rule in given:
            yield expect(rule.guidance.split()[-1] in text, at=act.event, otherwise=f"{rule.id} was cut in two")
        if given:
            count = len({*had, *given})
            said = f"the session has {count} rules, and the limit is {most}"
            yield expect(count <= most or not others, at=act.event, otherwise=said)
        names = [rule.situation for rule in others if _PLAIN_NAME.fullmatch(rule.situation)]
        if len(names) > 1:
            yield expect(names == sorted(names), at=act.event, otherwise=f"the order is {names}")
        if mode != "other" and act.owed and act.method == "sessionStart":
            room = max(0, most - len(had) - (mode == "foreground" and most > 1))
            plain = all(_PLAIN_NAME.fullmatch(rule.situation) for rule in due)
            sure = plain or (len(due) <= room and _surely_fit(due, limit) == due)
            missing = [rule.situation for rule in _surely_fit(due[:room], limit) if sure and rule not in given]
            if due:
                yield expect(not missing, at=act.event, otherwise=f"the rules for {missing} fit, and were left out")


@checks("EV-INJECT-05")
def an_automations_own_rule_comes_first(view: View) -> Observations:
    for act, injection in injections(view):
        own, most = injection.own, view.settings["maxInjectedRules"]
        # A session that one early start has filled is just what the late call is for.
        filled_early = act.method == "injectAutomationGuidance" and len(act.history) == 1 and most > 1
        room = len(injection.had) < most or (filled_early and act.history[0].agent.get("execution") is None)
        if own and act.owed and room and _surely_fit([own], view.settings["maxGuidanceBytes"]):
            first = injection.given[:1] == [own]
            yield expect(first, at=act.event, otherwise=f"the rule for {own.situation} does not lead")


@checks("EV-INJECT-06")
def exposures_are_not_guessed(view: View) -> Observations:
    acts = view.named("captureAutomationExposure")
    yield from served(acts)
    for act in acts:
        if act.accepted:
            allowed: list[Json | None] = [None]
            if len(act.exposed) == 1:
                rule = act.exposed[0]
                allowed = [{"ruleId": rule.id, "guidanceVersion": rule.generation}, *([] if rule.active else [None])]
            got = act.result and {key: act.result[key] for key in ("ruleId", "guidanceVersion")}
            said = f"it gave {compact(got)} for a session with {len(act.exposed)} such exposures"
            yield expect(got in allowed, at=act.event, otherwise=said)


@checks("EV-INJECT-07")
def attribution_needs_an_exposure(view: View) -> Observations:
    for act in view.named("recordEpisode", "recordAutomationOutcome", "projectEvaluationOutcome"):
        if not act.accepted or "learningEligible" not in act.result or act.earlier or act.blind:
            continue
        got = act.result.get("ruleId")
        if act.rule is None:
            yield expect(got is None, at=act.event, otherwise=f"it was attributed to {got} without an exposure")
        elif act.owed and act.rule.active:
            attributed = (got, act.result.get("guidanceVersion")) == (act.rule.id, act.rule.generation)
            yield expect(attributed, at=act.event, otherwise=f"it was not attributed to {act.rule.id}")
        elif got is None and act.result["learningEligible"]:
            yield expect(act.rule.active, at=act.event, otherwise="a run under a retired rule counts as one under none")
