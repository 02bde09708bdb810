"""A core port that starts one process for each call."""

import json
from collections.abc import Sequence
from typing import Any

from mse_ref.bridge.facts import LIMITS
from mse_ref.bridge.ports import CorePort, refusal
from mse_ref.spec import Json


def process_core(command: Sequence[str], config: Json) -> CorePort:
    """`command` reads one request and writes one reply, as `mse-ref` does."""
    import subprocess  # A bridge on an engine starts sooner without it.

    def call(op: str, input: Json, timeout: float) -> Any:
        # Escaped, Chinese text takes twice the room. Only a lone surrogate has to be.
        text = json.dumps({"config": config, "op": op, "input": input}, ensure_ascii=False, separators=(",", ":"))
        request = text.encode("utf-8", "backslashreplace")
        if len(request) > LIMITS["request_bytes_max"]:
            return refusal("invalid_request")
        return json.loads(subprocess.run(command, input=request, capture_output=True, timeout=timeout).stdout)

    return call
