"""Real processes, killed while they write or racing for one folder."""

import itertools
import multiprocessing
import os
import random
import time

import pytest

from mse_ref import Engine, MseError
from mse_ref.base.js_json import sha256_hex
from tests.core.support import (
    RULE,
    stored,
)

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def write(folder, name, count, acknowledge):
    engine = Engine(folder)
    for number in range(count):
        while True:
            try:
                engine.record(f"{RULE} for route {number % 20}", event_id=f"{name}-{number}")
                break
            except MseError as error:
                assert error.code == "lock_busy"
        acknowledge.send(f"{name}-{number}")


def start(folder, name, count):
    context = multiprocessing.get_context("fork")
    acknowledged, acknowledge = context.Pipe(duplex=False)
    (process := context.Process(target=write, args=(folder, name, count, acknowledge), daemon=True)).start()
    acknowledge.close()
    return process, acknowledged


def drain(pipe):
    with pipe, pytest.raises(EOFError):
        while True:
            yield pipe.recv()


def events(folder):
    return {event["id"] for event in stored(folder)["events"]}


@pytest.mark.parametrize("kills", [20, pytest.param(200, marks=pytest.mark.slow)])
def test_a_kill_during_a_write_loses_nothing_and_leaves_no_stuck_lock(tmp_path, kills):
    chance, locks_left = random.Random(0), 0
    for attempt in itertools.count():
        process, acknowledged = start(tmp_path, attempt, 1000)
        written = [acknowledged.recv()]
        time.sleep(chance.uniform(0, 0.005))
        process.kill()
        process.join()
        written += drain(acknowledged)
        locks_left += (tmp_path / "lessons-v1.lock").exists()
        Engine(tmp_path).cancel("proves that the next writer gets in at its first try")
        assert set(map(sha256_hex, written)) <= events(tmp_path)
        assert os.listdir(tmp_path) == ["lessons-v1.json"]
        if locks_left == kills:  # Only a kill that hit a write counts.
            break
        assert attempt < 20 * kills


def test_four_competing_writers_lose_nothing(tmp_path):
    writers = [start(tmp_path, name, 50) for name in "abcd"]
    written = [event for _, acknowledged in writers for event in drain(acknowledged)]
    for process, _ in writers:
        process.join()
    assert len(written) == stored(tmp_path)["revision"] == 200
    assert set(map(sha256_hex, written)) == events(tmp_path)
    assert os.listdir(tmp_path) == ["lessons-v1.json"]
