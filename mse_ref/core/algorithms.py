"""The checks and repairs of the registered methods. They are pure, and report counts but never values."""

import re
import sys
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from mse_ref.core import registered
from mse_ref.core.errors import declared
from mse_ref.core.validator import fits, is_integer, is_number
from mse_ref.spec import Json, Spec

Values = dict[str, Any]
"""The value of each row by its id, in the order of the rows."""


class _Repair(NamedTuple):
    values: Values
    checked: int
    failure: str


class _NotApplicable(Exception):
    """Carries the reason."""


def check_and_repair(spec: Spec, method_id: object, source: object, artifact: object) -> tuple[Json, list[Json] | None]:
    """The report on `artifact`, and the rows as the method would have them, unless it does not apply."""
    method = registered.method(spec, method_id)

    def report(status: str, reason: str, checked: int = 0, violations: int = 0) -> Json:
        verdict = {"status": status, "checkId": method["checkId"], "reason": declared(spec, "check", reason)}
        return {**verdict, "checked": checked, "violations": violations}

    try:
        trusted, found = _values(spec, source), _values(spec, artifact)
        _require(bool(trusted and found), "empty_rows")
        _require(trusted.keys() == found.keys(), "identity_mismatch")
        repair = _ALGORITHMS[method["algorithm"]](trusted, found, spec.limits)
    except _NotApplicable as refusal:
        return report("not_applicable", refusal.args[0]), None
    pairs = zip(repair.values.items(), found.items(), strict=True)
    violations = sum(want_id != got_id or not _same(want, got) for (want_id, want), (got_id, got) in pairs)
    verdict = ("fail", repair.failure) if violations else ("pass", "matched")
    rows = [{"id": row_id, "value": value} for row_id, value in repair.values.items()]
    return report(*verdict, repair.checked, violations), rows


@cache
def built_in_trials(spec: Spec, method_id: str) -> list[Json]:
    """Run a method on the cases that the spec gives it. The baseline leaves each artifact as it is."""
    holdout_every = spec.data("methods")["suite"]["holdout_every"]
    trials = []
    for index, case in enumerate(registered.method(spec, method_id)["cases"]):
        source, artifact = _rows(case["source"]), _rows(case.get("artifact", case["source"]))
        artifact = [artifact[position] for position in case.get("order", range(len(artifact)))]
        before = [row["value"] for row in artifact]
        _, repaired = check_and_repair(spec, method_id, source, artifact)
        after = before if repaired is None else [row["value"] for row in repaired]
        expected = case.get("expected", before)
        rechecked = repaired is None or check_and_repair(spec, method_id, source, repaired)[0]["status"] == "pass"
        trials.append(
            {
                "caseId": f"{method_id}.case.{index}",
                "family": case["family"],
                "split": "development" if index % holdout_every else "holdout",
                "baseline": {"passed": repr(before) == repr(expected), "tokens": 0},
                "candidate": {"passed": repr(after) == repr(expected), "tokens": 0},
                "guardPassed": rechecked,
            }
        )
    return trials


def _preserve_null(source: Values, artifact: Values, limits: Json) -> _Repair:
    unknown = sum(value is None for value in source.values())
    _require(unknown > 0, "no_unknown_values")
    kept = {row_id: None if source[row_id] is None else value for row_id, value in artifact.items()}
    return _Repair(kept, unknown, "missing_value_filled")


def _copy_source_date(source: Values, artifact: Values, limits: Json) -> _Repair:
    _require(all(value is None or _is_date(value) for value in source.values()), "invalid_source_date")
    return _Repair({row_id: source[row_id] for row_id in artifact}, len(source), "source_date_changed")


def _numeric_sort(source: Values, artifact: Values, limits: Json) -> _Repair:
    exact = {row_id: _decimal(value, limits) for row_id, value in source.items()}
    _require(all(_same(value, artifact[row_id]) for row_id, value in source.items()), "source_value_changed")
    ascending = {row_id: source[row_id] for row_id in sorted(source, key=exact.__getitem__)}
    return _Repair(ascending, len(source), "numeric_order_changed")


_ALGORITHMS: dict[str, Callable[[Values, Values, Json], _Repair]] = {
    "preserve_null": _preserve_null,
    "copy_source_date": _copy_source_date,
    "numeric_sort": _numeric_sort,
}


def _values(spec: Spec, rows: Any) -> Values:
    _require(fits(spec, "rows", rows), "invalid_rows")
    values = {row["id"]: row["value"] for row in rows}
    _require(len(values) == len(rows) and all(map(_is_well_formed, (*values, *values.values()))), "invalid_rows")
    return values


def _is_well_formed(value: object) -> bool:
    if isinstance(value, str):
        return not re.search("[\x00-\x1f\x7f\ud800-\udfff]", value)
    return not is_number(value) or abs(value) <= sys.float_info.max


def _is_date(value: object) -> bool:
    try:
        return isinstance(value, str) and date.fromisoformat(value).isoformat() == value
    except ValueError:
        return False


def _decimal(value: object, limits: Json) -> Decimal:
    if is_number(value):
        # A double this large may already have lost digits, so such a number must come as text.
        _require(is_integer(value) or value != int(value), "invalid_number")
        value = str(value)
    spelt = isinstance(value, str) and re.fullmatch(r"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?(?:[eE]([+-]?[0-9]+))?", value)
    if not spelt:
        raise _NotApplicable("invalid_number")
    fraction, exponent = spelt[1] or "", spelt[2] or "0"
    _require(len(exponent.lstrip("+-")) <= limits["decimal_exponent_digits_max"], "invalid_number")
    _require(abs(int(exponent) - len(fraction)) <= limits["decimal_scale_max"], "invalid_number")
    return Decimal(spelt[0])


def _same(one: object, other: object) -> bool:
    """JavaScript's `Object.is`: true is not 1, and -0 is not 0."""
    if is_number(one) and is_number(other):
        return float(one).hex() == float(other).hex()
    return type(one) is type(other) and one == other


def _rows(values: list[Any]) -> list[Json]:
    return [{"id": f"row-{index}", "value": value} for index, value in enumerate(values)]


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise _NotApplicable(otherwise)
