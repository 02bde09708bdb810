"""Who is calling, and for which workspace and preset."""

import os
import unicodedata
import weakref
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mse_ref.base.js_json import stringify
from mse_ref.evolution.contract import LIMITS, SPEC, EvolutionError, text
from mse_ref.spec import Json


@dataclass(eq=False)
class Agent:
    """One instance of a model session. The tools' quotas belong to the object, not to the session id."""

    workspace: str
    preset: str
    session_id: str
    execution: Json | None = None
    """What Automations installed: {mode, automationId, occurrenceId}. None in the foreground."""
    context: list[str] = field(default_factory=list)

    def inject(self, block: str) -> None:
        """Put a block before the model. A host overrides this, and raises if it could not."""
        self.context.append(block)


@dataclass(frozen=True)
class Scope:
    workspace: str
    preset: str

    @classmethod
    def of(cls, workspace: object, preset: object, code: str = "invalid-input") -> "Scope":
        limit = LIMITS["scope_key_bytes_max"]
        if not isinstance(workspace, str) or not os.path.isabs(workspace):
            raise EvolutionError(code, "the workspace must be an absolute path")
        try:
            # POSIX keeps two leading slashes, which would make two scopes of one folder.
            path = os.path.normpath(workspace).replace("//", "/")
            scope = cls(unicodedata.normalize("NFC", path), text(preset, "the preset", limit))
            text(scope.workspace, "the workspace", limit)
            text(scope.key, "the scope", limit)
        except EvolutionError as error:
            raise EvolutionError(code, error.detail) from None
        return scope

    @classmethod
    def from_json(cls, scope: Json, code: str = "invalid-input") -> "Scope":
        return cls.of(scope["workspace"], scope["preset"], code)

    @cached_property
    def key(self) -> str:
        return stringify([self.workspace, self.preset])

    def to_json(self) -> Json:
        return {"workspace": self.workspace, "preset": self.preset}


def scope_of(agent: Agent | None) -> Scope:
    return Scope.of(getattr(agent, "workspace", None), getattr(agent, "preset", None), "missing-identity")


def production_context(agent: Agent) -> Json | None:
    return agent.execution if SPEC.schemas.is_valid("common#/$defs/execution", agent.execution) else None


def automation_situation(automation_id: str) -> str:
    return unicodedata.normalize("NFC", f"automation:{automation_id}").strip()


@dataclass(frozen=True, eq=False)
class HostScope:
    """A token that counts only as the very object that was issued. A copy has the fields and no power."""

    workspace: str
    preset: str


_issued: weakref.WeakKeyDictionary[HostScope, Scope] = weakref.WeakKeyDictionary()


def canonical_evolution_host_scope(workspace: str, preset: str) -> HostScope:
    scope = Scope.of(workspace, preset)
    token = HostScope(scope.workspace, scope.preset)
    _issued[token] = scope
    return token


def redeem(token: Any) -> Scope:
    if type(token) is not HostScope or token not in _issued:
        raise EvolutionError("invalid-input", "scope must be the token that canonical_evolution_host_scope returned")
    return _issued[token]
