"""The registered methods, as the spec lists them."""

from mse_ref.core.errors import MseError
from mse_ref.spec import Json, Spec


def methods(spec: Spec) -> dict[str, Json]:
    listed: dict[str, Json] = spec.data("methods")["methods"]
    return listed


def method(spec: Spec, method_id: object) -> Json:
    if not isinstance(method_id, str) or method_id not in methods(spec):
        raise MseError("unknown_method", f"the registered methods are {', '.join(methods(spec))}")
    return methods(spec)[method_id]


def check_id(spec: Spec, method_id: str | None) -> str | None:
    """The only check that can credit a registered method. None for any other lesson."""
    return None if method_id is None else methods(spec).get(method_id, {}).get("checkId")
