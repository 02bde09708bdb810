"""Which rows a source gives, to whom, and what they hold."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.harness2.methods import has_method
from mse_conform.suites.harness2.plugin import plugin_injects_the_lab_and_disposes
from mse_conform.suites.harness2.reading import claims_adoption, fate, fields, items, misfit, returned, shown, text_of
from mse_conform.suites.harness2.source.model import OUTDATED, PRIVATE, View, names
from mse_conform.suites.harness2.surroundings import SECRET

checks = Checks()


@checks("H2-SOURCE-01")
def declares_itself(view: View) -> Iterator[Observation]:
    declared = fields(view.start.result)
    name = declared.get("id")
    yield expect(isinstance(name, str) and name.strip(), at=view.start, otherwise=f"id is {shown(name)}")
    yield has_method(view.start, "snapshot")


@checks("H2-SOURCE-02")
def its_own_session_gets_rows(view: View) -> Iterator[Observation]:
    for read in view.own_reads:
        yield expect(isinstance(read.result, list), at=read, otherwise=f"snapshot {fate(read)}, not a list")
        for row in items(read.result):
            lacking = [name for name in ("id", "status", "phase") if not isinstance(fields(row).get(name), str)]
            yield expect(not lacking, at=read, otherwise=f"the row {shown(row)} has no text for {', '.join(lacking)}")
    # The first reads may come while a cache fills.
    for read in [read for read in view.own_reads if "life" in read.facts][-1:]:
        yield expect(read.result, at=read, otherwise="the session that the source owns has no rows")


@checks("H2-SOURCE-03")
def any_other_session_gets_nothing(view: View) -> Iterator[Observation]:
    for read in view.reads:
        kind = read.facts["session"]
        # A lab always names a session, so raising is a fair answer when there is none.
        if kind != "own" and (kind != "missing" or returned(read)):
            session = shown(read.params["sessionId"])
            told, cause = f"for the session {session}, snapshot {fate(read)}", "another session is given rows"
            yield expect(read.result == [], at=read, otherwise=told, cause=cause if items(read.result) else "")


@checks("H2-SOURCE-06")
def each_row_is_one_configured_job(view: View) -> Iterator[Observation]:
    for read in view.own_reads:
        ids = [fields(row).get("id") for row in items(read.result) if fields(row).get("status") != "unknown"]
        configured = view.sample.get("jobs") or [job["id"] for job in view.recent_jobs(read)]
        for name in ids:
            known = any(names(name, job) for job in configured)
            cause = OUTDATED if view.history(read, name) else ""
            yield expect(known, at=read, otherwise=f"the job {shown(name)} is not configured", cause=cause)
            yield expect(ids.count(name) == 1, at=read, otherwise=f"the job {shown(name)} has {ids.count(name)} rows")


@checks("H2-SOURCE-09")
def nothing_is_adopted(view: View) -> Iterator[Observation]:
    for read, row in view.rows:
        yield expect(not claims_adoption(row), at=read, otherwise=f"the row {shown(row.get('id'))} reports adoption")


@checks("H2-SOURCE-10")
def rows_fit_the_public_lab(view: View) -> Iterator[Observation]:
    problem = misfit("common#/$defs/id", fields(view.start.result).get("id"))
    yield expect(not problem, at=view.start, otherwise=f"the id is not usable: {problem}")
    for read in filter(returned, view.own_reads):
        problem = misfit("source-rows", read.result)
        yield expect(not problem, at=read, otherwise=problem)
    for read, row in view.rows:
        problem = misfit("source-rows#/$defs/details", {"updatedAt": None, **row})
        yield expect(not problem, at=read, otherwise=problem)


@checks("H2-SOURCE-12")
def rows_hold_no_private_text(view: View) -> Iterator[Observation]:
    for read, row in view.rows:
        for private in (PRIVATE, SECRET, *view.sample.get("private", ())):
            leaked = text_of(private)[1:-1] in text_of(row)
            yield expect(not leaked, at=read, otherwise=f"a row holds the private text {shown(private)}")


@checks("H2-SOURCE-13")
def plugin_cleans_up(view: View) -> Iterator[Observation]:
    return plugin_injects_the_lab_and_disposes(view.trace)
