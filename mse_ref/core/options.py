"""What an application may ask of the core beyond the protocol. docs/memory.md describes each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

Extractor = Callable[[str], str | None]
"""Takes a prompt, and returns the standing rule that it states, if any."""
Matcher = Callable[[str, Sequence[str]], Sequence[float]]
"""Takes a prompt and the texts of rules, and returns a score for each. A rule that scores above 0 is recalled."""


class Options(NamedTuple):
    own_language: bool = False
    shared_rules: bool = False
    always_on: bool = False
    offer_until_seen: bool = False
    renew: bool = False
    take_back: bool = False
    report_changes: bool = False
    keep_turns: bool = False
    keep_names: bool = False
    extractor: Extractor | None = None
    matcher: Matcher | None = None
    port_timeout: float = 10.0


PROTOCOL = Options()
APPLICATION = Options(**{name: True for name, default in PROTOCOL._asdict().items() if default is False})  # type: ignore[arg-type]
