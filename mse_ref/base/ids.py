"""Sources of version 4 UUIDs."""

import itertools
import os
from collections.abc import Callable

from mse_ref.base.js_json import sha256_hex

IdSource = Callable[[], str]


def random_id() -> str:
    return _uuid4(os.urandom(16).hex())


def seeded_ids(seed: object = 0) -> IdSource:
    """The same ids in the same order on every run."""
    counter = itertools.count()
    return lambda: _uuid4(sha256_hex(f"{seed}:{next(counter)}"))


def _uuid4(digits: str) -> str:
    # Importing uuid would add a tenth to a one-shot core's run time.
    variant = "89ab"[int(digits[16], 16) % 4]
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-{variant}{digits[17:20]}-{digits[20:32]}"
