"""Carrying a method to another store, without its project, counters or trust."""

from mse_ref.core import hashes
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError
from mse_ref.core.fields import Request
from mse_ref.core.operations.record import serve_record
from mse_ref.core.state import TEXTS, is_withheld
from mse_ref.spec import Json

_SCHEMA = "mse-method-v1"


def serve_export_lesson(core: Core, request: Request) -> Json:
    lesson = core.read().look_up(request)
    if lesson["kind"] != "method":
        raise MseError("only_methods_portable")
    if is_withheld(lesson):
        raise MseError("unsafe_or_oversized_lesson", "the method is withheld")
    return {"packet": _packet(lesson)}


def serve_import_lesson(core: Core, request: Request) -> Json:
    packet = request.read("packet", code="invalid_packet")
    if packet != _packet(packet):
        raise MseError("invalid_packet", "the checksum is wrong")
    method = {key: packet[key] for key in ("methodId", *TEXTS) if packet[key] is not None}
    place: Json = {key: request[key] for key in ("eventId", "projectKey", "environmentId") if key in request}
    return serve_record(
        core, Request(core.spec, "record", {"kind": "method", "source": "host_proposal", **method, **place})
    )


def _packet(method: Json) -> Json:
    content = {"schema": _SCHEMA, "methodId": method.get("methodId"), **{key: method.get(key, "") for key in TEXTS}}
    return {**content, "checksum": hashes.of_json(content)}
