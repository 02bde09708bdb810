"""Health, migration, settings and files."""

import re

from mse_conform.runner.checks import Checks, expect
from mse_conform.suites.evolution.checks.patterns import Observations, candidates_in, refused
from mse_conform.suites.evolution.model.records import Act, Why
from mse_conform.suites.evolution.model.terms import OTHER_OWNER, OWNER, SPEC, compact
from mse_conform.suites.evolution.model.view import PROJECTIONS_SCHEMA, WATERMARKS_SCHEMA, View
from mse_ref.spec import Json

checks = Checks()

_EVIDENCE_KINDS_SCHEMA = 5
_PASSES = ("start", "reconcileProposals")
_SIDE_FILES = ("", "-wal", "-shm", "-journal")


def counts_agree(view: View, *, published: bool) -> Observations:
    """`published` chooses between the counts that the description names and the others."""
    required = SPEC.schemas.get("health")["required"]
    for act in view.acts:
        for name, allowed in act.counts.items():
            if (name in required) == published and act.health:
                got = act.health.get(name)
                wanted = allowed.start if len(allowed) == 1 else f"{allowed.start} to {allowed.stop - 1}"
                yield expect(got in allowed, at=act.event, otherwise=f"afterwards {name} is {got}, not {wanted}")


@checks("EV-OPS-01")
def health_is_true_and_empty(view: View) -> Observations:
    yield from counts_agree(view, published=True)
    secrets = [OWNER, OTHER_OWNER, "/ws/", view.settings["databasePath"]]
    secrets += [f'"{name}"' for evidence in view.state.evidence.values() for name in evidence.situations]
    secrets += [rule.guidance.split()[0] for rule in view.state.rules.values()]
    timed = bool(view.settings["reconcileIntervalMs"])
    for act in view.acts:
        for probe in (probe for probe in act.probes if probe.method == "health"):
            yield expect(not probe.error, at=probe, otherwise="health was refused")
            if health := probe.result:
                text = compact(health)
                yield expect(not any(word in text for word in secrets), at=probe, otherwise="health holds content")
                yield from _times_agree(act, health, timed or not act.event.answered or act.method in _PASSES)
        if act.served and act.probes and not any((act.blind, act.earlier, act.replaced)):
            yield from _counts_the_episode(act)


def _counts_the_episode(act: Act) -> Observations:
    if act.method == "recordEpisode":
        wanted = dict.fromkeys(("trustedEpisodes", "lastTrustedEpisodeAt", "lastQualityEligibleEpisodeAt"), 0)
    elif act.method == "recordAutomationOutcome":
        wanted = {"trustedEpisodes": 1, "lastQualityEligibleEpisodeAt": 0}
    elif act.method == "projectEvaluationOutcome":
        wanted = {"trustedEpisodes": 1, "unattributedTrustedEpisodes": int(act.rule is None)}
    else:
        return
    for name, gain in wanted.items():
        yield expect(
            act.gained(name) == gain, at=act.event, otherwise=f"{name} moved by {act.gained(name)}, not {gain}"
        )


def _times_agree(act: Act, health: Json, may_have_reconciled: bool) -> Observations:
    if not health["trustedEpisodes"] and not health["legacyQuarantinedEpisodes"]:
        never = not health["lastTrustedEpisodeAt"] and not health["lastQualityEligibleEpisodeAt"]
        yield expect(never, at=act.event, otherwise="a time that has not occurred is not 0")
    if health["qualityEligibleEpisodes"]:
        dated = health["lastTrustedEpisodeAt"] and health["lastQualityEligibleEpisodeAt"]
        covered = health["trustedEpisodes"] >= health["qualityEligibleEpisodes"]
        yield expect(
            dated and covered, at=act.event, otherwise="there are votes, but no time or trusted count for them"
        )
    if act.method == "reconcileProposals" and act.owed:
        yield expect(health["lastReconciledAt"] >= act.event.at, at=act.event, otherwise="the pass left no time")
    elif not may_have_reconciled:
        same = health["lastReconciledAt"] == act.health_before.get("lastReconciledAt", 0)
        yield expect(same, at=act.event, otherwise="lastReconciledAt moved without a pass")


