"""Faults in what people are shown."""

from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.settlement import Settlement, SettlementQueue
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("MSE-VIEW-05")
class AnUnknownSessionGetsInstanceScope(Bridge):
    """Answers for a session that the host does not list."""

    def details(self, method: str, params: Json, directory: list[Json]) -> Json:
        return super().details(method, params, [*directory, {"id": params.get("sessionId")}])


class _MarksTheNewestRow(SettlementQueue):
    def _write(self, entry: Settlement) -> None:
        assert isinstance(self._owner, Bridge)
        entry.row = self._owner._journal._sessions.get(entry.session_id, [entry.row])[-1]
        super()._write(entry)


@blind.fails("MSE-STATUS-03")
class MarksTheNewestRow(Bridge):
    """Shows a retry's result in the session's newest row."""

    _queue_class = _MarksTheNewestRow


class _ShowsWhatExpired(SettlementQueue):
    def _move(self, entry: Settlement, event: str) -> None:
        super()._move(entry, event)
        if entry.state == "expired":
            entry.row["outcome"] = entry.payload["outcome"]


@blind.fails("MSE-STATUS-03")
class ShowsAnExpiredOutcome(Bridge):
    """Shows the outcome of a settlement that expired unwritten."""

    _queue_class = _ShowsWhatExpired


@blind.fails("MSE-VIEW-05")
class RemembersVanishedSessions(Bridge):
    """Answers for any session that the host has ever listed."""

    _listed: tuple[Json, ...] = ()

    def details(self, method: str, params: Json, directory: list[Json]) -> Json:
        self._listed = (*directory, *self._listed)
        return super().details(method, params, directory if method == "sessions" else list(self._listed))
