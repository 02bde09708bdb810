"""The three registered methods, as the reports and repairs that they owe."""

import math
import re
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple

from mse_conform.suites.mse.core.model.admission import in_units
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC
from mse_conform.suites.mse.core.model.proposals import METHODS
from mse_ref.spec import Json

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?(?:[eE]([+-]?)([0-9]+))?")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")
_SAFE_INTEGER = 2**53
_ORDINARY_SIZE = 64


class Report(NamedTuple):
    status: str
    reason: str
    checked: int = 0
    violations: int = 0
    repaired: list[Json] | None = None
    documented: bool = True
    """False where the verdict rests on a bound or a habit that no document states."""


def report(method: str, source: Any, artifact: Any) -> Report:
    if not (_shaped(source) and _shaped(artifact)):
        return Report("not_applicable", "invalid_rows")
    texts = [text for row in (*source, *artifact) for text in row.values() if isinstance(text, str)]
    ordinary = max(len(source), len(artifact), *map(len, texts)) <= _ORDINARY_SIZE
    if not (_bounded(source) and _bounded(artifact)):
        return Report("not_applicable", "invalid_rows", documented=False)
    if not source or not artifact:
        return Report("not_applicable", "empty_rows", documented=bool(source or artifact))
    truth = {row["id"]: row["value"] for row in source}
    if truth.keys() != {row["id"] for row in artifact}:
        return Report("not_applicable", "identity_mismatch")
    algorithms = {"preserve_null": _nulls, "copy_source_date": _dates, "numeric_sort": _order}
    found = algorithms[METHODS[method]["algorithm"]](truth, artifact)
    return found._replace(documented=found.documented and ordinary)


def _shaped(rows: Any) -> bool:
    if not isinstance(rows, list) or not all(isinstance(row, dict) and {"id", "value"} <= row.keys() for row in rows):
        return False
    return len({repr(row["id"]) for row in rows}) == len(rows)


def _bounded(rows: list[Json]) -> bool:
    counted = [{key: in_units(value) for key, value in row.items()} for row in rows]
    texts = (text for row in rows for text in row.values() if isinstance(text, str))
    return SPEC.schemas.is_valid("common#/$defs/rows", counted) and not any(map(_UNPRINTABLE.search, texts))


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, bool) != isinstance(other, bool) or one != other:
        return False
    return bool(one != 0 or math.copysign(1, one) == math.copysign(1, other))


def _verdict(reason: str, checked: int, artifact: list[Json], repaired: list[Json]) -> Report:
    pairs = zip(artifact, repaired, strict=True)
    if wrong := sum(row["id"] != right["id"] or not _same(row["value"], right["value"]) for row, right in pairs):
        return Report("fail", reason, checked, wrong, repaired)
    return Report("pass", "matched", checked, 0, repaired)


def _nulls(truth: Json, artifact: list[Json]) -> Report:
    unknown = sum(value is None for value in truth.values())
    if not unknown:
        return Report("not_applicable", "no_unknown_values", documented=False)
    repaired = [{**row, "value": None} if truth[row["id"]] is None else row for row in artifact]
    return _verdict("missing_value_filled", unknown, artifact, repaired)


def _dates(truth: Json, artifact: list[Json]) -> Report:
    if not all(_is_date(value) for value in truth.values() if value is not None):
        return Report("not_applicable", "invalid_source_date")
    repaired = [{**row, "value": truth[row["id"]]} for row in artifact]
    return _verdict("source_date_changed", len(truth), artifact, repaired)


def _is_date(value: Any) -> bool:
    try:
        return isinstance(value, str) and date.fromisoformat(value).isoformat() == value
    except ValueError:
        return False


def _order(truth: Json, artifact: list[Json]) -> Report:
    spelt = {name: _NUMBER.fullmatch(str(value)) for name, value in truth.items()}
    if not all(spelt.values()):
        numeric = any(isinstance(value, str) and re.fullmatch(r"[\s\d+.eE-]+", value) for value in truth.values())
        return Report("not_applicable", "invalid_number", documented=not numeric)
    if not all(found and _comparable(truth[name], found) for name, found in spelt.items()):
        return Report("not_applicable", "invalid_number", documented=False)
    if not all(_same(row["value"], truth[row["id"]]) for row in artifact):
        return Report("not_applicable", "source_value_changed")
    ascending = sorted(truth, key=lambda name: Fraction(str(truth[name])))
    repaired = [{"id": name, "value": truth[name]} for name in ascending]
    found = _verdict("numeric_order_changed", len(truth), artifact, repaired)
    return found._replace(documented=not any(each and each[3] for each in spelt.values()))


def _comparable(value: Any, spelt: re.Match[str]) -> bool:
    fraction, sign, exponent = (part or "" for part in spelt.groups())
    if not isinstance(value, str):
        return bool(abs(value) < _SAFE_INTEGER)
    if len(exponent) > LIMITS["decimal_exponent_digits_max"]:
        return False
    return bool(abs(int(f"{sign}{exponent or 0}") - len(fraction)) <= LIMITS["decimal_scale_max"])
