"""Finding a person's state folder, and opening it whoever owns it."""

import os
from contextlib import suppress

from mse_ref.base.clock import Clock
from mse_ref.base.ids import random_id
from mse_ref.base.js_json import parse
from mse_ref.core import fields, hashes
from mse_ref.core.core import Core
from mse_ref.core.options import Options
from mse_ref.core.store.reading import read_regular_file
from mse_ref.memory.memory import Memory
from mse_ref.spec import Json, load

_USUAL_OWNERS = [[adapter, "default"] for adapter in ("prototype", "hermes", "dsh")]


def default_folder() -> str:
    home = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    return os.environ.get("MSE_STATE_DIR") or os.path.join(home, "mse-ref")


def open_folder(folder: str, names: list[str] | None, clock: Clock, options: Options) -> Memory:
    """`names` are the owner's adapter and instance ids. A store holds only their hash, unless `Memory` wrote it."""
    stored = {} if names else _peek(folder)
    owner = stored.get("owner") if fields.is_hash(stored.get("owner")) else None
    guesses = (guess for guess in [stored.get("ownerNames"), *_USUAL_OWNERS] if hashes.of_json(guess) == owner)
    names = names or next(guesses, None)
    adapter, instance = names or _USUAL_OWNERS[0]
    config = {"adapterId": adapter, "instanceId": instance, "stateRoot": folder}
    guest_of = None if names else owner
    return Memory._on(Core(config, in_memory=False, clock=clock, ids=random_id, options=options, guest_of=guest_of))


def _peek(folder: str) -> Json:
    with suppress(OSError, ValueError, TypeError, RecursionError):  # Opening the store will say what is wrong.
        file = os.path.join(folder, "lessons-v1.json")
        return dict(parse(read_regular_file(file, load("mse").limits["store_bytes_max"]) or b"{}"))
    return {}
