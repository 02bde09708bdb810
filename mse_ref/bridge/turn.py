"""What the bridge remembers of an open turn."""

from dataclasses import dataclass, field

from mse_ref.spec import Json


@dataclass(frozen=True)
class Offer:
    receipt: str
    context: str
    lessons: dict[str, Json]
    """Each lesson's entry of `lessonVersions`, by id."""


@dataclass(eq=False)
class Turn:
    session_id: str
    turn_id: str
    identity: Json
    """The session, turn and project as prepare was told them."""
    prompt: str
    row: Json
    """The turn's line in the status."""
    offer: Offer | None = None
    expires_at: float | None = None
    carrying: set[str] = field(default_factory=set)
    """The requests under way that hold the context."""
    proven: bool = False
    """A successful request has held the context."""
    accepted: bool | None = None
    """None until the core has answered an accept for good."""
    checks: dict[str, Json] = field(default_factory=dict)
    tools: int = 0
    troubled: bool = False
    """A tool has failed."""

    @property
    def adopted(self) -> dict[str, Json]:
        return self.offer.lessons if self.offer and self.accepted else {}
