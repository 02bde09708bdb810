"""Bytes in and out: in process, as a one-shot command, and served."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mse_ref.base.js_json import stringify
from mse_ref.core.wire import answer
from mse_ref.spec import load
from tests.core.support import (
    MINUTE,
    RULE,
    TASK,
    request,
    stored,
)

MSE_REF = str(Path(sys.executable).parent / "mse-ref")
OPS = load("mse").schemas.get("envelope")["properties"]["op"]["enum"]
TURN = {"sessionId": "s", "turnId": 1, "origin": "user", "prompt": TASK}
LESSON = {"eventId": "e", "kind": "correction", "source": "direct_user", "instruction": RULE}
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


def code(content):
    reply, status = answer(content)
    assert reply.count(b"\n") == 1
    assert status == (0 if json.loads(reply)["ok"] else 1)
    return json.loads(reply).get("code")


def run(command, content, **variables):
    return subprocess.run(command, input=content, capture_output=True, env=os.environ | variables, timeout=60)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\xfe",
        b"null",
        b"[]",
        b"{}",
        b"{}{}",
        b'{"op":"status"}',
        b'{"config":{},"op":[]}',
        b"[" * 60_000,
        b"9" * 60_000,
    ],
    ids=lambda content: str(content[:20]),
)
def test_what_is_not_a_request_is_refused(content):
    assert code(content) == "invalid_request"


def test_the_limits_of_size_and_depth(tmp_path):
    status = request(tmp_path, "status")
    assert [code(status.ljust(size)) for size in (65_536, 65_537)] == [None, "invalid_request"]
    nested = [request(tmp_path, "status", deep=json.loads("[" * n + "]" * n)) for n in (62, 63)]
    assert list(map(code, nested)) == [None, "invalid_request"]
    assert code(b"\xef\xbb\xbf\r\n" + status + b"\r\n") is None


@pytest.mark.parametrize("op", ["inspect", "applyMethod"])
def test_library_calls_are_not_served(tmp_path, op):
    assert code(request(tmp_path, op)) == "invalid_request"


def test_values_are_javascripts(tmp_path):
    assert [code(request(tmp_path, "list", limit=limit)) for limit in (1.0, True, "1")] == [
        None,
        *["invalid_input"] * 2,
    ]
    sessions = ["😀" * 256, "\ud800", "😀" * 256 + "x"]
    assert [code(request(tmp_path, "prepare", **TURN | {"sessionId": s})) for s in sessions] == [
        None,
        None,
        "invalid_input",
    ]
    assert code(request(tmp_path, "complete", sessionId="s", turnId=7.0, outcome="unknown")) is None
    assert code(request(tmp_path, "complete", sessionId="s", turnId="7", outcome="failed")) == "event_conflict"
    assert stringify({"b": [1.0, 1e21, 1e-7, -0.0], "1": "\ud800é"}) == '{"1":"\\ud800é","b":[1,1e+21,1e-7,0]}'


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(op=st.sampled_from(OPS), data=st.data())
def test_no_input_is_an_internal_error(tmp_path_factory, op, data):
    keys = list(load("mse").schemas.get(f"{op}.request").get("properties", ["none"]))
    input = TURN | LESSON | data.draw(st.dictionaries(st.sampled_from(keys), VALUES, max_size=3))
    assert code(request(tmp_path_factory.getbasetemp() / "any-input", op, **input)) not in (
        "internal_error",
        "spec_mismatch",
    )


def test_the_one_shot_command(tmp_path):
    assert run([MSE_REF], request(tmp_path, "record", **LESSON), MSE_NOW_MS="1000").returncode == 0
    assert stored(tmp_path)["lessons"][0]["createdAt"] == 1000
    refusal = run([MSE_REF], b"nonsense")
    assert (refusal.returncode, refusal.stdout) == (1, b'{"ok":false,"code":"invalid_request"}\n')
    assert b"not JSON: Expecting value: line 1 column 1" in refusal.stderr
    assert [run([MSE_REF, word], b"").returncode for word in ("--help", "serf")] == [0, 2]
    assert run([MSE_REF], b"", MSE_NOW_MS="noon").returncode == 2


def test_serve_answers_every_line_and_survives_bad_ones(tmp_path):
    record = json.dumps({**json.loads(request(tmp_path, "record", **LESSON)), "now": 5}).encode()
    lines = [record + b"\r", b"", b"{", b"x" * 200_000, request(tmp_path, "prepare", **TURN)]
    served = run([MSE_REF, "serve"], b"\n".join(lines), MSE_NOW_MS="9")
    replies = list(map(json.loads, served.stdout.splitlines()))
    assert (served.returncode, [reply["ok"] for reply in replies]) == (0, [True, False, False, True])
    assert (stored(tmp_path)["lessons"][0]["createdAt"], replies[-1]["receiptExpiresAt"]) == (5, 9 + 30 * MINUTE)


def test_env_names_a_command_that_a_hermes_bridge_can_start(tmp_path):
    command = ["sh", "-c", 'eval "$("$0" env)" && "$MSE_NODE_EXECUTABLE" "$MSE_LEARN_CLI"', MSE_REF]
    assert json.loads(run(command, request(tmp_path, "record", **LESSON)).stdout)["status"] == "reminder"
