"""What the scripted host remembers: its sessions, their open turns, and the messages so far."""

import hashlib
from dataclasses import dataclass, field

from mse_conform.suites.mse.adapter.world.lessons import Wish
from mse_conform.suites.mse.adapter.world.texts import OTHER_PLUGIN
from mse_ref.spec import Json

_HISTORY_TURNS = 3


def short_hash(text: str, digits: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:digits]


@dataclass(eq=False)
class Session:
    name: str
    id: str
    project: str | None
    turn: "Turn | None" = None
    turns: int = 0
    history: list[list[Json]] = field(default_factory=list)
    last_wish: Wish | None = None
    last_topic: str | None = None
    last_turn_id: str = "none"
    """Of the last turn that is over."""
    successor: str | None = None
    """The id that the host announced for the next session of this name."""


@dataclass(eq=False)
class Turn:
    session: Session
    id: str
    wish: Wish
    prompt: str
    context: str | None = None
    sent: list[Json] = field(default_factory=list)
    """The user's message and what stood beside it in the last request."""
    later: list[Json] = field(default_factory=list)
    state: str = "open"
    """Of the machine `turn`."""
    requests: int = 0
    failures: int = 0
    steps: int = 1

    @property
    def ids(self) -> Json:
        return {"sessionId": self.session.id, "turnId": self.id}

    def messages(self, context: str | None, carries: str = "all") -> list[Json]:
        added = [_user("adapter", _damaged(context, carries))] if context and carries != "none" else []
        if carries == "crowded":
            added = [_user("other", OTHER_PLUGIN), *added, _user("other", OTHER_PLUGIN)]
        self.sent = [_user("user", self.prompt) | ({"parts": True} if carries == "parts" else {}), *added]
        earlier = [message for turn in self.session.history for message in turn]
        return [{"role": "system", "content": "You are an assistant."}, *earlier, *self.sent, *self.later]

    def file_away(self, response: str) -> None:
        self.session.last_turn_id = self.id
        answer = [{"role": "assistant", "content": response}] if response else []
        said = self.sent or [_user("user", self.prompt)]
        self.session.history = [*self.session.history, [*said, *self.later[-2:], *answer]][-_HISTORY_TURNS:]


def _user(source: str, content: str) -> Json:
    return {"role": "user", "source": source, "content": content}


def _damaged(context: str, carries: str) -> str:
    if carries == "part":
        return context.rstrip()[:-1]
    if carries == "headless":
        return context.partition("\n")[2]
    if carries == "respaced":
        return context.replace("\n", " ")
    middle = len(context) * 3 // 4
    return f"{context[:middle]}#{context[middle + 1 :]}" if carries == "altered" else context
