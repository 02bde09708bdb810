"""What a session has been offered. The ledger never expires and is never refunded."""

from mse_ref.base.js_json import dump
from mse_ref.core import hashes
from mse_ref.core.errors import MseError
from mse_ref.core.state import State, find
from mse_ref.core.store import Store
from mse_ref.spec import Json


def load(store: Store, state: State, session_id: str) -> Json:
    session = hashes.of_text(session_id)
    # Old stores kept their ledgers inside the main file.
    known = store.load_ledger(session) or find(state.sessions, "id", session) or {"bytes": 0, "offered": []}
    return {"id": session, "owner": state.config.owner, **known}


def debit(store: Store, state: State, ledger: Json, size: int, offered: list[str]) -> None:
    """This is written at once, so a turn whose receipt then fails to be stored has still paid."""
    ledger = {**ledger, "bytes": ledger["bytes"] + size, "offered": [*ledger["offered"], *offered]}
    too_many = len(ledger["offered"]) > state.limits["session_offers_max"]
    if too_many or len(dump(ledger)) > state.limits["session_file_bytes_max"]:
        raise MseError("session_capacity", "the session's ledger is full; a new session starts with an empty one")
    store.save_ledger(ledger)
    state.sessions = [entry for entry in state.sessions if entry["id"] != ledger["id"]]
