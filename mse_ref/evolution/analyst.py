"""The scheduled analyst: one frozen candidate per occurrence, and one card per piece of evidence."""

import re
from dataclasses import dataclass
from fractions import Fraction

from mse_ref.base.js_json import stringify
from mse_ref.evolution import digests
from mse_ref.evolution.access import Owner
from mse_ref.evolution.candidates import Candidates, Window
from mse_ref.evolution.contract import NAMES, EvolutionError
from mse_ref.evolution.guidance import reading_order
from mse_ref.evolution.identity import Scope
from mse_ref.evolution.part import Part
from mse_ref.evolution.proposal import stored
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.requests import Draft, Requests
from mse_ref.spec import Json

_TOKEN = re.compile("analyst-review-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(eq=False)
class Analyst(Part):
    proposals: Proposals
    candidates: Candidates
    requests: Requests

    def review(self, scope: Scope, occurrence: str) -> Json:
        contract = {"contractVersion": NAMES["analyst_contract"]}
        with self.db.writing():
            window = self.choose([found.window for found in self.candidates.listed(scope.key) if not found.rule])
            if window is None:
                return contract
            evidence = self.candidates.evidence(window)
            candidate = {
                "reviewToken": self.freeze(scope, occurrence, window.situation, stringify(evidence)),
                "situation": window.situation,
                "failures": window.failures,
                "total": window.total,
                "evidenceDigest": window.digest,
                "evidenceTotal": window.total,
                "evidenceWindow": evidence["window"],
                "sampleEpisodeIds": evidence["sampleEpisodeIds"],
                "evidence": self.candidates.sample(window),
                "proposalExists": self.proposals.keyed(self.key(window)) is not None,
                "scopeWatermark": evidence["scopeWatermark"],
                "taskRevisions": evidence["taskRevisions"],
            }
        return {**contract, "candidate": contract | candidate}

    def choose(self, windows: list[Window]) -> Window | None:
        def rank(window: Window) -> tuple[Fraction, int, int, bytes]:
            rate = Fraction(window.failures, window.total)
            return -rate, -window.failures, -window.total, reading_order(window.situation)

        return min(windows, key=rank, default=None)

    def freeze(self, scope: Scope, occurrence: str, situation: str, evidence: str) -> str:
        known = self.db.row("SELECT * FROM reviews WHERE scope_key = ? AND occurrence_id = ?", scope.key, occurrence)
        if known is None:
            token = f"analyst-review-{self.shared.ids()}"
            place = {"scope_key": scope.key, "occurrence_id": occurrence, "situation": situation}
            self.db.insert("reviews", replacing=False, token=token, evidence=evidence, **place)
            return token
        if known["evidence"] != evidence:
            raise EvolutionError("version-conflict", "the evidence has changed since this occurrence's review")
        return str(known["token"])

    def frozen(self, scope: Scope, occurrence: str, token: str) -> tuple[str, Json]:
        """The situation and the evidence that the token stands for."""
        if not _TOKEN.fullmatch(token):
            raise EvolutionError("invalid-input", "this is not a review token")
        sql = "SELECT * FROM reviews WHERE token = ? AND scope_key = ? AND occurrence_id = ?"
        if (review := self.db.row(sql, token, scope.key, occurrence)) is None:
            raise EvolutionError("not-found", "this scope and occurrence have no such review")
        return review["situation"], stored(review["evidence"])

    def propose(self, scope: Scope, occurrence: str, owner: Owner, request: Json) -> Json:
        requests = self.requests
        guidance = requests.guidance_text(request["guidance"])
        with self.db.reading():
            situation, evidence = self.frozen(scope, occurrence, request["reviewToken"].strip())
            candidate = self.candidates.of(scope.key, situation)
            if candidate is None or candidate.rule:
                raise EvolutionError("forbidden", f"{situation!r} is no longer an adopt candidate")
            mutation = requests.adopt_mutation(candidate.window, guidance)
        self.check_unchanged(evidence, mutation["evidence"])
        key = self.key(candidate.window)
        mutation["ruleId"] = digests.analyst_rule_id(key)
        draft = Draft(key, mutation, f"automation:{NAMES['analyst_automation']}")
        return requests.answer(*requests.store_fenced(scope, draft, owner, self.settings.default_proposal_ttl_ms))

    def check_unchanged(self, reviewed: Json, current: Json) -> None:
        if reviewed.get("scopeWatermark") != current["scopeWatermark"]:
            raise EvolutionError("forbidden", "the scope has newer evidence than the review")
        if reviewed != current:
            raise EvolutionError("version-conflict", "the window has changed since the review")

    def key(self, window: Window) -> str:
        return digests.analyst_key(window.scope_key, window.situation, window.digest, window.total)
