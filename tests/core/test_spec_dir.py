"""A changed copy of the specs changes the engine, with no Python edit."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from mse_ref.spec import spec_root
from tests.core.support import (
    OTHER_RULE,
    RULE,
    lesson,
    request,
)


@pytest.fixture
def changed(tmp_path):
    """Edit one spec file of a copy, compiled files and all, and return a way to call a core that reads it."""

    def change(name, old, new):
        shutil.copytree(os.path.join(spec_root(), "mse"), tmp_path / "specs/mse")
        file = tmp_path / "specs/mse" / name
        text = file.read_text(encoding="utf-8")
        assert old in text
        file.write_text(text.replace(old, new, 1), encoding="utf-8")
        return call

    def call(op, **input):
        environment = os.environ | {"MSE_SPEC_DIR": str(tmp_path / "specs")}
        content = request(tmp_path, op, **input)
        return json.loads(
            subprocess.run(
                [sys.executable, "-m", "mse_ref"], input=content, capture_output=True, env=environment
            ).stdout
        )

    return change


def test_a_changed_limit(on_disk, changed):
    on_disk.record(RULE)
    call = changed("limits.yaml", "  lessons_max:\n    value: 300", "  lessons_max:\n    value: 1")
    assert (
        call("record", eventId="e", kind="correction", source="direct_user", instruction=OTHER_RULE)["code"]
        == "capacity"
    )


def test_a_removed_transition(on_disk, changed):
    rule = on_disk.record(RULE).id
    call = changed(
        "machines/lesson.yaml",
        "[reminder, candidate, validated, suspended], event: withdraw",
        "[validated], event: withdraw",
    )
    assert call("suspend", lessonId=rule)["code"] == "spec_mismatch"
    assert lesson(on_disk, rule).status == "reminder"


def test_a_broken_spec_still_gives_one_reply(changed):
    assert changed("limits.yaml", "limits:", "limits: [")("status") == {"ok": False, "code": "spec_mismatch"}


def test_a_changed_schema(changed):
    call = changed("schemas/list.request.json", '"minimum": 1', '"minimum": 5')
    assert [call("list", limit=limit).get("code") for limit in (4, 5)] == ["invalid_input", None]


def test_a_changed_code_of_a_field(changed):
    call = changed("operations.yaml", "fromSchema: [unsupported_migration]", "fromSchema: [invalid_input]")
    assert call("migrate", fromSchema=7)["code"] == "invalid_input"
