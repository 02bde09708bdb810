"""A shard's report carries its raw tally, so that `merge` can judge as one process would have."""

from collections import Counter
from dataclasses import asdict, replace
from importlib import metadata

from mse_conform.attach.target import Target
from mse_conform.runner.baseline import Baseline
from mse_conform.runner.plan import STOPPED_EARLY, Options, Plan, Shard
from mse_conform.runner.report import Finding, Status
from mse_conform.runner.tally import Breach, Tally
from mse_ref.spec import Json


def narrowed(plan: Plan, shard: Shard) -> Plan:
    why = f"this is shard {shard}, and only `mse-conform merge` judges the shards together"
    if 0 < len(plan.batches) < shard.number:
        why = f"shard {shard} has no cases, since this run splits into at most {len(plan.batches)}"
    return replace(plan, owed=frozenset(), left_out=(*plan.left_out, why))


def account(options: Options, target: Target, plan: Plan, tally: Tally) -> Json:
    assert options.shard
    return {
        "index": options.shard.number,
        "count": options.shard.total,
        "same": {
            "arguments": target.arguments,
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
        },
        "stoppedEarly": STOPPED_EARLY in plan.left_out,
        "surelyExercised": sorted(tally.surely_exercised),
        "played": sorted(tally.played),
        "marks": sorted(tally.marks),
        "breaches": [
            {"batch": breach.batch, "case": case, "finding": breach.finding.to_json()}
            for (_, case), breach in tally.breaches.items()
        ],
    }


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
    )


def tally_of(reports: list[Json], baseline: Baseline) -> Tally:
    tally = Tally(baseline)
    for report in reports:
        tally.cases += report["cases"]
        tally.steps += report["steps"]
        tally.exercised += Counter({row["id"]: row["exercised"] for row in report["requirements"]})
        tally.errors += [error for error in report["errors"] if error not in tally.errors]
        tally.surely_exercised.update(report["shard"]["surelyExercised"])
        tally.played.update(report["shard"]["played"])
        tally.marks.update(report["shard"]["marks"])
    breaches = [row for report in reports for row in report["shard"]["breaches"]]
    for row in sorted(breaches, key=lambda row: row["batch"]):
        tally.add_breach(row["case"], Breach(row["batch"], Finding.from_json(row["finding"])))
    return tally
