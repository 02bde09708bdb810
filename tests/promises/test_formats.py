"""What release 0.1 stored still opens whole, and what a later format would store is refused untouched."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from mse_conform.fixtures.folder import FixtureFolder
from mse_conform.fixtures.manifest import is_unchanged, read_manifest
from mse_conform.runner import merge
from mse_conform.runner.baseline import baseline_as_yaml, read_baseline
from mse_conform.runner.case import read_cases
from mse_conform.settings import find_settings
from mse_conform.suites import suite_for
from mse_conform.suites.mse.adapter.traces.audit import audit
from mse_conform.suites.mse.adapter.traces.file import TraceFile
from mse_ref import Engine, InputError, MseError, VirtualClock
from mse_ref.evolution import (
    Agent,
    EmbeddedAutomations,
    EmbeddedDelivery,
    EmbeddedEvaluation,
    EmbeddedPolicy,
    Evolution,
    EvolutionError,
    read_legacy,
)
from mse_ref.harness2 import ExperimentRunner, FileMemory, LedgerAdapter, Monitor, Refused, Signal, ledger_model
from mse_ref.spec import load, strict_yaml

SAMPLES = Path(__file__).parent / "samples" / "0.1"
PORT = suite_for("memory-port")


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def json_in(file):
    return json.loads(Path(file).read_bytes())


def edit(pattern, old, new):
    (file,) = Path().glob(pattern)
    text, found = re.subn(old, new, file.read_text("utf-8"), count=1, flags=re.MULTILINE)
    assert found
    file.write_text(text, "utf-8")


def stored():
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file() and ".db-" not in file.name}


def test_no_sample_names_the_machine_that_made_it():
    assert [file for file, content in stored().items() if re.search(rb"/(tmp|home|root|Users|work)/", content)] == []


def test_a_state_folder():
    engine, before = Engine("core", clock=VirtualClock()), json_in("core/lessons-v1.json")
    assert [(row.status, row.verified) for row in engine.lessons()] == [("reminder", 1), ("validated", 0)]
    assert (engine.status().experiments, engine.status().reflections_last_24h) == (1, 1)
    engine.accept("9328a9dc-66ca-48eb-8704-51eb1879730a", lesson_ids=["lesson_46d0091eb46230f301e85f11"])
    assert engine.lessons()[0].adopted == 2
    after = json_in("core/lessons-v1.json")
    assert {key for key in before if before[key] != after[key]} == {"revision", "lessons", "receipts"}
    assert engine.prepare("Export the invoice totals", session_id="tuesday", turn_id=2).reason == "already_offered"
    assert Engine().import_lesson(json_in("core/packet.json")).status == "candidate"


def test_a_newer_state_folder_or_packet():
    edit("core/lessons-v1.json", '"schema":2', '"schema":3')
    edit("core/packet.json", "method-v1", "method-v2")
    before = stored()
    with pytest.raises(MseError, match="not a store of schema 1 or 2"):
        Engine("core").record("Write the invoice total with its currency code")
    with pytest.raises(MseError, match="invalid_packet"):
        Engine().import_lesson(json_in("core/packet.json"))
    assert stored() == before


def experiment():
    model, job = ledger_model(), json_in("harness2/job.json")
    return ExperimentRunner("harness2/evidence", model=model, adapter=LedgerAdapter(), clock=VirtualClock()), model, job


def recall():
    return FileMemory("harness2/memory").recall({"sessionId": "demo", "task": "Total a ledger"}, Signal())


def test_an_experiments_evidence_and_memory():
    runner, model, job = experiment()
    (folder,) = Path().glob("harness2/evidence/*/ledger")
    result = runner.run(job)
    assert (result, model.requests) == (json_in(folder / "journal.json")["result"], [])
    assert runner.selection(job) == json_in(folder / "candidate.json")
    assert Monitor(runner, [job]).snapshot("demo") == json_in("harness2/snapshot.json")
    assert recall() == [{"lesson": "Keep the sign of every amount.", "evidenceRefs": result["evidenceRefs"]}]


def test_newer_evidence_and_memory():
    for pattern in ("harness2/evidence/*/*/journal.json", "harness2/memory/*/*.json"):
        edit(pattern, r'^\{(.*"schema":"[^"]*)1"', r'{"new":1,\g<1>2"')
    edit("harness2/evidence/*/*/context.json", r"^\{", '{"new":1,')
    (runner, _, job), before = experiment(), stored()
    with pytest.raises(Refused, match=r"has the format '\S+2', and this release reads '\S+1'"):
        runner.run(job)
    with pytest.raises(ValueError, match="has the format"):
        runner.selection(job)
    assert Monitor(runner, [job]).snapshot("demo")["jobs"][0]["status"] == "unknown"
    with pytest.raises(InputError, match="has the format"):
        recall()
    assert stored() == before


def database(name):
    """The samples are SQLite's dumps, which can be read and compared."""
    with closing(sqlite3.connect(path := Path(f"{name}.db").resolve())) as connection:
        connection.executescript("PRAGMA synchronous = OFF;" + Path(f"evolution/{name}.sql").read_text("utf-8"))
    return str(path)


