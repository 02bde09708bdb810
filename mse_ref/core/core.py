"""The edge of the engine: it gives each operation a config, a store, a time and fresh ids."""

from __future__ import annotations

import os
from _thread import RLock
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from mse_ref.base.clock import Clock
from mse_ref.base.ids import IdSource
from mse_ref.base.machine import ForbiddenTransition
from mse_ref.core import receipts
from mse_ref.core.config import Config
from mse_ref.core.errors import MseError, declared
from mse_ref.core.fields import Request
from mse_ref.core.options import PROTOCOL, Options
from mse_ref.core.state import State, last
from mse_ref.core.store import CACHE_PREFIX, Store, validation
from mse_ref.spec import InputError, Json, Spec, load
from mse_ref.spec.views import snake_case


class Core:
    store: Store

    def __init__(
        self,
        config: Json,
        *,
        in_memory: bool,
        clock: Clock,
        ids: IdSource,
        options: Options = PROTOCOL,
        guest_of: str | None = None,
    ) -> None:
        """`guest_of` is the hash of an owner whose names are not known."""
        with only_declared_errors():
            if not isinstance(config, dict):
                raise MseError("invalid_input", "config must be an object")
            self.spec = load("mse")
            self.limits = self.spec.limits
            self.config = Config(config, self.spec, options)
            if guest_of:
                self.config.owner, self.config.shared_scope = guest_of, None
            if in_memory:
                from mse_ref.core.store.memory import MemoryStore

                self.store = MemoryStore(self.config.owner, self.spec)
            else:
                from mse_ref.core.store.files import FileStore

                self.store = FileStore(config.get("stateRoot"), self.config.owner, self.spec)
        self.clock, self.ids, self.options = clock, ids, options
        self._one_at_a_time = RLock()
        if not in_memory and (cached_at := getattr(options.matcher, "cached_at", None)):
            self.options = options._replace(matcher=cached_at(os.path.join(config["stateRoot"], CACHE_PREFIX)))

    def call(self, op: str, request: Json | None) -> Json:
        """Every operation of the protocol passes through here, and nothing else does."""
        with only_declared_errors():
            serve = _operation(self.spec, op if isinstance(op, str) else "")
            if not isinstance(request, dict | None):
                raise MseError("invalid_input", "input must be an object")
            return {"ok": True, **_copied(serve(self, Request(self.spec, op, request or {})))}

    def read(self, *, any_schema: bool = False) -> State:
        with self._one_at_a_time:
            state = State(self.store.load(), self.clock(), self.config, self.spec, self.ids)
        if state.schema == 1 and not any_schema:
            raise MseError("migration_required")
        return state

    @contextmanager
    def write(self, *, migrating: bool = False) -> Iterator[State]:
        """One transaction. An exception leaves the store as it was."""
        with self._one_at_a_time, self.store.locked():
            state = self.read(any_schema=migrating)
            if not migrating:
                _drop_what_has_expired(state)
            yield state
            if self.options.keep_names and self.config.shared_scope:
                state.extras["ownerNames"] = self.config.names
            document = state.next_document()
            validation.check_changes(document, state.written, self.spec)
            self.store.save(document, state.written)


@contextmanager
def only_declared_errors() -> Iterator[None]:
    """Whatever goes wrong inside comes out as an MseError whose code the spec lists."""
    try:
        yield
    except MseError as error:
        if error.code != "spec_mismatch":
            with only_declared_errors():
                declared(load("mse"), "error", error.code)
        raise
    except (InputError, ForbiddenTransition) as error:
        raise MseError("spec_mismatch", str(error)) from error
    except Exception as error:
        raise MseError("internal_error", repr(error)) from error


@cache
def _operation(spec: Spec, op: str) -> Callable[[Core, Request], Json]:
    """Its module is imported on first use, so that a one-shot process loads only its own."""
    if not (module := spec.operation(op).get("module")):
        served = (name for name in spec.operations() if "module" in spec.operation(name))
        raise MseError("invalid_request", f"op must be one of {', '.join(served)}")
    home = __import__(f"mse_ref.core.operations.{module}", fromlist=["*"])
    serve: Callable[[Core, Request], Json] = getattr(home, f"serve_{snake_case(op)}")
    return serve


def _drop_what_has_expired(state: State) -> None:
    for receipt in [receipt for receipt in state.receipts if state.is_over(receipt)]:
        receipts.close(state, receipt, "expire")
    state.jobs = [
        job for job in state.jobs if not state.is_over(job) or not state.closes("evaluation_ticket", "open", "expire")
    ]
    state.spends = state.spends_today()
    since = state.now - state.limits["event_ttl_ms"]
    # One place is kept free for the event that this operation may add.
    state.events = last([event for event in state.events if event["at"] > since], state.limits["events_max"] - 1)


def _copied(value: Any) -> Any:
    """A reply must not share a list with the store, or its reader could change the store."""
    if type(value) is dict:
        return {key: _copied(item) for key, item in value.items()}
    return [_copied(item) for item in value] if type(value) is list else value
