"""A case's steps as what a user can do to a real host, and what the model is to answer."""

from dataclasses import dataclass, field
from enum import Enum, auto

from mse_conform.runner.case import Case
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.world.texts import TOPICS, prompt_for
from mse_ref.spec import Json

_PROVIDER_TRIES = 3
_FIELDS = {
    "turn": {"origin", "prompt", "wording", "variant", "recall"},
    "request": {"ends"},
    "step": set(),
    "tool": {"failed", "readOnly"},
    "end": {"status"},
    "session-end": set(),
    "restart": set(),
}


class Reply(Enum):
    ANSWER = auto()
    ERROR = auto()  # HTTP 500, which a host retries.
    REFUSAL = auto()  # HTTP 400.
    SILENCE = auto()  # Until the user interrupts.
    READ = auto()
    READ_MISSING = auto()
    DELEGATE = auto()
    BACKGROUND = auto()


@dataclass
class Say:
    prompt: str
    replies: list[Reply] = field(default_factory=list)
    last: Reply = Reply.ANSWER
    """The answer to every request after those."""
    causes: list[str] = field(default_factory=list)
    """The origins of the turns that the host is to write because of this one."""


class Move(Enum):
    NEW_SESSION = auto()
    RESTART = auto()  # And resume the session, if it has had a turn.


@dataclass
class Script:
    acts: list[Say | Move] = field(default_factory=list)
    lessons: dict[str, str] = field(default_factory=dict)
    """By topic. The tap stores each in whatever scope the adapter asks about."""

    @property
    def origins(self) -> set[str]:
        return {origin for act in self.acts if isinstance(act, Say) for origin in act.causes}


def script_of(case: Case) -> Script:
    script, turn, topics = Script(), None, iter(TOPICS)
    if case.setup:
        raise Trouble("a real host takes no set-up; play this case without --live")
    for number, step in enumerate(case.steps, 1):
        name, origin = step["do"], step.get("origin", "user")
        if not _is_playable(step) or (origin != "user" and turn is None):
            raise Trouble(f"step {number} ({name}) cannot be played in a real host; play this case without --live")
        if name == "turn" and origin == "user":
            topic = next(topics, "")
            turn = Say(
                step.get("prompt") or prompt_for("user", step.get("wording", "task"), step.get("variant", 0), topic)
            )
            script.acts.append(turn)
            if topic and step.get("recall") != "none":
                script.lessons[topic] = f"Show the {topic} in bold"
        elif name in ("session-end", "restart"):
            turn = None
            script.acts.append(Move.RESTART if name == "restart" else Move.NEW_SESSION)
        elif turn:
            _extend(turn, step)
    return script


def _is_playable(step: Json) -> bool:
    unplayable = {"origin": ("cron",), "status": ("capped",), "wording": ("blank",)}
    return (
        step["do"] in _FIELDS
        and _FIELDS[step["do"]].issuperset(step.keys() - {"do", "expect"})
        and not any(step.get(key) in values for key, values in unplayable.items())
    )


def _extend(turn: Say, step: Json) -> None:
    match step:
        case {"do": "turn", "origin": origin}:
            turn.causes.append(origin)
            tool = Reply.BACKGROUND if origin == "notice" else Reply.DELEGATE
            if origin != "review" and tool not in turn.replies:  # It takes the place of a tool step just before.
                turn.replies[len(turn.replies) - (turn.replies[-1:] == [Reply.READ]) :] = [tool]
        case {"do": "tool"}:
            turn.replies.append(Reply.READ_MISSING if step.get("failed") else Reply.READ)
        case {"do": "request", "ends": "error"}:
            turn.replies.append(Reply.ERROR)
            if turn.replies[-_PROVIDER_TRIES:] == [Reply.ERROR] * _PROVIDER_TRIES:
                turn.last = Reply.ERROR
        case {"status": "failed"}:
            turn.last = Reply.REFUSAL
        case {"status": "interrupted"}:
            turn.last = Reply.SILENCE
