"""The two ways in which a run gives no result."""

from mse_ref.harness2.contract import after, spec


class ExperimentError(Exception):
    """`code` comes from the spec. `transient` says whether asking again may help."""

    def __init__(self, kind: str, code: str, detail: str) -> None:
        super().__init__(f"{code}: {detail}")
        self.code, self.detail = code, detail
        self.transient = spec().codes[kind][code].transient

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can leave a worker process."""
        return type(self), (self.code, self.detail)


class Refused(ExperimentError):
    """Nothing was started, and no evidence was changed."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__("refusal", code, detail)


class Stopped(ExperimentError):
    """The run ended as blocked, cancelled or failed. Its job id can never run again."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__("reason", code, detail)
        self.status = after("status", "running", code)


def describe(error: BaseException) -> str:
    return str(error) or type(error).__name__
