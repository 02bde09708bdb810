"""However a plugin starts its core and waits for it, the tap sees the call, and the timeout runs on virtual time."""

import subprocess
import sys
import textwrap

import pytest

WAYS = {
    "run with text": """
        return subprocess.run(command, input=request, encoding="utf-8", capture_output=True, timeout=2).stdout
    """,
    "a timer that kills": """
        child = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)
        timer = threading.Timer(2, lambda: os.killpg(os.getpgid(child.pid), 9))
        timer.start()
        child.stdin.write(request.encode())
        child.stdin.close()
        reply = child.stdout.readline()
        timer.cancel()
        child.wait()
        return reply
    """,
    "waitid, as asyncio does on Python 3.14": """
        child = subprocess.Popen(command, stdin=PIPE, stdout=PIPE)
        timer = threading.Timer(2, child.kill)
        timer.start()
        child.stdin.write(request.encode())
        child.stdin.close()
        ended = os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        timer.cancel()
        return child.stdout.read() if ended.si_code == os.CLD_EXITED else ""
    """,
    "select": """
        with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, bufsize=0) as child:
            child.stdin.write(request.encode())
            child.stdin.close()
            if not select.select([child.stdout], [], [], 2)[0]:
                child.terminate()
            return child.stdout.read()
    """,
    "a future": """
        pool = concurrent.futures.ThreadPoolExecutor()
        return pool.submit(subprocess.run, command, input=request.encode(), stdout=PIPE).result(2).stdout
    """,
    "polling by the date": """
        child, end = subprocess.Popen(command, stdin=PIPE, stdout=PIPE), datetime.now() + timedelta(seconds=2)
        child.stdin.write(request.encode())
        child.stdin.close()
        while child.poll() is None and datetime.now() < end:
            pass
        child.kill()
        return child.stdout.read()
    """,
    "files": """
        with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as sink:
            source.write(request.encode())
            source.seek(0)
            subprocess.run(command, stdin=source, stdout=sink, timeout=2)
            sink.seek(0)
            return sink.read()
    """,
    "a shell": """
        line = shlex.join(["exec", *command])
        return subprocess.run(line, shell=True, input=request.encode(), stdout=PIPE, timeout=2).stdout
    """,
    "asyncio": """
        async def call():
            child = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
            try:
                return (await asyncio.wait_for(child.communicate(request.encode()), 2))[0]
            finally:
                if child.returncode is None:
                    child.kill()
                    await child.wait()
        return asyncio.run(call())
    """,
}
FRAME = """
import asyncio, concurrent.futures, json, select, shlex, subprocess, tempfile, threading
from datetime import datetime, timedelta
from subprocess import PIPE

def start(command, request):{}

def process_core(command, config):
    return lambda op, input, _: json.loads(start(command, json.dumps(dict(config=config, op=op, input=input))))
"""


@pytest.mark.parametrize("way", WAYS)
def test_the_call_is_seen_and_a_stall_times_out(plugin, judge, way):
    target = plugin(FRAME.format(textwrap.indent(textwrap.dedent(WAYS[way]), "    ")), on_example=True)
    report = judge(target, {"do": "turn", "offer": "full"}, {"do": "fault", "op": "complete", "kind": "stall"})
    passed = {result.id for result in report.requirements if result.status == "pass"}
    assert (report.verdict, list(report.findings), list(report.errors)) == ("conforms", [], [])
    assert {"MSE-CONTEXT-01", "MSE-ADOPT-02", "MSE-RETRY-02"} <= passed


def test_virtual_processes_load_where_os_has_no_waitid():
    source = "import os; del os.waitid, os.waitid_result; import mse_conform.child.virtual_processes"
    assert subprocess.run([sys.executable, "-c", source]).returncode == 0
