"""The service's tables. What must never happen twice is a unique index."""

from mse_ref.evolution.database import Layout

LAYOUT = Layout(
    application_id=int.from_bytes(b"MSEv"),
    version=1,
    statements="""
CREATE TABLE episodes (
    id TEXT PRIMARY KEY, scope_key TEXT NOT NULL, situation TEXT NOT NULL, outcome TEXT NOT NULL, detail TEXT NOT NULL,
    source TEXT NOT NULL, trust TEXT NOT NULL, evidence_kind TEXT NOT NULL, occurred_at INTEGER NOT NULL,
    eligible INTEGER NOT NULL, evidence_ref TEXT, subject TEXT, rule_id TEXT, generation INTEGER, claimed_rule_id TEXT,
    idempotency_key TEXT UNIQUE, fingerprint TEXT,
    CHECK (NOT eligible OR (source = 'evaluation' AND trust = 'trusted' AND subject IS NOT NULL))
);
CREATE UNIQUE INDEX one_vote_per_subject ON episodes (scope_key, subject) WHERE eligible;
CREATE INDEX windows ON episodes (scope_key, situation, rule_id, occurred_at, id) WHERE eligible;

CREATE TABLE revisions (
    scope_key TEXT, subject TEXT, version INTEGER, digest TEXT NOT NULL, disposition TEXT NOT NULL,
    situation TEXT NOT NULL, episode_id TEXT, PRIMARY KEY (scope_key, subject, version)
) WITHOUT ROWID;
CREATE TABLE watermarks (scope_key TEXT PRIMARY KEY, watermark INTEGER NOT NULL);

CREATE TABLE rules (
    id TEXT PRIMARY KEY, scope_key TEXT NOT NULL, situation TEXT NOT NULL, guidance TEXT NOT NULL, status TEXT NOT NULL,
    baseline_failures INTEGER NOT NULL, baseline_total INTEGER NOT NULL, adopted_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL, version INTEGER NOT NULL, generation INTEGER NOT NULL, retired_reason TEXT,
    approved_by TEXT, evidence TEXT, UNIQUE (scope_key, situation, generation)
);
CREATE UNIQUE INDEX one_active_rule ON rules (scope_key, situation) WHERE status = 'active';
CREATE TABLE rule_subjects (subject TEXT, rule_id TEXT, PRIMARY KEY (subject, rule_id)) WITHOUT ROWID;
CREATE TABLE audit (
    rule_id TEXT, result_version INTEGER, operation TEXT NOT NULL, occurred_at INTEGER NOT NULL,
    PRIMARY KEY (rule_id, result_version)
);
CREATE TABLE rollbacks (rule_id TEXT, expected_version INTEGER, receipt TEXT NOT NULL, PRIMARY KEY (rule_id));

CREATE TABLE proposals (
    id TEXT PRIMARY KEY, idempotency_key TEXT NOT NULL UNIQUE, scope_key TEXT NOT NULL, situation TEXT NOT NULL,
    operation TEXT NOT NULL, rule_id TEXT, status TEXT NOT NULL, version INTEGER NOT NULL, updated_at INTEGER NOT NULL,
    turn INTEGER NOT NULL, awaits_card INTEGER NOT NULL, card_id TEXT UNIQUE, conflict TEXT,
    mutation TEXT, mutation_hash TEXT, intent TEXT, ttl_ms INTEGER, expectation TEXT
);
CREATE INDEX proposal_queue ON proposals (turn);
CREATE INDEX open_proposals ON proposals (scope_key, situation) WHERE status = 'pending';
CREATE INDEX due_proposals ON proposals (turn) WHERE status = 'pending' OR awaits_card;
CREATE TABLE reviews (
    token TEXT PRIMARY KEY, scope_key TEXT NOT NULL, occurrence_id TEXT NOT NULL, situation TEXT NOT NULL,
    evidence TEXT NOT NULL, UNIQUE (scope_key, occurrence_id)
);
CREATE TABLE outbox (
    proposal_id TEXT PRIMARY KEY, message TEXT NOT NULL, state TEXT NOT NULL, attempt_count INTEGER NOT NULL,
    updated_at INTEGER NOT NULL, published_at INTEGER, last_error TEXT
);
CREATE INDEX unpublished ON outbox (updated_at, attempt_count) WHERE state = 'pending';

CREATE TABLE exposures (
    scope_key TEXT, session_id TEXT, rule_id TEXT, exposed_at INTEGER NOT NULL,
    PRIMARY KEY (scope_key, session_id, rule_id)
) WITHOUT ROWID;
CREATE TABLE imports (digest TEXT PRIMARY KEY);
""",
)