def test_the_evolution_databases():
    clock = VirtualClock(1_800_000_020_000)
    policy = EmbeddedPolicy(database("policy"), clock=clock)
    evaluation = EmbeddedEvaluation(database("evaluation"), clock=clock)
    automations, delivery = EmbeddedAutomations(database("automations"), clock=clock), EmbeddedDelivery("owner")
    settings = {"databasePath": database("service"), "reconcileIntervalMs": 0}
    ports = {"policy": policy, "evaluation": evaluation, "automations": automations, "delivery": delivery}
    service = Evolution(settings, **ports, clock=clock)
    with service, closing(policy), closing(evaluation), closing(automations):
        counted = ("activeRules", "pendingProposals", "trustedEpisodes", "qualityEligibleEpisodes")
        assert [service.health()[name] for name in counted] == [1, 1, 22, 11]
        delivery.connect(service)
        (card,) = policy.pending()
        policy.decide(card["proposalId"], "owner", approve=True)
        service.reconcile_proposals()
        service.reconcile_application_presentations()
        assert [receipt["applicationStatus"] for receipt in delivery.receipts.values()] == ["applied", "applied"]
        service.session_start(agent := Agent("/srv/reports", "primary", "today"))
        assert re.findall("Check the (.*) first", agent.context[0]) == ["free space", "totals"]
        runs = re.findall(r"VALUES\('(run-[^']*)'", Path("evolution/automations.sql").read_text("utf-8"))
        assert [automations.resolve_quality_evidence(run)["runId"] for run in runs] == runs != []


def service_on(path, **more):
    return Evolution({"databasePath": path}, policy=EmbeddedPolicy(), evaluation=EmbeddedEvaluation(), **more)


@pytest.mark.parametrize(
    ("name", "opener"),
    [
        ("service", service_on),
        ("policy", EmbeddedPolicy),
        ("evaluation", EmbeddedEvaluation),
        ("automations", EmbeddedAutomations),
    ],
)
def test_a_newer_database(name, opener):
    edit(f"evolution/{name}.sql", r"user_version = \d+", "user_version = 99")
    path, before = database(name), stored()
    with pytest.raises(EvolutionError, match=r"schema-too-new: .* has version 99"):
        opener(path)
    assert stored() == before


def test_the_import_form():
    with service_on(":memory:", legacy=read_legacy("evolution/legacy.yaml")) as service:
        assert service.health()["legacyQuarantinedEpisodes"] == 1


def test_a_case_file():
    cases = read_cases(Path("kit/cases.yaml"), PORT.spec, PORT.role)
    assert [case.to_json() for case in cases] == strict_yaml.read(Path("kit/cases.yaml")).value["cases"]


def test_a_baseline():
    baseline = read_baseline(Path("kit/baseline.yaml"), PORT)
    written_again = strict_yaml.parse(baseline_as_yaml(PORT, baseline).encode(), "again")
    assert baseline.known and written_again.value["known"] == strict_yaml.read(Path("kit/baseline.yaml")).value["known"]


def test_settings():
    assert find_settings(Path("kit")).values == {
        "role": "memory-port",
        "python": "memory_port.py:Subject",
        "profile": "quick",
    }


def test_a_report_and_its_shards(monkeypatch):
    report = json_in("kit/report.json")
    assert load("driver").schemas.problems("report", report) == []
    monkeypatch.setattr(merge, "versions", lambda suite: {})  # Shards are merged only by the kit that ran them.
    merged = merge.merge(PORT, [merge.read_shard(Path(f"kit/shard-{number}.json")) for number in (1, 2)])
    assert set(report) <= set(merged.to_json())
    assert (merged.verdict, merged.cases) == (report["verdict"], report["cases"])
    assert [finding.message for finding in merged.findings] == [row["message"] for row in report["findings"]]
    (failed,) = (asdict(result) for result in merged.requirements if result.status == "fail")
    assert failed in report["requirements"]


def test_a_trace():
    """A redacted recording of Hermes, with a plugin that never accepts."""
    file = Path("kit/trace.jsonl")
    assert len(list(TraceFile(file).exchanges())) == len(file.read_bytes().splitlines()) - 1
    assert "MSE-ADOPT-02" in [finding.requirement for finding in audit(file).findings]


def test_a_fixture_folder():
    """The sample leaves out the folder's copy of the schemas."""
    rows = {path: row for path, row in read_manifest(Path("fixtures")).items() if not path.startswith("schemas/")}
    assert len(rows) == 6
    for path, row in rows.items():
        assert is_unchanged(Path("fixtures", path).read_bytes(), row)
        if row["kind"] in ("conversation", "state"):
            assert load("driver").schemas.problems(f"fixture.{row['kind']}", json_in(f"fixtures/{path}")) == []
    written = [case for file in Path().glob("fixtures/scenarios/core/*") for case in json_in(file)["cases"]]
    assert len(FixtureFolder(Path("fixtures")).cases(suite_for("core"))) == len(written) > 0


READERS = {
    "kit/cases.yaml": lambda file: read_cases(file, PORT.spec, PORT.role),
    "kit/baseline.yaml": lambda file: read_baseline(file, PORT),
    "kit/mse-conform.yaml": lambda file: find_settings(file.parent),
    "kit/shard-1.json": merge.read_shard,
    "kit/trace.jsonl": audit,
    "fixtures/manifest.json": lambda file: FixtureFolder(file.parent),
    "fixtures/scenarios/core/store.json": lambda file: FixtureFolder(Path("fixtures")).cases(suite_for("core")),
    "evolution/legacy.yaml": read_legacy,
}


@pytest.mark.parametrize("file", READERS)
def test_a_newer_file_asks_for_an_upgrade(file):
    if file.endswith(".yaml"):
        edit(file, r"^(version: 1\n|(?=role))", "new: 1\nversion: 99\n")
    else:
        edit(file, '"version": 1', '"new": 1, "version": 99')
    with pytest.raises(InputError, match="version: 99 is a newer format than this release reads; upgrade"):
        READERS[file](Path(file))
