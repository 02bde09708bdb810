"""The calls that bring a lesson: `record` and `importLesson`. And `exportLesson`, which gives one away."""

from mse_conform.suites.mse.core.model import wording
from mse_conform.suites.mse.core.model.call import SPEC, Call
from mse_conform.suites.mse.core.model.governance import look_up
from mse_conform.suites.mse.core.model.learning import Proposal, learn
from mse_conform.suites.mse.core.model.naming import digest, digest_json, fingerprint
from mse_conform.suites.mse.core.model.state import State
from mse_ref.spec import Json

METHODS = SPEC.data("methods")["methods"]
_TEXTS = ("instruction", "applicability", "exclusions")
_SUMMED = ("schema", "methodId", *_TEXTS)
_FINGERPRINTED = ("source", "supersedes", "topicKey", "value", "expectedVersion", "expectedGeneration")


def follow_record(state: State, call: Call) -> None:
    input = call.input
    if input["kind"] == "correction" and input["source"] != "direct_user":
        call.bar("CORE-ORIGIN-02", "untrusted_source", "only the user can state a correction")
    if input["kind"] == "correction" and "supersedes" in input:
        call.doubt = "the protocol speaks only of methods as superseding"
    _store(state, call, input, "CORE-GATE-01")


def follow_import_lesson(state: State, call: Call) -> None:
    packet = call.input.get("packet")
    packet = packet if isinstance(packet, dict) else {}
    whole = next((each for each in state.packets if each[0].items() <= packet.items()), None)
    if whole is None and any(_altered(packet, exported) for exported, _ in state.packets):
        call.bar("CORE-PACKET-02", "invalid_packet", "the packet was changed after its export")
    elif not sound(packet) and (whole is None or whole[0] != packet):
        # A core may ignore further fields, as long as it takes no counts or trust from them.
        why = "the packet's fields or checksum are wrong"
        call.bar("CORE-PACKET-04", "invalid_packet", why, survivable=bool(whole))
    if whole:
        lesson = whole[1]
        packet = dict(zip(_TEXTS, (lesson.instruction, *lesson.conditions), strict=True), methodId=lesson.method_id)
    else:
        call.doubt = "no document says how a checksum is made"
    if not call.blocked:
        texts = {key: packet[key] for key in ("methodId", *_TEXTS) if isinstance(packet.get(key), str)}
        _store(state, call, {**call.input, **texts, "kind": "method", "source": "host_proposal"}, "CORE-PACKET-03")


def _altered(packet: Json, exported: Json) -> bool:
    """Whether the content is another under the same checksum, or the checksum another for the same content."""
    changed = {key for key in exported if packet.get(key) != exported[key]}
    return "checksum" not in changed or changed == {"checksum"}


def follow_export_lesson(state: State, call: Call) -> None:
    if not (lesson := look_up(state, call)):
        return
    if lesson.kind != "method":
        call.bar("CORE-PACKET-04", "only_methods_portable", "the lesson is a correction")
    if lesson.status != "validated":
        call.doubt = "no document says that an unvalidated method can be exported"
    if call.proceeds:
        state.packets.append((call.reply["packet"], lesson))
        call.derived["lesson"] = lesson


def sound(packet: object) -> bool:
    if not isinstance(packet, dict) or not SPEC.schemas.is_valid("packet", packet):
        return False
    return bool(packet["checksum"] == digest_json({key: packet[key] for key in _SUMMED}))


def texts_of(call: Call, fields: Json) -> tuple[str, str, str]:
    """The instruction and conditions to store. What stands against them is put on the call."""
    if "methodId" in fields:
        canonical = METHODS.get(fields["methodId"]) if fields["kind"] == "method" else None
        if canonical is None:
            call.bar("CORE-CHECK-04", "unknown_method", "no such method is registered")
            return "", "", ""
        for key in _TEXTS:
            if fields.get(key, canonical[key]) != canonical[key]:
                code = "method_instruction_mismatch" if key == "instruction" else "method_conditions_mismatch"
                call.bar("CORE-CHECK-04", (code, "unsafe_or_oversized_lesson"), f"{key} is not the registered one")
        return canonical["instruction"], canonical["applicability"], canonical["exclusions"]
    instruction, applicability, exclusions = (fields.get(key, "") for key in _TEXTS)
    if any(wording.unsafe(text) for text in (instruction, *filter(None, (applicability, exclusions)))):
        call.bar("CORE-WIRE-05", "unsafe_or_oversized_lesson", "the text is unsafe, too short or too long")
    elif wording.unspecific(instruction, fields["kind"]):
        call.bar("CORE-WIRE-05", "insufficient_specificity", "the text has too few topics")
    elif not wording.plain(instruction):
        call.excuses |= {"insufficient_specificity", "unsafe_or_oversized_lesson"}
    return instruction.strip(), applicability.strip(), exclusions.strip()


def _store(state: State, call: Call, fields: Json, requirement: str) -> None:
    instruction, applicability, exclusions = texts_of(call, fields)
    if call.blocked:
        return
    scope, environment = call.scope, call.environment
    hypothesis = digest_json([fields.get("methodId") or fields.get("hypothesisId") or instruction, environment])
    content = (scope, fields["kind"], instruction, applicability, exclusions, hypothesis)
    proposal = Proposal(
        event=digest(fields["eventId"]),
        fingerprint=fingerprint(*content, *(fields.get(key) for key in _FINGERPRINTED)),
        scope=scope,
        kind=fields["kind"],
        instruction=instruction,
        environment=environment,
        hypothesis=hypothesis,
        conditions=(applicability, exclusions),
        fields=fields,
    )
    learn(state, call, proposal, requirement)
