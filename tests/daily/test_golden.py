"""The golden set, of which only the manifest is kept. When it is stale, run the command in STALE."""

import fcntl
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
MANIFEST, EXAMPLES = ROOT / "fixtures" / "golden" / "manifest.json", ROOT / "docs" / "examples"
BIN = Path(sys.executable).parent
ROLES = ("--role", "adapter", "--role", "core")
STALE = f"run: uv run mse-conform fixtures generate --out fixtures/golden {' '.join(ROLES)} --force"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="node is not on PATH")
pytestmark = pytest.mark.slow


class Folder:
    def __init__(self, root):
        self.root = root

    def read(self, path):
        return json.loads((self.root / path).read_bytes())

    def listed(self, *kinds):
        return [row for row in self.read("manifest.json")["files"] if row["kind"] in kinds]

    def validator(self, path, pointer=""):
        """By the folder's own schemas, as a test without the kit would make it."""
        base = "https://fixtures.invalid/"
        return jsonschema_rs.validator_for(
            {"$ref": f"{base}{path}#{pointer}"}, retriever=lambda uri: self.read(uri.removeprefix(base))
        )

    def node_test(self, file, *options, **environment):
        command = ["node", "--test-reporter=tap", *options, EXAMPLES / file]
        environment = {**os.environ, "FIXTURES": str(self.root), **environment}
        return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def golden(tmp_path_factory):
    """Made once for all of a run's workers, in an environment that must not change a byte."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with open(shared / "golden.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "golden" / "manifest.json").exists():
            scratch = tmp_path_factory.mktemp("临时 folder")
            odd = {"PYTHONHASHSEED": "4711", "LC_ALL": "C", "TZ": "Pacific/Kiritimati", "TMPDIR": str(scratch)}
            command = [BIN / "mse-conform", "fixtures", "generate", "--out", "golden", *ROLES]
            subprocess.run(command, cwd=shared, env={**os.environ, **odd}, check=True)
    return Folder(shared / "golden")


def test_the_manifest_is_current(golden):
    assert (golden.root / "manifest.json").read_text().splitlines() == MANIFEST.read_text().splitlines(), STALE


def test_conversations_reach_every_code_and_transition(golden):
    spec = load("mse")
    codes = {code_mark(kind, code) for kind in spec.codes for code in spec.codes[kind]}
    rows = {
        transition_mark(name, *row[:3]) for name in spec.names("machines") for row in spec.machine(name).transitions
    }
    reached = {mark for row in golden.listed("conversation") for mark in golden.read(row["path"])["reaches"]}
    assert (codes | rows) - reached == set()


def test_the_manifest_lists_every_file_and_each_fits_its_schema(golden):
    rows = golden.read("manifest.json")["files"]
    files = {file.relative_to(golden.root).as_posix() for file in golden.root.rglob("*") if file.is_file()}
    assert {"manifest.json", *(row["path"] for row in rows)} == files
    assert all(is_unchanged((golden.root / row["path"]).read_bytes(), row) for row in rows)
    golden.validator("schemas/driver/fixture.manifest.json").validate(golden.read("manifest.json"))
    validators = {path: golden.validator(path) for path in {row["schema"] for row in rows if "schema" in row}}
    for row in golden.listed("messages", "conversation", "state", "cases", "vectors"):
        validators[row["schema"]].validate(golden.read(row["path"]))


def test_messages_are_valid_exactly_when_they_say_so(golden):
    for row in golden.listed("messages"):
        file = golden.read(row["path"])
        pointers = {message.get("pointer", "") for message in file["messages"]}
        validators = {each: golden.validator(file["schema"], each) for each in pointers}
        for message in file["messages"]:
            assert validators[message.get("pointer", "")].is_valid(message["value"]) is message["valid"], message
        assert {message["valid"] for message in file["messages"]} == {True, False}, row["path"]


@needs_node
def test_node_alone_passes_the_starter_and_fails_it_when_broken(golden, tmp_path):
    bridge = EXAMPLES / "starter" / "javascript" / "bridge.mjs"
    ran = golden.node_test("fixtures.test.mjs", BRIDGE=str(bridge))
    assert ran.returncode == 0 and "ok 1 - conversations/adapter/adoption." in ran.stdout, ran.stdout
    broken = tmp_path / "bridge.mjs"
    broken.write_text(bridge.read_text().replace("turn.carrying.has(requestId)", "true"))
    assert (
        "- conversations/adapter/adoption."
        in golden.node_test("fixtures.test.mjs", BRIDGE=str(broken)).stdout.split("not ok")[1]
    )


@needs_node
def test_node_alone_replays_a_cores_conversations_and_states(golden):
    some = "--test-name-pattern=states/|store.live-lock|store.state-root|store.envelopes|receipts.stale"
    ran = golden.node_test("core-fixtures.test.mjs", some, CORE=str(BIN / "mse-ref"))
    assert ran.returncode == 0 and "# pass 9" in ran.stdout, ran.stdout
    assert golden.node_test("core-fixtures.test.mjs", some, CORE="echo {}").returncode == 1
