"""A scripted model on loopback. It speaks Chat Completions, Responses and Messages, streamed or not."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any

from mse_conform.hosts.live.model_apis import APIS, MODEL, Answer, messages_of
from mse_conform.suites.mse.adapter.model.calls import as_object
from mse_ref.spec import Json

__all__ = ["MODEL", "Answer", "ModelHandler", "ModelServer"]

_BODY_BYTES_MAX = 64 * 2**20
_ABSTAINS = Answer('{"instruction": null}')
"""For a request that offers no tools: a reflection or a title, and not the agent's own."""
Model = Callable[[list[Json]], Answer | None]
"""From the request's messages, each a role and its text. None is no answer for as long as the server runs."""


class ModelServer(ThreadingHTTPServer):
    def __init__(self, model: Model) -> None:
        super().__init__(("127.0.0.1", 0), ModelHandler)
        self.model, self.closing = model, threading.Event()
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own would ask the resolver for a name.

    def answer(self, body: Json) -> Answer | None:
        return self.model(messages_of(body)) if body.get("tools") else _ABSTAINS

    def close(self) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()


class ModelHandler(BaseHTTPRequestHandler):
    server: ModelServer

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def handle(self) -> None:
        with suppress(OSError):  # An interrupted host hangs up.
            super().handle()

    def do_GET(self) -> None:
        if self.path == "/v1/models":
            self._send(200, {"object": "list", "data": [{"id": MODEL, "object": "model"}]})
        else:
            self._refuse(404)

    def do_POST(self) -> None:
        api = APIS.get(self.path.partition("?")[0].removeprefix("/v1"))
        try:
            body = as_object(json.loads(self.rfile.read(min(int(self.headers["Content-Length"]), _BODY_BYTES_MAX))))
        except (ValueError, TypeError):
            return self._refuse(400)
        if api is None:
            return self._refuse(404)
        answer = self.server.answer(body)
        if answer is None:
            self.server.closing.wait()
        elif answer.status != 200:
            self._refuse(answer.status)
        elif body.get("stream"):
            self._send(200, api.streamed(answer), "text/event-stream", answer.breaks)
        else:
            self._send(200, api.whole(answer), breaks=answer.breaks)
        return None

    def _refuse(self, status: int) -> None:
        kind = "api_error" if status >= 500 else "invalid_request_error"
        self._send(status, {"type": "error", "error": {"type": kind, "message": "scripted failure"}})

    def _send(self, status: int, content: Json | str, media: str = "application/json", breaks: bool = False) -> None:
        body = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("Content-Type", media)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Retry-After-Ms", "1")  # The providers' own clients then retry without a back-off.
        self.end_headers()
        events = body.split(b"\n\n")[:-1]
        self.wfile.write(b"".join(event + b"\n\n" for event in events[: len(events) // 2]) if breaks else body)
