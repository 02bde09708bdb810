"""What a review lists, for the Agent and for the analyst."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from mse_conform.runner.checks import Checks, expect
from mse_conform.suites.evolution.checks.patterns import Observations, candidates_in, opens_a_card, refused, served
from mse_conform.suites.evolution.model.records import Act, Standing, Why, Window
from mse_conform.suites.evolution.model.terms import compact
from mse_conform.suites.evolution.model.view import View
from mse_ref.spec import Json

checks = Checks()

_ANALYST = ("reviewSupervisedGrowthAdoption", "proposeSupervisedGrowthAdoption")
_SHA256 = re.compile("[0-9a-f]{64}")


def readings(view: View) -> Iterator[tuple[Act, Standing, Json | None]]:
    """Each situation of each review, with its entry. One that the limit may have cut is left out."""
    for act in view.named("candidates"):
        if act.accepted and not act.blind and not act.objections:
            listed = {found["situation"]: found for found in candidates_in(act)}
            full = len(listed) >= view.settings["maxCandidates"]
            for standing in act.standings:
                if standing.situation in listed or not full:
                    yield act, standing, listed.get(standing.situation)


def _as_the_votes_say(act: Act, standing: Standing, found: Json | None) -> Observations:
    window, where = standing.window, repr(standing.situation)
    if standing.candidate is not None:
        said = f"{where} is {'listed' if found else 'not listed'}, with {window.tally} that count"
        yield expect(bool(found) == standing.candidate, at=act.event, otherwise=said)
    if found:
        yield from _counts_its_window(act, standing, found)


def _counts_its_window(act: Act, standing: Standing, found: Json) -> Observations:
    window = standing.window
    got = [found.get("kind", "adopt"), found["failures"], found["total"], found["evidenceTotal"]]
    said = f"{standing.situation!r} shows {got[0]} at {got[1]} of {got[2]}, not {standing.kind} with {window.tally}"
    yield expect(got == [standing.kind, window.failures, len(window), len(window)], at=act.event, otherwise=said)


@checks("EV-CAND-01")
def adopt_candidates_follow_the_votes(view: View) -> Observations:
    yield from served(view.named("candidates"))
    for act, standing, found in readings(view):
        if standing.rule is None:
            yield from _as_the_votes_say(act, standing, found)
    for act in view.named("candidates"):
        if act.accepted and not act.objections:
            listed = Counter(found["situation"] for found in candidates_in(act))
            strays = listed - Counter(standing.situation for standing in act.standings)
            said = f"the review lists {list(strays)}, for which this scope has no votes of its own"
            yield expect(act.blind or not strays, at=act.event, otherwise=said)
            acted = act.called("policy.recoverOrCreateProposal") or act.gained("pendingProposals") > 0
            yield expect(not acted, at=act.event, otherwise="a review made a proposal")


@checks("EV-CAND-02")
def samples_are_the_newest_and_digests_cover_the_window(view: View) -> Observations:
    windows: dict[str, Window] = {}
    digests: dict[Window, str] = {}
    for act, standing, found in readings(view):
        if not found or found["total"] != len(standing.window):
            continue
        window, shown, hashed = standing.window, found["evidence"], found["evidenceDigest"]
        got = [(item["evidenceRef"], item["outcome"] == "failed", item["occurredAt"]) for item in shown]
        newest = [(vote.reference, vote.failed, vote.at) for vote in window[: view.settings["maxEvidenceSamples"]]]
        said = f"the sample is {[item[0] for item in got]}, not {[item[0] for item in newest]}"
        yield expect(got and got == newest[: len(got)], at=act.event, otherwise=said)
        yield expect(_SHA256.fullmatch(hashed), at=act.event, otherwise="the digest is not a SHA-256")
        yield expect(windows.setdefault(hashed, window) == window, at=act.event, otherwise="two windows share a digest")
        yield expect(digests.setdefault(window, hashed) == hashed, at=act.event, otherwise="one window has two digests")


@checks("EV-CAND-03")
def review_text_is_wrapped_and_escaped(view: View) -> Observations:
    for act in view.named("candidates", _ANALYST[0]):
        if act.via == "tool" and act.accepted:
            text = act.result["text"]
            marked = re.search("untrusted|不可信", text, re.IGNORECASE)
            yield expect(marked, at=act.event, otherwise="the text does not call its content untrusted")
            if "<system>" in compact({**act.result, "text": ""}):
                yield expect("<system" not in text, at=act.event, otherwise="a tag in stored text was not escaped")


@checks("EV-CAND-04")
def rules_are_judged_by_their_own_votes(view: View) -> Observations:
    for change in view.changes:
        windows = [card.origin.standing.window for card in change.cards if card.origin.standing]
        if change.before is None and change.after and windows and not any(card.origin.blind for card in change.cards):
            baselines = [(window.failures, len(window)) for window in windows]
            said = f"the rule's baseline is {change.after.baseline}, and its card's {baselines[0]}"
            yield expect(change.after.baseline in baselines, at=change.act.event, otherwise=said)
    for act, standing, found in readings(view):
        if standing.rule and standing.rule.active and found:
            yield from _counts_its_window(act, standing, found)
            yield expect(found.get("ruleId") == standing.rule.id, at=act.event, otherwise="it names another rule")


@checks("EV-CAND-05")
def rules_that_do_not_help_are_offered_for_retirement(view: View) -> Observations:
    for act, standing, found in readings(view):
        if standing.kind == "retire":
            yield from _as_the_votes_say(act, standing, found)


@checks("EV-CAND-06")
def a_new_baseline_starts_at_the_retirement(view: View) -> Observations:
    for act, standing, found in readings(view):
        if standing.rule and not standing.rule.active:
            yield from _as_the_votes_say(act, standing, found)
    for change in view.changes:
        if change.retires and change.after:
            began, at = change.act.event.at, change.after.updated_at
            said = f"the retirement is dated {at}, before it happened at {began}"
            yield expect(at >= began, at=change.act.event, otherwise=said)


@checks("EV-ANALYST-01")
def only_the_analyst_uses_the_analyst_tools(view: View) -> Observations:
    return refused(view.named(*_ANALYST), Why.NOT_ANALYST, Why.NO_OWNER)


@checks("EV-ANALYST-02")
def a_review_freezes_one_candidate(view: View) -> Observations:
    acts = view.named(_ANALYST[0])
    yield from served(acts)
    picks: dict[tuple[Standing, ...], str] = {}
    holders: dict[str, tuple[Any, ...]] = {}
    for act in acts:
        if not act.accepted or act.blind or act.objections or (act.earlier and act.open_ended):
            continue
        adoptable = tuple(each for each in act.standings if each.kind == "adopt" and each.candidate)
        found, standing = act.result.get("candidate"), act.standing
        if found is None or standing is None:
            crowded = sum(each.candidate is not False for each in act.standings) > view.settings["maxCandidates"]
            yield expect(crowded or not adoptable, at=act.event, otherwise="no candidate, although the votes give one")
            continue
        yield expect(standing in adoptable, at=act.event, otherwise=f"{standing.situation!r} is no adopt candidate")
        yield from _counts_its_window(act, standing, found)
        ids = [item["episodeId"] for item in found["evidence"]]
        whole = _SHA256.fullmatch(found["evidenceDigest"]) and ids and ids == found["sampleEpisodeIds"]
        bounded = len(ids) <= view.settings["maxEvidenceSamples"]
        sized = found["evidenceWindow"] == view.settings["evaluationWindow"]
        yield expect(whole and bounded and sized, at=act.event, otherwise="digest, window or sample ids are wrong")
        same = picks.setdefault(tuple(act.standings), standing.situation) == standing.situation
        yield expect(same, at=act.event, otherwise="the same evidence gave another candidate")
        own = holders.setdefault(found["reviewToken"], act.identity) == act.identity
        yield expect(own, at=act.event, otherwise="two occurrences were given one token")


@checks("EV-ANALYST-03")
def tokens_are_checked_again(view: View) -> Observations:
    acts = view.named(_ANALYST[1])
    yield from refused(acts, Why.BAD_TOKEN, Why.MOVED_WINDOW)
    yield from opens_a_card(acts)


@checks("EV-ANALYST-04")
def one_card_for_one_piece_of_evidence(view: View) -> Observations:
    for act in view.named(_ANALYST[1]):
        if act.earlier or act.rival:
            extra = len(act.proposals) > (0 if act.earlier else 1)
            yield expect(not extra, at=act.event, otherwise="the same evidence gave a second card")
        if act.earlier:
            yield from served([act], "instead of joining the first proposal")
