"""The golden set. After a change to a spec, a scenario or a reference, regenerate it with the command in STALE."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest

from mse_conform.fixtures.manifest import is_unchanged
from mse_conform.runner.coverage import code_mark, transition_mark
from mse_ref.spec import load

ROOT = Path(__file__).parents[2]
GOLDEN, EXAMPLES = ROOT / "fixtures" / "golden", ROOT / "docs" / "examples"
BIN = Path(sys.executable).parent
ROLES = ("--role", "adapter", "--role", "core")
STALE = f"run: uv run mse-conform fixtures generate --out fixtures/golden {' '.join(ROLES)} --force"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="node is not on PATH")


def read(path):
    return json.loads((GOLDEN / path).read_bytes())


def listed(*kinds):
    return [row for row in read("manifest.json")["files"] if row["kind"] in kinds]


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def validator(path, pointer=""):
    """By the folder's own schemas, as a test without the kit would make it."""
    base = "https://fixtures.invalid/"
    return jsonschema_rs.validator_for(
        {"$ref": f"{base}{path}#{pointer}"}, retriever=lambda uri: read(uri.removeprefix(base))
    )


def node_test(file, *options, **environment):
    command = ["node", "--test-reporter=tap", *options, EXAMPLES / file]
    environment = {**os.environ, "FIXTURES": str(GOLDEN), **environment}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_it_is_current_and_no_environment_changes_a_byte(tmp_path):
    (scratch := tmp_path / "临时 folder").mkdir()
    odd = {"PYTHONHASHSEED": "4711", "LC_ALL": "C", "TZ": "Pacific/Kiritimati", "TMPDIR": str(scratch)}
    command = [BIN / "mse-conform", "fixtures", "generate", "--out", "out", *ROLES]
    subprocess.run(command, cwd=tmp_path, env={**os.environ, **odd}, check=True)
    fresh, kept = contents(tmp_path / "out"), contents(GOLDEN)
    assert sorted(path for path in {*fresh, *kept} if fresh.get(path) != kept.get(path)) == [], STALE


@pytest.mark.slow
def test_conversations_reach_every_code_and_transition():
    spec = load("mse")
    codes = {code_mark(kind, code) for kind in spec.codes for code in spec.codes[kind]}
    rows = {
        transition_mark(name, *row[:3]) for name in spec.names("machines") for row in spec.machine(name).transitions
    }
    assert (codes | rows) - {mark for row in listed("conversation") for mark in read(row["path"])["reaches"]} == set()


def test_the_manifest_lists_every_file_and_each_fits_its_schema():
    rows, files = read("manifest.json")["files"], contents(GOLDEN)
    assert {"manifest.json", *(row["path"] for row in rows)} == set(files)
    assert all(is_unchanged(files[row["path"]], row) for row in rows)
    validator("schemas/driver/fixture.manifest.json").validate(read("manifest.json"))
    validators = {path: validator(path) for path in {row["schema"] for row in rows if "schema" in row}}
    for row in listed("messages", "conversation", "state", "cases", "vectors"):
        validators[row["schema"]].validate(read(row["path"]))


def test_messages_are_valid_exactly_when_they_say_so():
    for row in listed("messages"):
        file = read(row["path"])
        validators = {
            each: validator(file["schema"], each) for each in {m.get("pointer", "") for m in file["messages"]}
        }
        for message in file["messages"]:
            assert validators[message.get("pointer", "")].is_valid(message["value"]) is message["valid"], message
        assert {message["valid"] for message in file["messages"]} == {True, False}, row["path"]


@needs_node
def test_node_alone_passes_the_starter_and_fails_it_when_broken(tmp_path):
    bridge = EXAMPLES / "starter" / "javascript" / "bridge.mjs"
    ran = node_test("fixtures.test.mjs", BRIDGE=str(bridge))
    assert ran.returncode == 0 and "ok 1 - conversations/adapter/adoption." in ran.stdout, ran.stdout
    broken = tmp_path / "bridge.mjs"
    broken.write_text(bridge.read_text().replace("turn.carrying.has(requestId)", "true"))
    assert (
        "- conversations/adapter/adoption."
        in node_test("fixtures.test.mjs", BRIDGE=str(broken)).stdout.split("not ok")[1]
    )


@pytest.mark.slow
@needs_node
def test_node_alone_replays_a_cores_conversations_and_states():
    some = "--test-name-pattern=states/|store.live-lock|store.state-root|store.envelopes|receipts.stale"
    ran = node_test("core-fixtures.test.mjs", some, CORE=str(BIN / "mse-ref"))
    assert ran.returncode == 0 and "# pass 9" in ran.stdout, ran.stdout
    assert node_test("core-fixtures.test.mjs", some, CORE="echo {}").returncode == 1
