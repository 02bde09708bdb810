"""Storing an older installation's data, given in the import form. Its own database files are never opened."""

import json
import os
from collections import Counter
from dataclasses import dataclass, replace

from mse_ref.base.js_json import sha256_hex
from mse_ref.evolution.contract import LIMITS, NAMES, SPEC, EvolutionError, key_text, require, situation_text, text
from mse_ref.evolution.episodes import Episode, Episodes
from mse_ref.evolution.migration import TABLES, migrate
from mse_ref.evolution.outbox import Outbox
from mse_ref.evolution.part import Part
from mse_ref.evolution.proposal import Proposal
from mse_ref.evolution.proposals import Proposals
from mse_ref.evolution.rules import Rule, Rules, rule_id_text, subject_of
from mse_ref.evolution.votes import Revision
from mse_ref.spec import Json, strict_yaml


def read_legacy(file: str | os.PathLike[str]) -> Json:
    """A JSON or YAML file in the import form. A mistake raises InputError, which names the line."""
    document = strict_yaml.read(file)
    SPEC.schemas.require("legacy", document)
    return dict(document.value)


@dataclass(eq=False)
class Importer(Part):
    rules: Rules
    episodes: Episodes
    outbox: Outbox
    proposals: Proposals

    def take(self, document: Json) -> None:
        """All of it or none, into an empty database. Offering the same document again does nothing."""
        require("legacy", document)
        data, digest = self.migrate(document), sha256_hex(json.dumps(document, sort_keys=True))
        with self.db.writing():
            if self.db.row("SELECT 1 FROM imports WHERE digest = ?", digest):
                return
            if self.db.row("SELECT 1 FROM imports UNION ALL SELECT 1 FROM episodes UNION ALL SELECT 1 FROM revisions"
                           " LIMIT 1"):  # fmt: skip
                raise EvolutionError("invalid-state", "legacy data can be imported only into an empty database")
            self.db.insert("imports", digest=digest)
            _number_generations(data["rules"])
            for table in TABLES:
                for index, row in enumerate(data[table]):
                    try:
                        getattr(self, f"_add_{table}")(row)
                    except EvolutionError as error:
                        code = "invalid-input" if error.code == "invalid-state" else error.code
                        raise EvolutionError(code, f"{table}.{index}: {error.detail}") from None
            self._check_whole()

    def migrate(self, document: Json) -> Json:
        return migrate(document)

    def _add_episodes(self, row: Json) -> None:
        task, source, votes = row.get("task"), row["source"], row.get("learningEligible", False)
        if votes and not (task and task["disposition"] == "upsert" and row.get("evidenceRef")):
            raise EvolutionError("invalid-input", "from schema 9, a vote needs its evidenceRef and an upserted task")
        kind = "objective" if source == "evaluation" else "operational"
        trust = "self-reported" if source == "foreground" else "trusted"
        episode = Episode(
            key_text(row["id"], "id"),
            row["scopeKey"],
            situation_text(row["situation"]),
            row["outcome"],
            text(row["detail"], "detail", LIMITS["detail_bytes_max"]),
            source,
            "legacy" if row["scopeKey"] == NAMES["legacy_scope"] else trust,
            "legacy-unknown" if row.get("demoted") else kind,
            row["occurredAt"],
            votes,
            row.get("evidenceRef"),
            subject_of(task) if task else None,
            row.get("ruleId"),
            row.get("guidanceVersion"),
            row.get("claimedRuleId"),
            row.get("idempotencyKey"),
        )
        self.episodes.add(episode)
        if task:
            self.db.insert("revisions", **vars(Revision.of(episode.scope_key, episode.situation, task, episode.id)))

    def _add_rules(self, row: Json) -> None:
        if row["baselineFailures"] > row["baselineTotal"]:
            raise EvolutionError("invalid-input", "the baseline has more failures than votes")
        active, unscoped = row["status"] == "active", row["scopeKey"] == NAMES["legacy_scope"]
        if not active and not unscoped and "updatedAt" not in row:
            raise EvolutionError("invalid-input", "a retired rule needs updatedAt, after which a new baseline starts")
        rule = Rule(
            key_text(row["id"], "id") if unscoped else rule_id_text(row["id"]),
            row["scopeKey"],
            situation_text(row["situation"]),
            text(row["guidance"], "guidance", LIMITS["max_rule_guidance_bytes_max"]),
            row["status"],
            row["baselineFailures"],
            row["baselineTotal"],
            row["adoptedAt"],
            row.get("updatedAt") or row["adoptedAt"],
            1 if active else 2,
            row["generation"],
            row.get("retiredReason"),
            row.get("approvedBy"),
        )
        self.db.insert("rules", **vars(rule))

    def _add_proposals(self, row: Json) -> None:
        name = key_text(row["id"], "id")
        about = (row["scopeKey"], situation_text(row["situation"]), row["operation"], row.get("ruleId"))
        card = row.get("policyProposalId")
        proposal = Proposal(name, f"imported:{name}", *about, row["status"], 1, row["updatedAt"], card_id=card)
        if proposal.pending:
            self.db.insert("proposals", **vars(proposal))
            self.proposals.end(proposal, row["event"], "migrated" if row["event"] == "conflict" else None)
        else:
            self.db.insert("proposals", **vars(replace(proposal, version=2)))
            self.outbox.queue(replace(proposal, version=2))

    def _add_exposures(self, row: Json) -> None:
        place = {"scope_key": row["scopeKey"], "session_id": row["sessionId"]}
        rule = self.rules.find(row["scopeKey"], row["ruleId"])
        self.db.insert("exposures", rule_id=rule.id, exposed_at=row["exposedAt"], **place)

    def _add_retractions(self, row: Json) -> None:
        if row["task"]["disposition"] != "retract":
            raise EvolutionError("invalid-input", "the task's disposition must be retract")
        self.db.insert("revisions", **vars(Revision.of(row["scopeKey"], situation_text(row["situation"]), row["task"])))

    def _add_watermarks(self, row: Json) -> None:
        self.db.insert("watermarks", scope_key=row["scopeKey"], watermark=row["watermark"])

    def _check_whole(self) -> None:
        outlived = """SELECT id FROM episodes e JOIN revisions own ON own.scope_key = e.scope_key
                          AND own.subject = e.subject AND own.episode_id = id
                      JOIN revisions later ON later.scope_key = e.scope_key AND later.subject = e.subject
                          AND later.version > own.version WHERE eligible"""
        if episode := self.db.value(outlived):
            raise EvolutionError("invalid-input", f"{episode} still votes, although its task has a later revision")
        overtaken = """SELECT old.id FROM rules old JOIN rules later USING (scope_key, situation)
                       WHERE old.status = 'active' AND later.generation > old.generation"""
        if rule := self.db.value(overtaken):
            raise EvolutionError("invalid-input", f"{rule} is active, although its situation has a later generation")


def _number_generations(rules: list[Json]) -> None:
    """Early schemas had no generations, so the order of adoption gives them."""
    highest: Counter[tuple[str, str]] = Counter()
    for rule in sorted(rules, key=lambda rule: rule["adoptedAt"]):
        place = (rule["scopeKey"], rule["situation"])
        highest[place] = rule.setdefault("generation", highest[place] + 1)
