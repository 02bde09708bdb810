"""The parts of the specs that the adapter suite reads."""

import re

from mse_ref.spec import Json, load

SPEC = load("mse")
LIMITS = SPEC.limits
_ADAPTER = SPEC.data("adapter")
BOUNDS: Json = _ADAPTER["bounds"]
ALLOWANCES: Json = _ADAPTER["allowances"]
REVIEW_OPENINGS: tuple[str, ...] = tuple(_ADAPTER["review_openings"])
READS = frozenset(SPEC.operations(changes="nothing"))
ADMINISTRATION = frozenset(_ADAPTER["administration"])
OPERATIONS = frozenset(name.removesuffix(".request") for name in SPEC.schemas.names() if name.endswith(".request"))
ERRORS = SPEC.codes["error"]
HEADER: str = SPEC.data("texts")["context"]["header"]
ROOM_FOR_A_PROMPT: int = LIMITS["request_bytes_max"] - ALLOWANCES["envelope_bytes"]
SPOILT = ("the kit spoilt this offer as no core would", "a malformed offer is trusted")
"""What a finding says of it, and its cause."""
HOST_LIKE = re.compile(_ADAPTER["host_like"], re.IGNORECASE)
NAMES_THE_PRODUCT = re.compile(rf"(?<![a-z])mse(?![a-z])|review|cron|subagent|{re.escape(HEADER)}", re.IGNORECASE)
TURN, SETTLEMENT, RECEIPT = (SPEC.machine(name) for name in ("turn", "settlement", "receipt"))

STEP_NEEDS: dict[str, tuple[str, ...]] = {
    "step": ("steps",),
    "check": ("checks",),
    "artifact": ("artifacts",),
    "compact": ("rotation",),
    "model": ("reflection",),
    "pause": ("pause",),
    "resume": ("pause",),
    "legacy": ("legacy",),
    "dispose": ("dispose",),
    "race": ("lock", "clock"),
    "inside": ("overlaps", "clock"),
    "view": ("commands",),
    "details": ("details",),
    "trial": ("trials",),
}
"""The capabilities without which a step does nothing."""
