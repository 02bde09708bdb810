"""What the engine's methods take and return. A field is its wire field in snake case.

Reports that are only ever shown, such as diagnostics, stay in wire form.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from threading import Event
from typing import Any, Generic, Literal, TypedDict, TypeVar

from mse_ref.core.options import Extractor, Matcher

Kind = Literal["correction", "method"]
LessonStatus = Literal["reminder", "candidate", "tested", "validated", "suspended"]
Outcome = Literal["verified", "failed", "unknown", "cancelled"]
Split = Literal["development", "holdout"]
Report = Mapping[str, Any]
Row = dict[str, Any]
"""`{"id": ..., "value": ...}`"""
T = TypeVar("T")


class OptionKeywords(TypedDict, total=False):
    own_language: bool
    shared_rules: bool
    always_on: bool
    offer_until_seen: bool
    renew: bool
    take_back: bool
    report_changes: bool
    keep_turns: bool
    keep_names: bool
    extractor: Extractor | None
    matcher: Matcher | None
    port_timeout: float


@dataclass(frozen=True, kw_only=True)
class Learned:
    """What became of a lesson handed to the engine. With `skipped`, nothing was stored."""

    id: str | None = None
    status: LessonStatus | None = None
    duplicate: bool = False
    skipped: str | None = None
    existing: str | None = None
    """The lesson that holds the slot, when `skipped` is `conflict_unresolved`."""
    reactivated: bool = False
    evaluation: str | None = None
    """The decision of the built-in suite, when a reflection named a registered method."""


@dataclass(frozen=True, kw_only=True)
class Offer:
    """One lesson in a turn's context."""

    id: str
    version: int
    kind: Kind
    bytes: int
    method_id: str | None = None
    check_id: str | None = None


@dataclass(frozen=True, kw_only=True)
class Prepared:
    """The start of a turn. `context` is empty and `receipt` is None unless `reason` is `recalled`."""

    reason: str
    context: str
    receipt: str | None
    lessons: tuple[str, ...]
    lesson_versions: tuple[Offer, ...]
    bytes: int
    diagnostics: Report
    receipt_expires_at: int | None = None
    learned: Learned | None = None
    changes: Report | None = None
    """With `report_changes`, the rules that the turn has `learned` and `replaced`."""


@dataclass(frozen=True)
class Check:
    """A trusted verifier's finding on one version of an adopted lesson."""

    lesson_id: str
    version: int
    check_id: str
    passed: bool


@dataclass(frozen=True, kw_only=True)
class Settlement:
    outcome: Outcome
    attributed: int
    duplicate: bool = False


@dataclass(frozen=True, kw_only=True)
class Lesson:
    id: str
    kind: Kind
    instruction: str
    status: LessonStatus
    version: int
    created_at: int
    expires_at: int
    adopted: int
    verified: int
    failed: int
    inconclusive: int
    generation: int = 0
    method_id: str | None = None
    applicability: str = ""
    exclusions: str = ""
    topic_key: str | None = None
    value: str | None = None
    replaces: str | None = None
    replaced_by: str | None = None
    suspension_reason: str | None = None
    always: bool = False
    withheld: bool = False
    """It holds a secret or other unsafe text. Whatever its status, it is never offered."""


@dataclass(frozen=True, kw_only=True)
class Change:
    """A lesson's status and version after `suspend`, `rollback` or `resume`."""

    status: LessonStatus
    version: int
    restored: str | None = None


@dataclass(frozen=True, kw_only=True)
class Status:
    schema: int
    migration_required: bool
    lessons: int
    counts: Mapping[LessonStatus, int]
    adopted: int
    verified: int
    failed: int
    inconclusive: int
    experiments: int
    reflections_last_24h: int
    evaluation_tokens_reserved_24h: int
    capabilities: Report


@dataclass(frozen=True)
class Case:
    case_id: str
    family: str
    split: Split


@dataclass(frozen=True)
class Arm:
    passed: bool
    tokens: int | None


@dataclass(frozen=True)
class Trial(Case):
    baseline: Arm
    candidate: Arm
    guard_passed: bool


@dataclass(frozen=True, kw_only=True)
class Run:
    """One arm of one case, for a runner. It should stop at `max_tokens`, and when `signal` is set."""

    arm: Literal["baseline", "candidate"]
    sample: Case
    instruction: str
    """Empty for the baseline."""
    max_tokens: int
    signal: Event


@dataclass(frozen=True)
class RunResult:
    passed: bool
    tokens: int
    guard_passed: bool


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """The gate's verdict. A `duplicate` has the version that was judged, and no status."""

    decision: Literal["accepted", "rejected", "inconclusive"]
    reasons: tuple[str, ...]
    summary: Report
    version: int
    status: LessonStatus | None = None
    duplicate: bool = False


@dataclass(frozen=True, kw_only=True)
class Ticket:
    """Leave to evaluate or reflect, or in `skipped` why there is none."""

    ticket: str | None = None
    skipped: str | None = None
    request: Report | None = None
    """For a reflection, the `system`, `text` and `maxTokens` of the model call."""


@dataclass(frozen=True, kw_only=True)
class ArtifactReport:
    status: Literal["pass", "fail", "not_applicable"]
    reason: str
    checked: int
    violations: int
    check_id: str
    lesson_id: str
    version: int


@dataclass(frozen=True, kw_only=True)
class Repair:
    status: Literal["applied", "unchanged", "not_applicable"]
    reason: str
    artifact: list[Row] | None


@dataclass(frozen=True, kw_only=True)
class Guarded(Generic[T]):
    executed: bool
    repaired: bool
    report: ArtifactReport
    result: T | None = None
    """What the action returned."""
