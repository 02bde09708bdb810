"""The parts of the specs that the bridge reads."""

from mse_ref.spec import Json, load

_SPEC = load("mse")
LIMITS = _SPEC.limits
BOUNDS: Json = _SPEC.data("adapter")["bounds"]
POLICY: Json = _SPEC.data("adapter")["reference"]
REVIEW_OPENINGS: tuple[str, ...] = tuple(_SPEC.data("adapter")["review_openings"])
SETTLEMENT = _SPEC.machine("settlement")
TRANSIENT = frozenset(name for name, code in _SPEC.codes["error"].items() if code.transient)
INTERNAL_TASK, STORE_FAILURE = (_SPEC.codes["reason"][name].name for name in ("internal_task", "store_failure"))
INVALID_RESPONSE = _SPEC.codes["error"]["invalid_runtime_response"].name
