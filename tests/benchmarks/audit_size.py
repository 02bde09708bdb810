"""Time and peak memory of `audit` on one long session: `python tests/benchmarks/audit_size.py [MEGABYTES...]`."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.runner.case import Case
from mse_conform.suites import suite_for
from mse_conform.suites.mse.adapter.traces.file import HEADER

_TURN = ({"do": "turn"}, {"do": "tool"}, {"do": "request"}, {"do": "end"})


def write_session(file, size):
    with closing(attach(suite_for("adapter"), Target("reference"))) as subject:
        subject.greet()
        start, *turn = [each for each in subject.play(Case("turn", _TURN)).exchanges if each.kind != "note"][:-1]
    own = [turn[0].params["turnId"], next(each.params["receipt"] for each in turn if each.method == "core.accept")]

    def lines(exchanges):
        rows = {}
        for each in exchanges:
            rows[each.began] = {"id": str(each.began), "kind": each.kind, "method": each.method, "params": each.params}
            rows[each.ended] = {"answers": str(each.began), "result": each.result}
        text = "".join(json.dumps({"at": 0, **row}) + "\n" for _, row in sorted(rows.items()))
        return re.sub(r'"receiptExpiresAt": \d+', '"receiptExpiresAt": null', text)

    with file.open("w") as stream:
        stream.write(json.dumps(HEADER) + "\n" + lines([start]))
        template, number = lines(turn), 0
        while stream.tell() < size:
            text = template.replace(own[0], f"turn-{number}").replace(own[1], f"receipt-{number}")
            stream.write(text.replace('"at": 0', f'"at": {20_000 * number}'))
            number += 1
    return number


for megabytes in map(int, sys.argv[1:] or (10, 100)):
    with tempfile.TemporaryDirectory() as folder:
        turns = write_session(trace := Path(folder, "trace.jsonl"), megabytes * 10**6)
        child = subprocess.Popen(["mse-conform", "audit", trace], stdout=subprocess.DEVNULL)
        _, status, used = os.wait4(child.pid, 0)
        seconds, peak = used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
        print(f"{megabytes} MB, {turns:,} turns: exit {status >> 8}, {seconds:.0f} s CPU, {peak:.0f} MiB")
