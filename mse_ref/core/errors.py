"""The one exception of the core, and the check that every code it speaks is in the spec."""

from mse_ref.spec import Spec, load


class MseError(Exception):
    """A refused call. `code` is the protocol's error code, and `detail` says more for a human reader."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code, self.detail = code, detail

    @property
    def transient(self) -> bool:
        """Whether the same call may succeed if it is simply made again."""
        known = load("mse").codes["error"].get(self.code)
        return known is not None and known.transient

    def __str__(self) -> str:
        if self.detail:
            return f"{self.code}: {self.detail}"
        known = load("mse").codes["error"].get(self.code)
        return f"{self.code}: {known.meaning}" if known else self.code


def declared(spec: Spec, kind: str, code: str) -> str:
    """`code`, provided that the spec lists it under `kind`."""
    if code not in spec.data("codes")["codes"].get(kind, ()):
        raise MseError("spec_mismatch", f"codes.yaml has no {kind} code {code}")
    return code
