"""Storing a lesson that the caller spells out."""

from mse_ref.base.js_json import trim
from mse_ref.core import hashes, registered
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError
from mse_ref.core.fields import Request
from mse_ref.core.language.keys import analyse
from mse_ref.core.language.safety import objection
from mse_ref.core.language.secrets import has_secret
from mse_ref.core.learning import Proposal, learn
from mse_ref.core.stating import apply_options
from mse_ref.spec import Json


def serve_record(core: Core, request: Request) -> Json:
    request.drop_blank("methodId")
    # The order of these checks decides which code a request with several faults gets.
    kind, source = request.read("kind"), request.read("source")
    if (source, kind) == ("host_proposal", "correction"):
        raise MseError("untrusted_source")
    instruction, applicability, exclusions = _texts(core, request, kind)
    environment = request.environment()
    hypothesis = hashes.of_json([request.get("methodId", request.read("hypothesisId", instruction)), environment])
    source_turn = request.read("sourceTurn")
    require_specific(instruction, kind)
    topic_key, value = request.read("topicKey"), request.read("value")
    if topic_key and has_secret(f"{topic_key} {value}"):
        raise MseError("invalid_topic_value", "the value looks like a secret")
    superseded_version, new_generation = request.read("expectedSupersededVersion"), request.read("newGeneration")
    condition = request.read("expectedVersion"), request.read("expectedGeneration")
    scope, supersedes = core.config.scope(request), request.get("supersedes")
    content = [scope, instruction, kind, source, supersedes, hypothesis, applicability, exclusions, topic_key, value]
    proposal = Proposal(
        event_id=hashes.of_text(request.read("eventId")),
        fingerprint=hashes.of_json([*content, *condition]),
        scope=scope,
        environment=environment,
        kind=kind,
        instruction=instruction,
        hypothesis=hypothesis,
        method_id=request.get("methodId"),
        applicability=applicability,
        exclusions=exclusions,
        source_turn=source_turn,
        topic_key=topic_key,
        value=value,
        replacement_cue=topic_key is not None and _has_cue(request, instruction),
        supersedes="" if supersedes is None and "supersedes" in request else supersedes,  # Null names no lesson.
        superseded_version=superseded_version,
        new_generation=new_generation,
        condition=condition if "expectedVersion" in request else None,
        from_user=source == "direct_user",
    )
    with core.write() as state:
        learned = learn(state, proposal)
        apply_options(state, learned, request)
        return learned


def lesson_text(text: object) -> str:
    if not isinstance(text, str):
        raise MseError("unsafe_or_oversized_lesson", "it must be text")
    # Spaces must not be what makes a text long enough: once trimmed, the JavaScript core could not read it.
    if reason := objection(text) or objection(trimmed := trim(text)):
        raise MseError("unsafe_or_oversized_lesson", reason)
    return trimmed


def require_specific(instruction: str, kind: str) -> None:
    if not analyse(instruction).is_specific(kind):
        raise MseError("insufficient_specificity")


def _texts(core: Core, request: Request, kind: str) -> tuple[str, str, str]:
    """The instruction and its two conditions."""
    if "methodId" not in request:
        instruction = lesson_text(request.get("instruction"))
        return instruction, _condition_text(request, "applicability"), _condition_text(request, "exclusions")
    if kind == "correction":
        raise MseError("unknown_method", "a correction cannot have a methodId")
    method = registered.method(core.spec, request["methodId"])
    if "instruction" in request and request["instruction"] != method["instruction"]:
        raise MseError("method_instruction_mismatch")
    if any(request.get(key, method[key]) != method[key] for key in ("applicability", "exclusions")):
        raise MseError("method_conditions_mismatch")
    return method["instruction"], method["applicability"], method["exclusions"]


def _condition_text(request: Request, key: str) -> str:
    return "" if request.get(key) in (None, "") else lesson_text(request[key])


def _has_cue(request: Request, instruction: str) -> bool:
    if request.get("replacementCue") is not None:
        return request["replacementCue"] is True
    from mse_ref.core.language.capture import has_replacement_cue

    return has_replacement_cue(instruction)
