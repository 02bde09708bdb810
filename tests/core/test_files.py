"""The state folder: its formats, its damage, its lock and a full disk."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mse_ref import Engine, MseError
from mse_ref.spec import load
from tests.core.support import (
    OTHER_RULE,
    RULE,
    TASK,
    ask,
    refused,
    stored,
)

SAMPLES = Path(__file__).parent / "samples"


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def sample(tmp_path, clock):
    def opened(name):
        shutil.copytree(SAMPLES / name, tmp_path, dirs_exist_ok=True)
        return Engine(tmp_path, clock=clock)

    return opened


def test_schema_2_opens_with_its_ledger(sample):
    engine = sample("schema2")
    assert [(row.status, row.adopted) for row in engine.lessons()] == [("reminder", 1), ("validated", 0)]
    assert ask(engine, TASK, session_id="s", turn_id=2).reason == "already_offered"


def test_a_packet_opens(engine):
    assert engine.import_lesson(json.loads((SAMPLES / "packet.json").read_bytes())).status == "candidate"


def test_schema_1_is_migrated_only_when_asked_and_backed_up_first(sample, tmp_path):
    engine, original = sample("schema1"), (SAMPLES / "schema1/lessons-v1.json").read_bytes()
    assert engine.status().migration_required
    with refused("migration_required"):
        ask(engine, TASK)
    assert (tmp_path / engine.migrate()).read_bytes() == original
    assert [(row.status, row.verified) for row in engine.lessons()] == [("reminder", 0), ("candidate", 3)]
    assert stored(tmp_path)["receipts"] == []
    assert load("mse").schemas.problems("store", stored(tmp_path)) == []
    assert ask(engine, TASK, session_id="s", turn_id=2).reason == "already_offered"
    assert engine.migrate() is None


def test_ids_and_hashes_are_those_of_the_javascript_core(tmp_path):
    engine = Engine(tmp_path, adapter_id="kit")
    assert engine.record("Write the invoice total with its currency code").id == "lesson_b286144412cf27f71854e951"
    assert stored(tmp_path)["lessons"][0]["scope"] == "744ac006896f288b10ef2ce18d2e649eb7450640b62f23ca4de4193f104234ed"


def test_everything_is_private_and_nothing_is_left_behind(tmp_path):
    engine = Engine(tmp_path / "a/b")
    engine.record(RULE)
    ask(engine, TASK)
    modes = sorted((path.suffix, path.stat().st_mode & 0o777) for path in tmp_path.rglob("*"))
    assert modes == [("", 0o700)] * 3 + [(".json", 0o600)] * 2


@pytest.mark.parametrize(
    "save",
    [
        lambda document: json.dumps(document, separators=(",", ":")),
        lambda document: json.dumps(document, separators=(", ", ":")) + "\n",
        lambda document: "\ufeff" + json.dumps(document, indent=2, sort_keys=True).replace("\n", "\r\n"),
        lambda document: json.dumps(document).replace('"version": 1,', '"version": 1.0,'),
    ],
)
def test_any_layout_is_read_and_unknown_fields_survive(sample, tmp_path, save):
    engine = sample("schema2")
    document = {**stored(tmp_path), "future": ["\ud800", 0.5]}
    document["lessons"][0]["colour"] = "red"
    (tmp_path / "lessons-v1.json").write_bytes(save(document).encode())
    engine.record(OTHER_RULE)
    engine.suspend(document["lessons"][0]["id"])
    after = stored(tmp_path)
    assert (after["future"], after["lessons"][0]["colour"], len(after["lessons"])) == (["\ud800", 0.5], "red", 3)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (b'{"schema"', b'["schema"', "invalid_store"),
        (b'"spends":[]}', b'"spends":[]', "invalid_store"),
        (b'"spends":[]}', b'"spends":[]}}', "invalid_store"),
        (b'"spends":[]}', b'"spends":[],}', "invalid_store"),
        (b'"spends":[]}', b'"spends":' + b"[" * 100_000, "invalid_store"),
        (b'"spends":[]}', b'"spends":[]}' + b" " * 2**21, "state_unavailable"),
        (b"depot", b"\xffepot", "invalid_store"),
        (b'"schema":2', b'"schema":3', "owner_or_schema_mismatch"),
        (b'"owner":"', b'"owner":"0', "owner_or_schema_mismatch"),
        (b'"adopted":1', b'"adopted":true', "invalid_store"),
        (b'"adopted":1', b'"adopted":NaN', "invalid_store"),
        (b'"reminder"', b'"archived"', "invalid_store"),
        (b'"decision":"accepted"', b'"decision":"rejected"', "invalid_store"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_store_is_refused_and_left_untouched(sample, tmp_path, old, new, code):
    engine, file = sample("schema2"), tmp_path / "lessons-v1.json"
    file.write_bytes(file.read_bytes().replace(old, new, 1))
    before = snapshot(tmp_path)
    for call in (engine.status, engine.migrate, lambda: engine.record(OTHER_RULE)):
        with refused(code):
            call()
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    "make", [os.mkdir, os.mkfifo, lambda path: path.symlink_to(SAMPLES / "schema2/lessons-v1.json")]
)
def test_the_store_must_be_a_regular_file(on_disk, tmp_path, make):
    make(tmp_path / "lessons-v1.json")
    with refused("state_unavailable"):
        on_disk.record(RULE)


@pytest.mark.parametrize("content", ["[]", "null", "{}"])
def test_json_that_is_no_store_is_foreign(on_disk, tmp_path, content):
    (tmp_path / "lessons-v1.json").write_text(content)
    with refused("owner_or_schema_mismatch"):
        on_disk.record(RULE)


@pytest.mark.parametrize(("content", "code"), [("{", "session_state_unavailable"), ("{}", "invalid_session_state")])
def test_a_damaged_ledger_does_not_reset_the_budget(sample, tmp_path, content, code):
    engine = sample("schema2")
    next(tmp_path.glob("sessions/*")).write_text(content)
    with refused(code):
        ask(engine, TASK, session_id="s", turn_id=2)


@pytest.mark.parametrize("failing", range(1, 7))
def test_a_full_disk_leaves_the_old_state_or_the_new(sample, tmp_path, monkeypatch, failing):
    engine, steps = sample("schema2"), []
    before = stored(tmp_path)

    def or_full(real):
        def call(*arguments):
            steps.append(real.__name__)
            if len(steps) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        return call

    with monkeypatch.context() as patch, pytest.raises(MseError) as caught:
        for name in ("fsync", "replace"):
            patch.setattr(os, name, or_full(getattr(os, name)))
        ask(engine, TASK)
    assert caught.value.transient
    assert stored(tmp_path) == before or len(stored(tmp_path)["receipts"]) == len(before["receipts"]) + 1
    assert not [*tmp_path.rglob("*.tmp"), *tmp_path.rglob("*.lock")]
    assert ask(engine, TASK).reason == "recalled"


def test_a_live_writers_lock_is_never_stolen(on_disk, tmp_path):
    (lock := tmp_path / "lessons-v1.lock").write_text(content := json.dumps({"pid": os.getpid(), "token": "t"}))
    os.utime(lock, (0, 0))
    with refused("lock_busy"):
        on_disk.record(RULE)
    assert (on_disk.status().lessons, lock.read_text()) == (0, content)


def test_a_dead_writers_lock_is_recovered_at_once(on_disk, tmp_path):
    dead = int(subprocess.check_output([sys.executable, "-S", "-c", "import os; print(os.getpid())"]))
    (tmp_path / "lessons-v1.lock").write_text(json.dumps({"pid": dead, "token": "t"}))
    (tmp_path / ".mse-half-written.tmp").touch()
    on_disk.record(RULE)
    assert os.listdir(tmp_path) == ["lessons-v1.json"]


def test_the_lock_works_on_a_file_system_without_links(on_disk, tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", unsupported)
    with on_disk._core.store.locked():
        assert load("mse").schemas.problems("lock", json.loads((tmp_path / "lessons-v1.lock").read_bytes())) == []
    assert os.listdir(tmp_path) == []


@pytest.mark.slow
@pytest.mark.skipif("JS_CORE_STORES" not in os.environ, reason="needs folders written by the JavaScript core")
def test_the_javascript_cores_folders_open_whole(tmp_path):
    shutil.copytree(os.environ["JS_CORE_STORES"], root := tmp_path / "stores", copy_function=shutil.copyfile)
    for folder in root.rglob("*/"):
        folder.chmod(0o700)
    expected = {path.name: json.loads(content) for path, content in snapshot(root / "schema1-migrated").items()}
    Engine(root / "schema1", adapter_id="kit", clock=lambda: 1_800_000_001_000).migrate()
    assert {path.name: json.loads(content) for path, content in snapshot(root / "schema1").items()} == expected
    for folder in (root / "schema2", root / "schema1-migrated"):
        before = stored(folder)
        Engine(folder, adapter_id="kit", clock=lambda: 1_800_000_025_000).cancel("no such receipt")
        assert stored(folder) == {**before, "revision": before["revision"] + 1}
