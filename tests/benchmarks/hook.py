"""The processor time of each event of `mse-ref hook` at 300 rules, as a ratio to a one-shot `prepare` in the same run.

usage: python tests/benchmarks/hook.py [ROUNDS]    Exits 1 when a ratio is over 1.3.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from library import MSE_REF, store

# An installed package has its bytecode.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
EARLIER = json.dumps({"type": "assistant", "message": {"model": "m", "content": "word " * 400}}) + "\n"


def main(rounds=40):
    times, (folder, request) = defaultdict(list), store(300)

    def timed(name, given, *words):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        ran = subprocess.run([MSE_REF, *words], input=given.encode(), env=ENVIRONMENT, capture_output=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times[name].append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
        assert not ran.stderr, ran.stderr
        return json.loads(ran.stdout or "{}")

    def event(name, **fields):
        given = json.dumps({"hook_event_name": name, "cwd": "/", "transcript_path": str(transcript), **fields})
        return timed(name, given, "hook", "claude-code", "--state", folder)

    for number in range(rounds):
        assert timed("prepare", request())["context"]
        (transcript := Path("transcript.jsonl").resolve()).write_text(EARLIER * 500)  # A megabyte.
        ids = {"session_id": f"session-{number}", "prompt_id": f"prompt-{number}"}
        added = event("UserPromptSubmit", **ids, prompt=json.loads(request())["input"]["prompt"])["hookSpecificOutput"]
        with transcript.open("a") as file:
            print(json.dumps({"type": "user", "promptId": ids["prompt_id"]}), file=file)
            attachment = {"type": "hook_additional_context", "content": [added["additionalContext"]]}
            print(json.dumps({"attachment": attachment}), file=file)
        event("Stop", **ids)
        event("SessionEnd", **ids)
    medians = {name: statistics.median(samples) for name, samples in times.items()}
    for name, seconds in medians.items():
        print(f"{name:18} {seconds * 1000:6.1f} ms  {seconds / medians['prepare']:4.2f} x")
    return int(max(medians.values()) > 1.3 * medians["prepare"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        sys.exit(main(*map(int, sys.argv[1:])))
