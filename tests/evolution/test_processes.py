"""Real processes on one database: racing each other, and killed before each write."""

import itertools
import multiprocessing
import os
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from mse_ref.base.clock import VirtualClock

FORK = multiprocessing.get_context("fork")
ANALYST = {"mode": "production", "automationId": "heartbeat:supervised-growth-analyst"}
SETTINGS = {"minSample": 1, "autonomousRollback": True}


def rows(folder, table, file="evolution.db"):
    with closing(sqlite3.connect(folder / file)) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def exit_codes(work, count=1):
    processes = [FORK.Process(target=work, args=(number,), daemon=True) for number in range(count)]
    for process in processes:
        process.start()
    for process in processes:
        process.join(120)
    return [process.exitcode for process in processes]


@pytest.mark.parametrize("way", ["propose", "analyst"])
def test_four_racing_processes_give_one_card_one_rule_and_one_receipt(open_desk, tmp_path, way):
    with open_desk(tmp_path) as desk:
        desk.judge("FFFFF")
    together = FORK.Barrier(4, timeout=60)

    def race(number):
        with open_desk(tmp_path) as desk:
            agent = desk.agent(execution=ANALYST | {"occurrenceId": str(number)})
            token = desk.service.review_supervised_growth_adoption(agent)["candidate"]["reviewToken"]
            together.wait()
            if way == "analyst":
                worded = {"reviewToken": token, "guidance": f"Wording {number}."}
                answer = desk.service.propose_supervised_growth_adoption(agent, worded)
            else:
                answer = desk.propose()
            (tmp_path / f"answer-{number}").write_text(f"{answer['proposalId']} {answer['policyProposalId']}")
            together.wait()
            desk.approve()
            together.wait()
            desk.service.reconcile_proposals()

    assert exit_codes(race, 4) == [0] * 4
    assert len({file.read_text() for file in tmp_path.glob("answer-*")}) == 1
    assert rows(tmp_path, "cards", "policy.db") == 1
    assert [rows(tmp_path, table) for table in ("proposals", "rules", "audit", "outbox")] == [1] * 4
    assert [receipt["applicationStatus"] for receipt in desk.receipts()] == ["applied"]


def test_four_processes_create_one_database_and_import_once(open_desk, tmp_path):
    episode = {"id": "e", "situation": "s", "outcome": "failed", "detail": "d", "source": "foreground", "occurredAt": 1}
    together = FORK.Barrier(4, timeout=60)

    def race(_):
        together.wait()
        with open_desk(tmp_path, legacy={"version": 1, "schema": 1, "episodes": [episode]}) as desk:
            assert desk.service.health()["legacyQuarantinedEpisodes"] == 1

    assert exit_codes(race, 4) == [0] * 4


def die_before_write(number):
    """From now on, in any database. A commit counts as a write, and so does the start of a transaction."""
    writes, connect = itertools.count(), sqlite3.connect

    def watch(statement):
        if not statement.lstrip().startswith(("SELECT", "PRAGMA", "--")) and next(writes) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    def connect_watched(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(watch)
        return connection

    sqlite3.connect = connect_watched


def ask(desk, operation):
    if operation == "adopt":
        return desk.propose()
    target = {"ruleId": desk.rules()[0]["id"], "expectedVersion": 1}
    if operation == "retire":
        return desk.service.propose(desk.agent(), {"operation": "retire", **target, "reason": "It got worse."})
    if operation == "owner-undo":
        return desk.service.request_owner_undo(desk.agent(), target | {"operationId": "once"})
    return desk.service.rollback(desk.agent(), target)


@pytest.mark.parametrize(
    "operation",
    ["adopt", *(pytest.param(name, marks=pytest.mark.slow) for name in ("retire", "owner-undo", "rollback"))],
)
def test_a_kill_at_any_step_loses_no_decision_and_applies_none_twice(open_desk, tmp_path, operation):
    start, earlier, carded = tmp_path / "start", int(operation != "adopt"), int(operation != "rollback")
    with open_desk(start, **SETTINGS) as desk:
        desk.judge("F")
        if earlier:
            desk.adopt()
            desk.judge("F")
    clock, decided_at_the_kill = VirtualClock(desk.clock() + 1), set()

    for number in itertools.count():
        folder = shutil.copytree(start, tmp_path / str(number))

        def work(_, folder=folder, number=number):
            die_before_write(number)
            desk = open_desk(folder, clock=clock, **SETTINGS)
            ask(desk, operation)
            desk.approve()
            desk.service.reconcile_proposals()

        (code,) = exit_codes(work)
        assert code in (0, -signal.SIGKILL)
        decided = rows(folder, "cards WHERE status = 'approved'", "policy.db") > earlier
        decided_at_the_kill.add(decided)
        with open_desk(folder, clock=clock, **SETTINGS) as desk:
            if not decided:  # A decision that Policy holds needs nobody to ask again.
                ask(desk, operation)
                desk.approve()
            desk.service.reconcile_proposals()
            assert [(rule["status"], rule["version"]) for rule in desk.rules()] == [
                ("retired", 2) if earlier else ("active", 1)
            ]
        assert (rows(folder, "cards", "policy.db"), rows(folder, "audit")) == (earlier + carded, earlier + 1)
        told = [(receipt["operation"], receipt["applicationStatus"]) for receipt in desk.receipts()]
        assert told[earlier:] == [(operation, "applied")] * carded
        if code == 0:
            break
    assert decided_at_the_kill == {False, bool(carded)}
    assert number > 10


@pytest.mark.slow
def test_a_kill_while_the_databases_are_made_leaves_them_usable(open_desk, tmp_path):
    for number in itertools.count():
        folder = tmp_path / str(number)
        (code,) = exit_codes(lambda _, at=(number, folder): (die_before_write(at[0]), open_desk(at[1])))
        with open_desk(folder, **SETTINGS) as desk:
            desk.judge("F")
            assert desk.adopt()["status"] == "active"
        if code == 0:
            break
    assert number > 20
