"""The paired evaluation gate: whether trials show that a method helps, beyond chance and at a fair cost."""

from fractions import Fraction
from math import comb

from mse_ref.base.js_json import whole_if_possible
from mse_ref.core import hashes
from mse_ref.core.errors import MseError, declared
from mse_ref.core.fields import Request
from mse_ref.spec import Json, Spec

ARMS = ("baseline", "candidate")
_CASE = ("caseId", "family", "split")
_DECISIONS = {"withdraw": "rejected", "void": "inconclusive", "reject": "rejected", "doubt": "inconclusive"}


def read_policy(spec: Spec, request: Json) -> Json:
    """The default bounds, tightened by those of an `evaluate`."""
    rules, given = spec.data("gate")["policy"], Request(spec, "evaluate", request).read("policy", {})
    policy = {name: given.get(name, spec.limits[rule["default"]]) for name, rule in rules.items()}
    for name, rule in rules.items():
        if policy[name] > policy[rule.get("within", name)]:
            raise MseError("invalid_evaluation_policy", f"{name} may not exceed {rule['within']}")
    return policy


def require_distinct(cases: list[Json], code: str) -> None:
    if len({case["caseId"] for case in cases}) < len(cases):
        raise MseError(code, "a caseId is repeated")


def manifest_hash(cases: list[Json]) -> str:
    return hashes.of_json([{key: case[key] for key in _CASE} for case in cases])


def summarise(trials: list[Json], policy: Json) -> Json:
    holdout = [trial for trial in trials if trial["split"] == "holdout"]
    passed = {arm: sum(trial[arm]["passed"] for trial in trials) for arm in ARMS}
    improved, regressed = _wins(trials, "candidate", "baseline"), _wins(trials, "baseline", "candidate")
    unknown = sum(any(trial[arm]["tokens"] is None for arm in ARMS) for trial in trials)
    before, after = (None if unknown else int(sum(trial[arm]["tokens"] for trial in trials)) for arm in ARMS)
    tosses = improved + regressed
    gain = _gain(passed["baseline"], passed["candidate"])
    return {
        "pairs": len(trials),
        "developmentPairs": len(trials) - len(holdout),
        "holdoutPairs": len(holdout),
        "families": len({trial["family"] for trial in trials}),
        "holdoutFamilies": len({trial["family"] for trial in holdout}),
        "baselinePassed": passed["baseline"],
        "candidatePassed": passed["candidate"],
        "improved": improved,
        "regressed": regressed,
        "ties": len(trials) - tosses,
        "holdoutImproved": _wins(holdout, "candidate", "baseline"),
        "guardFailures": sum(not trial["guardPassed"] for trial in trials),
        "unknownCostPairs": unknown,
        "baselineTokens": before,
        "candidateTokens": after,
        "pValue": whole_if_possible(sum(comb(tosses, heads) for heads in range(improved, tosses + 1)) / 2**tosses),
        "relativeGain": whole_if_possible(float(gain)),
        "tokenGrowth": _growth(before, after),
        "allowedTokenGrowth": whole_if_possible(float(_allowed_growth(gain, policy))),
    }


def objections(summary: Json, policy: Json) -> dict[str, bool]:
    """Whether each reason that the trials alone can raise applies."""
    enough = summary["pairs"] >= policy["minPairs"]
    # In fractions, since in doubles 100 * 1.15 is less than 115.
    allowed = _allowed_growth(_gain(summary["baselinePassed"], summary["candidatePassed"]), policy)
    costs_known = not summary["unknownCostPairs"]
    return {
        "regression": summary["regressed"] > 0,
        "guard_failed": summary["guardFailures"] > 0,
        "no_improvement": enough and summary["candidatePassed"] <= summary["baselinePassed"],
        "cost_exceeds_gain": costs_known and summary["candidateTokens"] > summary["baselineTokens"] * (1 + allowed),
        "insufficient_pairs": not enough,
        "development_missing": summary["developmentPairs"] == 0,
        "insufficient_holdout": summary["holdoutPairs"] < policy["minHoldout"],
        "insufficient_families": (
            summary["families"] < policy["minFamilies"] or summary["holdoutFamilies"] < policy["minHoldoutFamilies"]
        ),
        "insufficient_improvements": summary["improved"] < policy["minImproved"],
        "holdout_no_improvement": summary["holdoutImproved"] < policy["minHoldoutImproved"],
        "noise_not_excluded": summary["pValue"] > policy["maxPValue"],
        "unknown_cost": not costs_known,
    }


def decide(spec: Spec, applies: dict[str, bool]) -> tuple[str, list[str], bool]:
    """The decision, its reasons, and whether the method must be withdrawn."""
    effects = {reason: effect for reason, effect in spec.data("gate")["reasons"].items() if applies.get(reason)}
    strongest = next((effect for effect in _DECISIONS if effect in effects.values()), None)
    reasons = [declared(spec, "gate", reason) for reason in effects]
    return _DECISIONS[strongest] if strongest else "accepted", reasons, strongest == "withdraw"


def _wins(trials: list[Json], winner: str, loser: str) -> int:
    return sum(trial[winner]["passed"] and not trial[loser]["passed"] for trial in trials)


def _gain(baseline_passed: int, candidate_passed: int) -> Fraction:
    return Fraction(candidate_passed - baseline_passed, max(1, baseline_passed))


def _allowed_growth(gain: Fraction, policy: Json) -> Fraction:
    return min(max(gain, Fraction(0)), Fraction(str(policy["maxTokenGrowth"])))


def _growth(before: int | None, after: int | None) -> float | None:
    if before is None or after is None or (before == 0 and after > 0):
        return None
    return whole_if_possible((after - before) / before) if before else 0
