"""Global counts and times, with no content."""

from mse_ref.evolution.database import Database
from mse_ref.spec import Json

_SUMMARIES = (
    """SELECT count(*) FILTER (WHERE status = 'active') AS activeRules,
              count(*) FILTER (WHERE status = 'retired') AS retiredRules FROM rules""",
    """SELECT count(*) FILTER (WHERE status = 'pending') AS pendingProposals,
              count(*) FILTER (WHERE status = 'conflicted') AS conflictedProposals FROM proposals""",
    """SELECT count(*) FILTER (WHERE trust = 'trusted') AS trustedEpisodes,
              count(*) FILTER (WHERE eligible) AS qualityEligibleEpisodes,
              count(*) FILTER (WHERE evidence_kind = 'operational') AS operationalEpisodes,
              count(*) FILTER (WHERE evidence_kind = 'legacy-unknown') AS legacyQuarantinedEpisodes,
              count(*) FILTER (WHERE trust = 'trusted' AND rule_id IS NULL) AS unattributedTrustedEpisodes,
              count(*) FILTER (WHERE eligible AND rule_id IS NULL) AS unattributedQualityEligibleEpisodes,
              max(occurred_at) FILTER (WHERE trust = 'trusted') AS lastTrustedEpisodeAt,
              max(occurred_at) FILTER (WHERE eligible) AS lastQualityEligibleEpisodeAt FROM episodes""",
    "SELECT count(*) AS autonomousRollbacks FROM rollbacks",
    "SELECT count(*) AS taskLearningProjectionRevisions FROM revisions",
    # A subject is sound when its vote is that of its latest revision. A run under a retired rule rightly has none.
    """SELECT count(*) AS taskLearningProjections,
              count(*) FILTER (WHERE disposition = 'retract') AS retractedTaskLearningProjections,
              count(*) FILTER (WHERE vote.id IS NOT iif(own.claimed_rule_id IS NULL, episode_id, NULL))
                  AS taskLearningProjectionIntegrityErrors
       FROM (SELECT scope_key, subject, disposition, episode_id, max(version) FROM revisions GROUP BY 1, 2) task
       LEFT JOIN episodes own ON own.id = episode_id
       LEFT JOIN episodes vote ON vote.eligible AND vote.scope_key = task.scope_key AND vote.subject = task.subject""",
)


def counts(db: Database) -> Json:
    with db.reading():
        return {name: value or 0 for sql in _SUMMARIES for name, value in dict(db.rows(sql)[0]).items()}
