"""What the bridge remembers of an open turn. No dataclasses: importing them would slow every command hook."""

from typing import NamedTuple

from mse_ref.spec import Json


class Offer(NamedTuple):
    receipt: str
    context: str
    lessons: dict[str, Json]
    """Each lesson's entry of `lessonVersions`, by id."""


class Turn:
    def __init__(self, session_id: str, turn_id: str, identity: Json, prompt: str, row: Json) -> None:
        self.session_id, self.turn_id, self.prompt = session_id, turn_id, prompt
        self.identity = identity
        """The session, turn and project as prepare was told them."""
        self.row = row
        """The turn's line in the status."""
        self.offer: Offer | None = None
        self.expires_at: float | None = None
        self.carrying: set[str] = set()
        """The requests under way that hold the context."""
        self.proven = False
        """A successful request has held the context."""
        self.accepted: bool | None = None
        """None until the core has answered an accept for good."""
        self.checks: dict[str, Json] = {}
        self.tools = 0
        self.troubled = False
        """A tool has failed."""

    @property
    def adopted(self) -> dict[str, Json]:
        return self.offer.lessons if self.offer and self.accepted else {}
