"""Registered methods, and the library calls around them."""

import json
from collections.abc import Iterator
from itertools import pairwise

from mse_conform.runner.checks import Checks, Observation
from mse_conform.suites.mse.core.model.call import Call
from mse_conform.suites.mse.core.model.library import Run
from mse_conform.suites.mse.core.model.naming import private_values, quoted
from mse_conform.suites.mse.core.model.rows import Report
from mse_conform.suites.mse.core.model.story import Story

checks = Checks()


def _reports(story: Story, op: str = "checkArtifact") -> list[tuple[Call, Report]]:
    readable = (call for call in story.named(op) if call.served and not call.unreadable)
    return [(call, call.derived["report"]) for call in readable if "report" in call.derived]


def _has_status(call: Call, report: Report) -> Observation:
    return call.expect(call.reply["status"] == report.status, f"this is {report.status} ({report.reason})")


@checks("CORE-CHECK-01")
def an_artifact_passes_or_fails_by_the_method(story: Story) -> Iterator[Observation]:
    return (_has_status(call, report) for call, report in _reports(story) if report.documented and report.repaired)


@checks("CORE-CHECK-02")
def doubtful_data_is_not_applicable(story: Story) -> Iterator[Observation]:
    return (_has_status(call, report) for call, report in _reports(story) if report.documented and not report.repaired)


@checks("CORE-CHECK-03")
def no_source_value_is_returned_or_kept(story: Story) -> Iterator[Observation]:
    for call, _ in _reports(story):
        if values := private_values(call.input):
            reply = json.dumps(call.reply, ensure_ascii=False)
            leaked = [*(value for value in values if value in reply), *call.facts.get("kept", ())]
            yield call.expect(not leaked, f"the reply or the state root holds {quoted(leaked[:1])}")


@checks("CORE-CHECK-06")
def a_report_has_the_usual_reason_and_counts(story: Story) -> Iterator[Observation]:
    for call, report in _reports(story):
        told = tuple(call.reply.get(key) for key in ("status", "reason", "checked", "violations"))
        yield call.expect(told == report[:4], f"status, reason, checked and violations are {report[:4]}")


@checks("CORE-LIBRARY-01")
def applying_a_method_is_pure(story: Story) -> Iterator[Observation]:
    for call, report in _reports(story, "applyMethod"):
        if report.documented:
            right = call.reply.get("artifact") == report.repaired
            yield call.expect(right, f"the repaired rows are {report.repaired}")
        yield call.expect(not call.facts["changed"], "it changed a file")


@checks("CORE-LIBRARY-02")
def an_action_runs_only_on_rows_that_pass(story: Story) -> Iterator[Observation]:
    for call in story.named("guardedAction"):
        if (wanted := call.derived.get("actions")) is not None:
            given = [each.params.get("rows") for each in call.derived["callbacks"]]
            yield call.expect(given == wanted, f"the action got {quoted(given, 200)}, not {quoted(wanted, 200)}")


@checks("CORE-LIBRARY-03")
def arms_run_in_turn_and_alternate(story: Story) -> Iterator[Observation]:
    runs: list[Run] = story.derived("run")
    for run in (each for each in runs if each.stop is None):
        jobs, count = [arm.params for arm in run.arms], 2 * len(run.call.input["cases"])
        firsts = [job.get("arm") for job in jobs[::2]]
        instructions = [str(job.get("instruction")) for job in jobs if job.get("arm") == "candidate"]
        is_briefed = all("maxTokens" in job for job in jobs) and all(run.lesson.instruction in e for e in instructions)
        faults = {
            "not every arm ran once": len(jobs) != count or not all(arm.facts for arm in run.arms),
            "two arms ran at once": any(one.ended is None or two.began < one.ended for one, two in pairwise(run.arms)),
            "the order of the arms does not alternate": any(one == other for one, other in pairwise(firsts)),
            "an arm lacks its signal": any(job.get("signal") is False for job in jobs),
            "an arm lacks its maxTokens, or the candidate its instruction": not is_briefed,
        }
        yield run.call.expect_none(faults)


@checks("CORE-LIBRARY-04")
def a_job_stops_when_it_must(story: Story) -> Iterator[Observation]:
    runs: list[Run] = story.derived("run")
    for run in (each for each in runs if each.stop in ("evaluation_budget", "cancelled", "evaluation_deadline")):
        stopped = len(run.arms) <= run.last_arm and run.call.reply.get("decision") != "accepted"
        yield run.call.expect(stopped, f"the job went on after {run.stop}")
