"""A stored lesson, as an application sees it."""

from typing import NamedTuple

from mse_ref.spec import Json


class Rule(NamedTuple):
    id: str
    text: str
    kind: str
    """`correction`, or `method` for one that was proposed through an `Engine`."""
    state: str
    """`active`, or why it is not offered: `withheld`, `suspended`, `expired` or `candidate`."""
    project_key: str | None
    """None if it holds in every project, or if it was stored without its project's name."""
    scope: str | None
    """The hash of its project. None if it holds in every project."""
    always: bool
    uses: int
    """In how many turns a model has seen it."""
    expires_at: int
    """Epoch milliseconds."""

    @property
    def shown(self) -> str:
        """Its text, unless that is withheld."""
        return "(withheld: it holds a secret or other unsafe text)" if self.state == "withheld" else self.text


def rule_from(described: Json) -> Rule:
    names = {"projectKey": "project_key", "expiresAt": "expires_at"}
    return Rule(**{names.get(key, key): value for key, value in described.items()})
