"""Trials, rows and long texts, from the few counts by which a step describes them."""

from typing import Any

from mse_conform.suites.mse.core.model.call import LIMITS
from mse_ref.spec import Json


def trials_of(shape: Any) -> Any:
    if not isinstance(shape, dict):
        return shape
    pairs = shape.get("pairs", LIMITS["gate_pairs_min"])
    held = min(pairs, shape.get("holdout", LIMITS["gate_holdout_min"]))
    improved = shape.get("improved", LIMITS["gate_improved_min"])
    held_improved = min(held, improved, shape.get("holdoutImproved", LIMITS["gate_holdout_improved_min"]))
    families = shape.get("families", LIMITS["gate_families_min"])
    tokens = shape.get("tokens", 100)
    splits = {
        "holdout": (held, held_improved, shape.get("holdoutFamilies", families)),
        "development": (pairs - held, improved - held_improved, families),
    }
    trials: list[Json] = []
    for split, (count, better, kinds) in splits.items():
        for place in range(count):
            last = place == count - 1
            regressed = last and shape.get("regressedIn") == split
            trials.append(
                {
                    "caseId": f"kit-case-{len(trials)}",
                    "family": f"family-{place % kinds}",
                    "split": split,
                    "baseline": {"passed": regressed or place >= better, "tokens": tokens},
                    "candidate": {"passed": not regressed, "tokens": tokens},
                    "guardPassed": not (last and shape.get("guardFailedIn") == split),
                }
            )
    ties = [trial for trial in trials if trial["baseline"]["passed"] and trial["candidate"]["passed"]]
    for tie in ties[: shape.get("bothFail", 0)]:
        tie["baseline"]["passed"] = tie["candidate"]["passed"] = False
    if trials:
        trials[0]["candidate"]["tokens"] += shape.get("extraTokens", 0)
        if "unknownCostOf" in shape:
            trials[0 if shape.get("unknownCostIn") == "holdout" else -1][shape["unknownCostOf"]]["tokens"] = None
        if shape.get("oneIdRepeats"):
            trials[-1]["caseId"] = trials[0]["caseId"]
    return trials


def cases_of(shape: Any) -> Any:
    if not isinstance(shape, dict):
        return shape
    return [{key: trial[key] for key in ("caseId", "family", "split")} for trial in trials_of(shape)]


def rows_of(shape: Any) -> Any:
    if not isinstance(shape, dict):
        return shape
    rows = [{"id": f"r{place}", "value": value} for place, value in enumerate(shape["values"])]
    return [rows[place] for place in shape.get("order", range(len(rows))) if place < len(rows)]


def padded(text: str, size: int) -> str:
    """The text at `size` bytes. The padding holds no word, and has fewer characters than bytes."""
    wide, narrow = divmod(max(0, size - len(text.encode()) - 1), 3)
    return f"{text} {'€' * wide}{'0' * narrow}" if wide or narrow else text
