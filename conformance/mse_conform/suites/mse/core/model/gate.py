"""The paired evaluation gate, in exact arithmetic."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from mse_conform.suites.mse.core.model.call import LIMITS, SPEC
from mse_ref.spec import Json

_GATE = SPEC.data("gate")
DEFAULT_POLICY: Json = {name: LIMITS[bound["default"]] for name, bound in _GATE["policy"].items()}
WITHDRAWING = frozenset(reason for reason, effect in _GATE["reasons"].items() if effect == "withdraw")
_DECISIONS = {"withdraw": "rejected", "void": "inconclusive", "reject": "rejected", "doubt": "inconclusive"}


@dataclass(frozen=True)
class Assessment:
    summary: Json
    reasons: frozenset[str]
    """Under the request's policy."""
    default_reasons: frozenset[str]
    costless: bool
    """The cost is safe by any reading of "supported by gain"."""

    def decision(self, *further: str) -> str:
        effects = {_GATE["reasons"][reason] for reason in (*self.reasons, *further)}
        return next((decision for effect, decision in _DECISIONS.items() if effect in effects), "accepted")

    def in_order(self, *further: str) -> list[str]:
        return [reason for reason in _GATE["reasons"] if reason in self.reasons or reason in further]


def incoherent(policy: Json) -> bool:
    bounds = {**DEFAULT_POLICY, **policy}
    return any(bounds[name] > bounds[bound["within"]] for name, bound in _GATE["policy"].items() if "within" in bound)


def assess(trials: list[Json], policy: Json) -> Assessment:
    """A case id counts once, however often it is repeated."""
    trials = list({trial["caseId"]: trial for trial in trials}.values())
    held = [trial for trial in trials if trial["split"] == "holdout"]
    passes = {arm: sum(trial[arm]["passed"] for trial in trials) for arm in ("baseline", "candidate")}
    unknown = sum(None in (trial["baseline"]["tokens"], trial["candidate"]["tokens"]) for trial in trials)
    improved, regressed = _only(trials, "candidate", "baseline"), _only(trials, "baseline", "candidate")
    tosses = improved + regressed
    summary: Json = {
        "pairs": len(trials),
        "developmentPairs": len(trials) - len(held),
        "holdoutPairs": len(held),
        "families": len({trial["family"] for trial in trials}),
        "holdoutFamilies": len({trial["family"] for trial in held}),
        **{f"{arm}Passed": count for arm, count in passes.items()},
        "improved": improved,
        "regressed": regressed,
        "ties": len(trials) - tosses,
        "holdoutImproved": _only(held, "candidate", "baseline"),
        "guardFailures": sum(not trial["guardPassed"] for trial in trials),
        "unknownCostPairs": unknown,
        **{f"{arm}Tokens": None if unknown else sum(trial[arm]["tokens"] for trial in trials) for arm in passes},
        "pValue": Fraction(sum(comb(tosses, heads) for heads in range(improved, tosses + 1)), 2**tosses),
        "relativeGain": Fraction(improved - regressed, max(1, passes["baseline"])),
    }
    bounds = {**DEFAULT_POLICY, **policy}
    safe = min(Fraction(improved - regressed, max(1, len(trials))), _exact(bounds["maxTokenGrowth"]))
    extra = 0 if unknown else summary["candidateTokens"] - summary["baselineTokens"]
    at_cap = safe == _exact(DEFAULT_POLICY["maxTokenGrowth"]) and extra == (summary["baselineTokens"] or 0) * safe
    costless = extra <= 0 or extra < summary["baselineTokens"] * safe or at_cap
    return Assessment(summary, _reasons(summary, bounds), _reasons(summary, DEFAULT_POLICY), costless)


def _only(trials: list[Json], winner: str, loser: str) -> int:
    return sum(trial[winner]["passed"] and not trial[loser]["passed"] for trial in trials)


def _exact(number: float) -> Fraction:
    return Fraction(repr(number))


def _reasons(counts: Json, bounds: Json) -> frozenset[str]:
    allowed = min(max(counts["relativeGain"], 0), _exact(bounds["maxTokenGrowth"]))
    costed, enough = not counts["unknownCostPairs"], counts["pairs"] >= bounds["minPairs"]
    few_families = counts["families"] < bounds["minFamilies"]
    tests = {
        "regression": counts["regressed"],
        "guard_failed": counts["guardFailures"],
        "no_improvement": enough and counts["candidatePassed"] <= counts["baselinePassed"],
        "cost_exceeds_gain": costed and counts["candidateTokens"] > counts["baselineTokens"] * (1 + allowed),
        "insufficient_pairs": not enough,
        "development_missing": not counts["developmentPairs"],
        "insufficient_holdout": counts["holdoutPairs"] < bounds["minHoldout"],
        "insufficient_families": few_families or counts["holdoutFamilies"] < bounds["minHoldoutFamilies"],
        "insufficient_improvements": counts["improved"] < bounds["minImproved"],
        "holdout_no_improvement": counts["holdoutImproved"] < bounds["minHoldoutImproved"],
        "noise_not_excluded": counts["pValue"] > _exact(bounds["maxPValue"]),
        "unknown_cost": not costed,
    }
    return frozenset(reason for reason, fires in tests.items() if fires)
