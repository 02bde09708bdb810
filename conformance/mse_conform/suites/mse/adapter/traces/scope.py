"""Which requirements a recording cannot show, and why."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from mse_conform.runner.report import Status
from mse_conform.runner.suite import Suite
from mse_conform.suites.mse.adapter.traces.survey import Survey

_NEEDS_THE_KIT = "they need a clock, a lock or a model that the kit drives"
_NOT_RECORDED = "that part of an adapter is not recorded in this host"
_NO_OCCASION = "this session gave no occasion for them"
_DRIVEN = {"clock", "lock", "trials"}
_BY_OCCASION = {"checks", "artifacts", "pause", "legacy", "rotation", "reflection"}
_OWED_A_PREPARE = ("MSE-PREP-01", "MSE-PREP-06", "MSE-ORIGIN-04")


def excused(suite: Suite, found: Survey) -> dict[str, tuple[Status, str]]:
    reasons = dict.fromkeys(("MSE-REFLECT-01", "MSE-RETRY-01"), _NEEDS_THE_KIT)
    if "environment" not in found.capabilities:
        reasons |= dict.fromkeys(
            ("MSE-IDENT-03", "MSE-GOV-02"), "the operator's settings and commands are not recorded"
        )
    if "host.command" in found.notes:
        reasons |= dict.fromkeys(_OWED_A_PREPARE, "one of the plugin's commands was used, and may have paused it")
    for name, requirement in suite.requirements.items():
        if lacking := set(requirement.needs) - found.capabilities:
            reasons[name] = (
                _NEEDS_THE_KIT if lacking & _DRIVEN else _NO_OCCASION if lacking <= _BY_OCCASION else _NOT_RECORDED
            )
    never = {
        name: (Status.UNOBSERVABLE, row.unobservable) for name, row in suite.requirements.items() if row.unobservable
    }
    return {**{name: (Status.OUT_OF_SCOPE, why) for name, why in reasons.items()}, **never}


def unexercised(names: Iterable[str]) -> dict[str, tuple[Status, str]]:
    return dict.fromkeys(names, (Status.OUT_OF_SCOPE, _NO_OCCASION))


def gaps(excuses: Mapping[str, tuple[Status, str]]) -> list[str]:
    """One sentence for each reason."""
    by_reason = defaultdict(list)
    for name, (status, why) in sorted(excuses.items()):
        if status is Status.OUT_OF_SCOPE:
            by_reason[why].append(name)
    return [f"this trace cannot show {_listed(names)}: {why}" for why, names in sorted(by_reason.items())]


def _listed(names: list[str]) -> str:
    families = defaultdict(list)
    for name in names:
        family, _, number = name.rpartition("-")
        families[family].append(number)
    return ", ".join(f"{family}-{'/'.join(numbers)}" for family, numbers in families.items())
