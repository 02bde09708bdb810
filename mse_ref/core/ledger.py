"""What a session has been offered. The ledger never expires and is never refunded."""

from mse_ref.base.js_json import dump
from mse_ref.core.errors import MseError
from mse_ref.core.state import State, find
from mse_ref.core.store import Store
from mse_ref.spec import Json


def load(store: Store, state: State, session: str) -> Json:
    """`session` is the hash of its id."""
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


def mark_seen(store: Store, state: State, session: str, offers: list[str]) -> None:
    """With `offer_until_seen`, an offer is paid for at once but listed only when a model has seen it."""
    ledger = load(store, state, session)
    room = state.limits["session_offers_max"] - len(ledger["offered"])
    debit(store, state, ledger, 0, [offer for offer in offers if offer not in ledger["offered"]][:room])


def offer_key(lesson: Json) -> str:
    """How a ledger names one version of a lesson."""
    return f"{lesson['id']}:{lesson['version']}"
