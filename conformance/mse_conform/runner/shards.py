"""A shard's report carries its raw tally, so that `merge` can judge as one process would have."""

from collections import Counter
from dataclasses import asdict, replace
from importlib import metadata
from itertools import groupby

from mse_conform.runner.baseline import Baseline
from mse_conform.runner.breach import Breach, Origin
from mse_conform.runner.causes import Cause
from mse_conform.runner.lines import lines_in, together
from mse_conform.runner.plan import STOPPED_EARLY, Options, Plan, Shard
from mse_conform.runner.report import Finding, Status
from mse_conform.runner.tally import Tally
from mse_ref.spec import Json


def narrowed(plan: Plan, shard: Shard) -> Plan:
    why = f"this is shard {shard}, and only `mse-conform merge` judges the shards together"
    if 0 < len(plan.batches) < shard.number:
        why = f"shard {shard} has no cases, since this run splits into at most {len(plan.batches)}"
    return replace(plan, owed=frozenset(), left_out=(*plan.left_out, why))


def account(options: Options, arguments: list[str], plan: Plan, tally: Tally) -> Json:
    assert options.shard
    told = _worth_telling(tally)
    return {
        "index": options.shard.number,
        "count": options.shard.total,
        "same": {
            "arguments": arguments,
            "only": list(options.only),
            "hypothesis": metadata.version("hypothesis"),
            "baseline": asdict(tally.baseline),
        },
        "plan": {
            "cases": plan.digest,
            "scope": sorted(plan.scope),
            "owed": sorted(plan.owed),
            "excused": plan.excused,
            "leftOut": [why for why in plan.left_out if why != STOPPED_EARLY],
            "written": sorted(plan.written),
            "generates": plan.generates,
            "probed": plan.probed,
            "pinned": sorted(plan.pinned),
        },
        "stoppedEarly": STOPPED_EARLY in plan.left_out,
        "surelyExercised": sorted(tally.surely_exercised),
        "played": sorted(tally.played[Origin.WRITTEN]),
        "enumerated": sorted(tally.played[Origin.ENUMERATED]),
        "marks": sorted(tally.marks),
        "unrepeated": tally.unrepeated,
        "breaches": [(breach if breach in told else _bare(breach)).to_json() for breach in tally.breaches],
    }


def _worth_telling(tally: Tally) -> set[Breach]:
    """The best of each kind, known and new, and all in written cases, since `merge` may get another baseline."""
    known = [breach for breach in tally.breaches if breach in tally.knowledge.entry_of]
    best = {breach for own in (tally.new, known) if own for breach in Cause(own).examples}
    return best | {breach for breach in tally.breaches if breach.origin is Origin.WRITTEN}


def _bare(breach: Breach) -> Breach:
    found = breach.finding
    return replace(breach, finding=Finding(found.requirement, found.status, "", "", "", cause=found.cause))


def plan_of(reports: list[Json]) -> Plan:
    plan = reports[0]["shard"]["plan"]
    stopped = any(report["shard"]["stoppedEarly"] for report in reports)
    return Plan(
        batches=(),
        scope=frozenset(plan["scope"]),
        owed=frozenset(plan["owed"]),
        excused={name: (Status(status), why) for name, (status, why) in plan["excused"].items()},
        left_out=(*plan["leftOut"], *[STOPPED_EARLY] * stopped),
        written=frozenset(plan["written"]),
        generates=plan["generates"],
        probed=plan.get("probed", False),
        pinned=frozenset(plan.get("pinned", ())),
    )


def tally_of(reports: list[Json], baseline: Baseline) -> Tally:
    tally = Tally(baseline)
    for report in reports:
        tally.cases += report["cases"]
        tally.steps += report["steps"]
        tally.exercised += Counter({row["id"]: row["exercised"] for row in report["requirements"]})
        tally.waived.update({row["name"]: row["times"] for row in report.get("waived", ())})
        tally.errors += [error for error in report["errors"] if error not in tally.errors]
        tally.surely_exercised.update(report["shard"]["surelyExercised"])
        tally.played[Origin.WRITTEN].update(report["shard"]["played"])
        tally.played[Origin.ENUMERATED].update(report["shard"].get("enumerated", ()))
        tally.marks.update(report["shard"]["marks"])
        tally.unrepeated |= report["shard"].get("unrepeated", {})
    if not any(report["errors"] or report["shard"]["stoppedEarly"] for report in reports):
        tally.lines = together(file for report in reports for file in lines_in(report))
    breaches = (Breach.from_json(row) for report in reports for row in report["shard"]["breaches"])
    for _, of_one_case in groupby(sorted(breaches, key=lambda breach: breach.batch), lambda breach: breach.case):
        tally.add_breaches(list(of_one_case))
    return tally
