import os
import sys

import pytest

from mse_conform.attach.channel import read_frame
from mse_conform.attach.target import Target
from mse_conform.runner.trouble import Trouble

GREETS = """
import json, os, subprocess, sys, time
def say(**frame): print(json.dumps(frame), flush=True)
sys.stdin.readline(); say(id=0, result={"version": 1}); say(idle=True); sys.stdin.readline()
"""


def driver(source, timeout=20):
    return Target("command", (sys.executable, "-c", source), timeout=timeout)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import sys; sys.exit('no module named x')", "exited with status 1\nIts standard error ends:\nno module"),
        ("print('server ready')", "not a JSON frame: 'server ready'"),
        ('print(\'{"level": "info"}\')', "not a driver frame"),
        ('print(\'{"id":0,"result":{"version":2}}\\n{"idle":true}\')', "speaks version 2"),
        (
            'print(\'{"id":0,"result":{"version":1,"capabilities":["shuot"]}}\\n{"idle":true}\')',
            "did you mean 'shout'",
        ),
        (GREETS + "while True: print('x' * 65536, end='')", "a line of over 8 MiB"),
        (GREETS + "while True: say(id=1, method='lookup')", "flooded its output"),
        (GREETS + "say(id=99, result=1); say(idle=True); input()", "the id 99"),
        (GREETS + "print('{\"id\":1,\"result\":' + '[' * 100 + ']' * 100 + '}')", "nested deeper than 64"),
        (GREETS + 'print(\'{"id":1,"result":1e999}\')', "too large for a double"),
        (GREETS + "say(id=1, result=-10**400)", "too large for a double"),
        (GREETS + "os.kill(os.getpid(), 11)", "crashed with signal 11"),
    ],
)
def test_trouble_names_its_cause(judge, source, cause):
    report = judge(driver(source))
    assert report.verdict == "undecided"
    assert cause in report.errors[0]


def test_a_frame_may_nest_up_to_the_limit():
    def frame(levels):
        return b'{"id":1,"result":[[],' + b"[" * (levels - 2) + b"0" + b"]" * (levels - 1) + b"}"

    assert read_frame(frame(64))["id"] == 1
    with pytest.raises(Trouble, match="nested deeper than 64"):
        read_frame(frame(65))


def test_a_missing_command_is_named(judge):
    assert judge(Target("command", ("no-such-driver",))).errors == (
        "cannot start no-such-driver: No such file or directory",
    )


def test_a_hung_driver_is_stopped_with_its_children(judge, tmp_path):
    alive = tmp_path / "alive"
    os.mkfifo(alive)
    reader = os.open(alive, os.O_RDONLY | os.O_NONBLOCK)
    source = f"subprocess.Popen(['sleep', '600'], stdout=open({str(alive)!r}, 'w')); time.sleep(600)"
    report = judge(driver(GREETS + source, timeout=2))
    assert "no frame came within 2 s" in report.errors[0]
    os.set_blocking(reader, True)
    assert os.read(reader, 1) == b""  # Every writer has gone.
    os.close(reader)
