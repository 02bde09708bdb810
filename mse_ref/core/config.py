"""Who owns a store, and the budgets that they chose."""

from mse_ref.core import hashes
from mse_ref.core.errors import MseError
from mse_ref.core.fields import Request
from mse_ref.core.options import Options
from mse_ref.spec import Json, Spec


class Config:
    def __init__(self, config: Json, spec: Spec, options: Options) -> None:
        self._spec, self.options = spec, options
        read, limits = Request(spec, "config", config).read, spec.limits
        self.names = [read("adapterId"), read("instanceId", "default")]
        self.owner = hashes.of_json(self.names)
        self.shared_scope: str | None = hashes.of_json(["instance", *self.names])
        """The scope of lessons without a project. It is unknown in a store that was opened as a guest."""
        self.context_bytes = int(read("maxContextBytes", limits["context_bytes_default"]))
        self.lessons_per_turn = int(read("maxLessons", limits["lessons_per_turn_max"]))
        self.evaluation_tokens_per_day = int(
            read("evaluationTokensPerDay", limits["evaluation_tokens_per_day_default"])
        )
        self.evaluation_calls_per_day = int(read("evaluationCallsPerDay", limits["evaluation_calls_per_day_default"]))

    def scope(self, place: Json) -> str:
        """`place` is a request, or an application's wishes, which are as those of `record`."""
        if "projectKey" in place:
            request = place if isinstance(place, Request) else Request(self._spec, "record", place)
            return hashes.of_json(["project", request.read("projectKey")])
        if self.shared_scope is None:
            raise MseError("owner_or_schema_mismatch", "this needs a project, or the adapter id of the store's owner")
        return self.shared_scope
