"""One request and its reply, with what the model made of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from mse_conform.runner.checks import Observation, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.core.model.naming import digest, digest_json, scope_of
from mse_ref.spec import Json, load

SPEC = load("mse")
LIMITS, REQUIREMENTS = SPEC.limits, SPEC.requirements
SURELY_RECENT_MS = 60_000
"""No document gives a receipt or a ticket a lifetime, but none can be shorter than the protocol's own deadlines."""


def is_usual(requirement: str | None) -> bool:
    """Whether it only describes a habit of the public core, which no document asks of another."""
    return requirement is not None and REQUIREMENTS[requirement].level != "MUST"


class Obstacle(NamedTuple):
    requirement: str
    """What a core breaks by serving the request."""
    codes: tuple[str, ...]
    why: str
    survivable: bool
    """The model can follow a subject that serves the request all the same."""


@dataclass(eq=False)
class Call:
    exchange: Exchange
    op: str
    config: Json
    input: Json
    reply: Json
    """Empty when the subject gave no JSON object."""
    obstacles: list[Obstacle] = field(default_factory=list)
    excuses: set[str] = field(default_factory=set)
    """Codes that are right or wrong by something that the model cannot know, such as a word list."""
    doubt: str = ""
    """Why a core might refuse this valid request without breaking a document."""
    unreadable: str = ""
    """What the reply lacks for the model to follow it."""
    foreign: bool = False
    """Made by someone other than the store's owner."""
    schema: int = 2
    """Of the store, before the call."""
    size: int = 0
    """In bytes, where the request was sent as text."""
    derived: Json = field(default_factory=dict)
    """What the model worked out for the checks, such as a `recall` or an `evaluation`."""

    @property
    def now(self) -> int:
        return self.exchange.at

    @property
    def facts(self) -> Json:
        return self.exchange.facts

    @cached_property
    def scope(self) -> str:
        return scope_of(self.config, self.input)

    @cached_property
    def environment(self) -> str:
        return digest(self.input.get("environmentId") or "default")

    @cached_property
    def turn(self) -> str:
        return digest_json([self.input["sessionId"], str(self.input["turnId"])])

    @property
    def evidence(self) -> Json:
        return self.input.get("evidence") or {}

    @property
    def learned(self) -> Json:
        """What a `prepare` tells of a rule in its prompt."""
        return self.reply.get("learned") or {}

    @property
    def learns(self) -> bool:
        return self.reply.get("reason") == "correction_learned"

    @property
    def offers(self) -> bool:
        return bool(self.reply["context"] or self.reply["lessons"])

    @property
    def is_duplicate(self) -> bool:
        return self.reply.get("duplicate") is True

    @property
    def answered(self) -> bool:
        return self.reply.get("ok") is True or (self.reply.get("ok") is False and self.code is not None)

    @property
    def code(self) -> str | None:
        """The error or the skip."""
        code = self.reply.get("code" if self.reply.get("ok") is False else "skipped")
        return code if isinstance(code, str) else None

    @property
    def served(self) -> bool:
        return self.reply.get("ok") is True and self.code is None

    @property
    def blocked(self) -> bool:
        return not all(obstacle.survivable for obstacle in self.obstacles)

    @property
    def proceeds(self) -> bool:
        """Whether the model is to make the move too."""
        return self.served and not self.blocked and not self.unreadable

    @property
    def lost(self) -> bool:
        return not self.answered or bool(self.unreadable) or (self.served and self.blocked)

    def bar(self, requirement: str, codes: str | tuple[str, ...], why: str, *, survivable: bool = False) -> None:
        self.obstacles.append(Obstacle(requirement, (codes,) if isinstance(codes, str) else codes, why, survivable))

    def excuse_any_code(self) -> None:
        self.excuses.add(self.code or "")

    def expect(self, held: object, otherwise: str, **advice: str) -> Observation:
        return expect(held, at=self.exchange, otherwise=otherwise, **advice)

    def expect_none(self, faults: Mapping[str, object]) -> Observation:
        """`faults` says of each whether it is present."""
        return self.expect(not any(faults.values()), "; ".join(filter(faults.get, faults)))

    def setting(self, key: str, default: str) -> Any:
        return self.config.get(key, LIMITS[default])
