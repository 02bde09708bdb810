"""Storing a lesson that the caller spells out."""

from mse_ref.base.js_json import trim
from mse_ref.core import fields, hashes, registered
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError
from mse_ref.core.language.keys import analyse
from mse_ref.core.language.safety import objection
from mse_ref.core.language.secrets import has_secret
from mse_ref.core.learning import Proposal, learn
from mse_ref.core.stating import apply_options
from mse_ref.spec import Json


def record(core: Core, request: Json) -> Json:
    request = fields.without_blanks(request, "methodId")
    # The order of these checks decides which code a request with several faults gets.
    kind, source = fields.choice(request, "kind", "correction", "method"), request.get("source")
    if source != "direct_user" and (source, kind) != ("host_proposal", "method"):
        raise MseError("untrusted_source")
    instruction, applicability, exclusions = _texts(core, request, kind)
    environment = fields.environment(request, core.limits)
    idea = fields.identity(request, "hypothesisId", core.limits) if "hypothesisId" in request else instruction
    hypothesis = hashes.of_json([request.get("methodId", idea), environment])
    if "sourceTurn" in request and not fields.is_hash(request["sourceTurn"]):
        raise MseError("invalid_input", "sourceTurn must be 64 lower-case hex digits")
    require_specific(instruction, kind)
    topic_key, value = _slot(core, request)
    if not fields.is_integer(request.get("expectedSupersededVersion", 1), 1):
        raise MseError("invalid_replacement", "expectedSupersededVersion must be a positive integer")
    if not isinstance(request.get("newGeneration", False), bool):
        raise MseError("invalid_new_generation")
    condition = _condition(request)
    scope, supersedes = core.config.scope(request), request.get("supersedes")
    content = [scope, instruction, kind, source, supersedes, hypothesis, applicability, exclusions, topic_key, value]
    proposal = Proposal(
        event_id=hashes.of_text(fields.identity(request, "eventId", core.limits)),
        fingerprint=hashes.of_json([*content, *(condition or (None, None))]),
        scope=scope,
        environment=environment,
        kind=kind,
        instruction=instruction,
        hypothesis=hypothesis,
        method_id=request.get("methodId"),
        applicability=applicability,
        exclusions=exclusions,
        source_turn=request.get("sourceTurn"),
        topic_key=topic_key,
        value=value,
        replacement_cue=topic_key is not None and _has_cue(request, instruction),
        supersedes="" if supersedes is None and "supersedes" in request else supersedes,  # Null names no lesson.
        superseded_version=request.get("expectedSupersededVersion"),
        new_generation=request.get("newGeneration"),
        condition=condition,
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


def _texts(core: Core, request: Json, kind: str) -> tuple[str, str, str]:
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


def _condition_text(request: Json, key: str) -> str:
    return "" if request.get(key) in (None, "") else lesson_text(request[key])


def _slot(core: Core, request: Json) -> tuple[str | None, str | None]:
    if "topicKey" in request and not fields.is_topic_key(request["topicKey"], core.limits):
        raise MseError("invalid_topic_key")
    if ("topicKey" in request or "value" in request) and not fields.is_topic_value(request.get("value"), core.limits):
        raise MseError("invalid_topic_value")
    if has_secret(f"{request.get('topicKey')} {request.get('value')}" if "topicKey" in request else ""):
        raise MseError("invalid_topic_value", "the value looks like a secret")
    return request.get("topicKey"), request.get("value")


def _condition(request: Json) -> tuple[int, int] | None:
    if "expectedVersion" not in request and "expectedGeneration" not in request:
        return None
    version, generation = request.get("expectedVersion"), request.get("expectedGeneration")
    if not fields.is_integer(version, 1) or not fields.is_integer(generation, 0):
        raise MseError("invalid_generation_condition")
    return int(version), int(generation)


def _has_cue(request: Json, instruction: str) -> bool:
    if request.get("replacementCue") is not None:
        return request["replacementCue"] is True
    from mse_ref.core.language.capture import has_replacement_cue

    return has_replacement_cue(instruction)