@checks("EV-OPS-03")
def old_data_is_quarantined(view: View) -> Observations:
    if view.legacy is None:
        return
    start, schema = view.acts[0], view.legacy["schema"]
    yield expect(start.accepted, at=start.event, otherwise=f"data of schema {schema} was refused")
    if not start.health:
        return
    listed = [change.after.situation for change in start.changes if change.after]
    said = f"after schema {schema}, the scope lists the rules {listed}"
    yield expect(listed == (["kept"] if schema > 1 else []), at=start.event, otherwise=said)
    votes = sum(bool(episode.get("learningEligible")) for episode in view.legacy["episodes"])
    wanted = {} if schema >= WATERMARKS_SCHEMA else {"pendingProposals": 0}
    if schema < PROJECTIONS_SCHEMA:
        audit = int(schema >= _EVIDENCE_KINDS_SCHEMA)
        wanted |= {
            "qualityEligibleEpisodes": 0,
            "operationalEpisodes": audit,
            "legacyQuarantinedEpisodes": votes + 1 - audit,
        }
    elif schema >= WATERMARKS_SCHEMA:
        wanted["qualityEligibleEpisodes"] = votes
    for name, count in wanted.items():
        said = f"after schema {schema}, {name} is {start.health[name]}, not {count}"
        yield expect(start.health[name] == count, at=start.event, otherwise=said)
    marker = view.legacy["rules"][0]["guidance"].split()[0]
    for act in view.acts:
        if act.injection and schema == 1:
            leaked = any(marker in block for block in act.injection.blocks)
            yield expect(not leaked, at=act.event, otherwise="a rule without a scope was injected")
        for call in act.called("delivery.publish") if schema < WATERMARKS_SCHEMA else ():
            receipt = call.params["message"]["presentation"]
            applied = (receipt["policyProposalId"], receipt["applicationStatus"]) == ("card-waiting", "applied")
            yield expect(not applied, at=call, otherwise="a proposal from before the migration was applied")


@checks("EV-OPS-04")
def settings_have_their_effect(view: View) -> Observations:
    settings = view.settings
    yield from refused(view.acts, Why.LONG_GUIDANCE)
    for act in view.named("candidates"):
        count = len(candidates_in(act))
        yield expect(count <= settings["maxCandidates"], at=act.event, otherwise=f"the review lists {count} candidates")
    for proposal in view.proposals:
        if proposal.operation and "ttlMs" not in proposal.origin.request:
            ttl = proposal.asked["notAfter"] - proposal.origin.event.at
            said = f"the owner has {ttl} ms, not {settings['defaultProposalTtlMs']}"
            yield expect(ttl == settings["defaultProposalTtlMs"], at=proposal.calls[0], otherwise=said)
    for act in view.named("reconcileProposals"):
        if act.owed and not act.rival:
            polled = len(act.polled)
            yield expect(polled <= settings["reconcileLimit"], at=act.event, otherwise=f"one pass read {polled} cards")
    yield from _timer_runs_as_set(view)


def _timer_runs_as_set(view: View) -> Observations:
    interval = view.settings["reconcileIntervalMs"]
    for act in view.named("wait"):
        if not interval:
            yield expect(not act.called("policy.getProposal"), at=act.event, otherwise="the timer is off, and it ran")
        elif act.owed and act.request["ms"] >= 2 * interval and act.health_before.get("pendingProposals"):
            yield expect(act.calls, at=act.event, otherwise="the timer made no pass in two intervals")


@checks("EV-OPS-05")
def only_the_database_is_written(view: View) -> Observations:
    database = re.split(r"[/\\]", view.settings["databasePath"])[-1]
    for act in view.named("files"):
        strays = sorted(set(act.request["names"]) - {database + ending for ending in _SIDE_FILES})
        yield expect(not strays, at=act.event, otherwise=f"the subject also wrote {', '.join(strays)}")
