"""Who owns a store, and the budgets that they chose."""

from mse_ref.core import fields, hashes
from mse_ref.core.errors import MseError
from mse_ref.core.fields import Limits
from mse_ref.core.options import PROTOCOL, Options
from mse_ref.spec import Json


class Config:
    def __init__(self, config: Json, limits: Limits, options: Options = PROTOCOL) -> None:
        self.options = options
        self.names = names = [
            _owner_name(config, "adapterId", None, limits),
            _owner_name(config, "instanceId", "default", limits),
        ]
        self.owner = hashes.of_json(names)
        self.shared_scope: str | None = hashes.of_json(["instance", *names])
        """The scope of lessons without a project. It is unknown in a store that was opened as a guest."""
        self._limits = limits
        self.context_bytes = self._budget(config, "maxContextBytes", "context_bytes", limits["context_bytes_min"])
        most_lessons = limits["lessons_per_turn_max"]
        self.lessons_per_turn = fields.integer(config, "maxLessons", most_lessons, 1, most_lessons)
        self.evaluation_tokens_per_day = self._budget(config, "evaluationTokensPerDay", "evaluation_tokens_per_day")
        self.evaluation_calls_per_day = self._budget(config, "evaluationCallsPerDay", "evaluation_calls_per_day")

    def scope(self, request: Json) -> str:
        if "projectKey" in request:
            return hashes.of_json(["project", fields.identity(request, "projectKey", self._limits)])
        if self.shared_scope is None:
            raise MseError("owner_or_schema_mismatch", "this needs a project, or the adapter id of the store's owner")
        return self.shared_scope

    def _budget(self, config: Json, key: str, limit: str, least: int = 0) -> int:
        return fields.integer(config, key, self._limits[f"{limit}_default"], least, self._limits[f"{limit}_max"])


def _owner_name(config: Json, key: str, default: str | None, limits: Limits) -> str:
    most = limits["owner_name_units_max"]
    if not fields.is_name(name := config.get(key, default), fields.LOWER_CASE + fields.DIGITS, "_-", most):
        raise MseError("invalid_input", f"{key} must be 1 to {most} of a-z, 0-9, _ and -, and not start with _ or -")
    return name
