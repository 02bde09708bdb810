"""A scripted model on loopback. It speaks OpenAI's chat completions and Anthropic's messages."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from socketserver import TCPServer
from typing import Any, NamedTuple

from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_ref.spec import Json

MODEL = "scripted-model"
_BODY_BYTES_MAX = 64 * 2**20
_call_numbers = count(1)


class Answer(NamedTuple):
    text: str = ""
    tool: tuple[str, Json] | None = None
    status: int = 200


_ABSTAINS = Answer('{"instruction": null}')
"""For a request that offers no tools: a reflection or a title, and not the agent's own."""
Model = Callable[[list[Json]], Answer | None]
"""From the request's messages, each a role and its text. None is no answer for as long as the server runs."""


class ModelServer(ThreadingHTTPServer):
    def __init__(self, model: Model) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model, self.closing = model, threading.Event()
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own would ask the resolver for a name.

    def close(self) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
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
        route = self.path.partition("?")[0]
        try:
            body = as_object(json.loads(self.rfile.read(min(int(self.headers["Content-Length"]), _BODY_BYTES_MAX))))
        except (ValueError, TypeError):
            return self._refuse(400)
        if route not in ("/v1/chat/completions", "/v1/messages"):
            return self._refuse(404)
        answer = self.server.model(messages_of(body)) if body.get("tools") else _ABSTAINS
        if answer is None:
            self.server.closing.wait()
        elif answer.status != 200:
            self._refuse(answer.status)
        elif route == "/v1/messages":
            self._stream("".join(f"event: {row['type']}\ndata: {json.dumps(row)}\n\n" for row in _message(answer)))
        elif body.get("stream"):
            self._stream(f"data: {json.dumps(_completion(answer, 'delta'))}\n\ndata: [DONE]\n\n")
        else:
            self._send(200, _completion(answer, "message"))
        return None

    def _refuse(self, status: int) -> None:
        kind = "api_error" if status >= 500 else "invalid_request_error"
        self._send(status, {"type": "error", "error": {"type": kind, "message": "scripted failure"}})

    def _stream(self, events: str) -> None:
        self._send(200, events, "text/event-stream")

    def _send(self, status: int, content: Json | str, media: str = "application/json") -> None:
        body = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("Content-Type", media)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def messages_of(body: Json) -> list[Json]:
    listed = [{"role": "system", "content": body.get("system")}, *map(as_object, as_list(body.get("messages")))]
    return [{"role": message.get("role"), "content": _text(message.get("content"))} for message in listed]


def _text(content: Any) -> str:
    if isinstance(content, str):
        return content
    return "\n\n".join(str(part["text"]) for part in map(as_object, as_list(content)) if "text" in part)


def _completion(answer: Answer, key: str) -> Json:
    message: Json = {"role": "assistant", "content": answer.text}
    if answer.tool:
        function = {"name": answer.tool[0], "arguments": json.dumps(answer.tool[1])}
        call = {"index": 0, "id": f"call_{next(_call_numbers)}", "type": "function", "function": function}
        message["tool_calls"] = [call]
    return {
        "id": "scripted",
        "object": "chat.completion.chunk" if key == "delta" else "chat.completion",
        "created": 0,
        "model": MODEL,
        "choices": [{"index": 0, key: message, "finish_reason": "tool_calls" if answer.tool else "stop"}],
        "usage": {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15},
    }


def _message(answer: Answer) -> list[Json]:
    blocks: list[tuple[Json, Json]] = [({"type": "text", "text": ""}, {"type": "text_delta", "text": answer.text})]
    if answer.tool:
        call = {"type": "tool_use", "id": f"call_{next(_call_numbers)}", "name": answer.tool[0], "input": {}}
        blocks.append((call, {"type": "input_json_delta", "partial_json": json.dumps(answer.tool[1])}))
    usage = {"input_tokens": 10, "output_tokens": 5}
    opening = {"id": "scripted", "type": "message", "role": "assistant", "model": MODEL, "content": [], "usage": usage}
    events: list[Json] = [{"type": "message_start", "message": opening}]
    for index, (block, delta) in enumerate(blocks):
        events += [
            {"type": "content_block_start", "index": index, "content_block": block},
            {"type": "content_block_delta", "index": index, "delta": delta},
            {"type": "content_block_stop", "index": index},
        ]
    ending = {"stop_reason": "tool_use" if answer.tool else "end_turn"}
    return [*events, {"type": "message_delta", "delta": ending, "usage": usage}, {"type": "message_stop"}]
