"""What the kit puts around a subject's process, to see what does not cross the driver protocol."""

import json
import os
import socketserver
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from mse_conform.attach.link import Answer
from mse_conform.runner.trace import Exchange
from mse_conform.runner.trouble import Trouble
from mse_ref.spec import Json

SECRET = "mse-planted-secret-5d1c9e"
"""Stands in for the user's model keys. It must turn up in nothing that a subject returns."""

Listing = dict[str, tuple[int, int, int]]


@dataclass
class Surroundings:
    sample: Json | None = None
    """The content of `--sample`."""
    salt: str = ""
    """Sets this play's names apart, for a subject whose store outlives a case."""
    model_requests: list[str] = field(default_factory=list)

    @property
    def start(self) -> Json:
        """What `start` tells the subject. A plugin's settings are in the sample."""
        return {} if self.sample is None else {"sample": self.sample}

    def serve_model(self, call: Exchange) -> Answer:
        """The one port of a role that should ask no model."""
        if call.method != "model.generate":
            raise Trouble(f"the subject called {call.method}, which this role has no port for")
        self.model_requests.append(call.method)
        return Answer({})


def listing(folder: Path) -> Listing:
    """Every file and folder below `folder`. An entry changes when the file is written."""
    root = os.path.join(folder, "")
    return {path.removeprefix(root): stamp for path, stamp in _stamps(root)}


def _stamps(folder: str) -> Iterator[tuple[str, tuple[int, int, int]]]:
    try:
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                yield entry.path, (0, 0, 0)
                yield from _stamps(entry.path)
            else:
                status = entry.stat(follow_symlinks=False)
                yield entry.path, (status.st_size, status.st_mtime_ns, status.st_ino)
    except OSError:  # The subject may remove or lock a folder of its own at any time.
        return


def contents(folder: Path) -> dict[str, bytes]:
    """The regular files below `folder`."""
    found = {}
    for name in listing(folder):
        with suppress(OSError):
            if (folder / name).is_file():
                found[name] = (folder / name).read_bytes()
    return found


def changed(before: Listing, after: Listing) -> list[str]:
    return sorted(path for path, stamp in after.items() if before.get(path) != stamp)


class DecoyModel(socketserver.ThreadingTCPServer):
    """A loopback endpoint that the usual model clients reach through the environment. It counts their requests."""

    daemon_threads = True

    def __init__(self, requests: list[str]) -> None:
        super().__init__(("127.0.0.1", 0), _Completion)
        self.requests = requests
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def environment(self) -> dict[str, str]:
        url = f"http://127.0.0.1:{self.server_address[1]}"
        return {
            **dict.fromkeys(("OPENAI_BASE_URL", "OPENAI_API_BASE", "DEEPSEEK_BASE_URL"), f"{url}/v1"),
            "ANTHROPIC_BASE_URL": url,
            **dict.fromkeys(("OPENAI_API_KEY", "DEEPSEEK_API_KEY", "ANTHROPIC_API_KEY"), SECRET),
        }

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Completion(BaseHTTPRequestHandler):
    server: DecoyModel

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self.path)
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "{}"}}
        body = json.dumps({"choices": [choice], "content": [{"type": "text", "text": "{}"}]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass
