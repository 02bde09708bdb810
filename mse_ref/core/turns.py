"""The turns between their `prepare` and their `complete`, noted so that another process can finish them."""

from mse_ref.core import hashes
from mse_ref.core.state import State, find, last
from mse_ref.core.validator import is_number
from mse_ref.spec import Json


def note(state: State, turn: str, request: Json) -> None:
    strike(state, turn)
    names: Json = {key: request[key] for key in ("turnId", "projectKey") if key in request}
    row = {"turn": turn, "session": hashes.of_text(request["sessionId"]), **names}
    state.add(state.extras["openTurns"], {**row, "expiresAt": state.now + state.limits["receipt_ttl_ms"]})


def strike(state: State, turn: str) -> None:
    others = [row for row in _open(state) if row["turn"] != turn]
    state.extras["openTurns"] = last(others, state.limits["receipts_max"] - 1)


def of_session(state: State, session_id: str) -> list[Json]:
    """Oldest first, each with its `receipt` or None."""
    session = hashes.of_text(session_id)
    rows = [row for row in _open(state) if row["session"] == session]
    return [{**row, "receipt": find(state.receipts, "turn", row["turn"])} for row in rows]


def _open(state: State) -> list[Json]:
    # The JavaScript core carries this list along unchecked, and a bad note is not worth refusing a store for.
    rows = state.extras.get("openTurns")
    return [row for row in rows if _is_note(row) and not state.is_over(row)] if isinstance(rows, list) else []


def _is_note(row: object) -> bool:
    return isinstance(row, dict) and row.keys() >= {"turn", "session", "turnId"} and is_number(row.get("expiresAt"))
