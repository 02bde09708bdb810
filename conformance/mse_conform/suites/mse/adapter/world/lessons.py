"""Filling the core with the lessons that a turn is meant to recall, and spoiling the offer if it is meant to be."""

from contextlib import suppress
from dataclasses import dataclass, field

from mse_conform.suites.mse.adapter.world.texts import AWKWARD
from mse_ref import Engine, MseError
from mse_ref.spec import Json, load

_SPEC = load("mse")
_CONTEXT = _SPEC.data("texts")["context"]
_FILLERS = {"full": "、🙂", "oversize": "、🙂", "wordy": " and so on"}
"""For the most bytes, or for the most characters."""
_TRIALS, _SPLITS = 12, ("development", "holdout")
DATES, NULLS = "copy-source-date-v1", "preserve-null-v1"
_METHOD_TEXT: str = _SPEC.data("methods")["methods"][DATES]["instruction"]


@dataclass(eq=False)
class Wish:
    """What the core is to offer one turn. It is granted in whatever scope the adapter asks about."""

    prompt: str
    topic: str
    recall: str
    offer: str
    words: str = ""
    """What the first lesson says besides."""
    revisions: int = 0
    teaches: bool = False
    """The prompt states a rule, which the core learns while it recalls."""
    shelf: "Shelf | None" = None
    reply: Json = field(default_factory=dict)
    """The core's own answer, before any spoiling."""

    @property
    def lessons(self) -> list[Json]:
        return list(self.reply.get("lessonVersions", ()))


class Shelf:
    """One scope of one core."""

    def __init__(self, engine: Engine, input: Json) -> None:
        self._engine = engine
        self._scope: Json = {key: input[key] for key in ("projectKey", "environmentId") if key in input}

    def stock(self, wish: Wish, limit: int) -> str:
        """Store the wished lessons. Returns a task that recalls them, so a case may word its prompt freely."""
        if wish.recall in ("method", "both"):
            for lesson_id in [self.method(DATES)] * wish.revisions:
                self.revise(lesson_id)
            if wish.recall == "both":
                self.correction("，".join(reversed(_METHOD_TEXT.rstrip("。").split("，"))))
            return _METHOD_TEXT
        if wish.recall == "evaluated":
            self._validate(self.candidate(f"Count the {wish.topic} twice"))
            return wish.topic
        texts = [f"Show the {wish.topic} in bold", f"Underline the {wish.topic}"]
        if words := AWKWARD if wish.offer == "awkward" else wish.words:
            texts[0] = f"Show the {wish.topic} {words}"
        if wish.offer in _FILLERS:
            texts = _filling(texts, limit, _FILLERS[wish.offer])
        elif wish.recall != "two":
            del texts[1]
        first, *others = map(self.correction, texts)
        # A second lesson at another version shows up an adapter that assumes one.
        for lesson_id in [first] * wish.revisions + ([first] if wish.recall == "again" else others):
            self.revise(lesson_id)
        return wish.topic

    def correction(self, text: str) -> str:
        return self._record(text, kind="correction", source="direct_user", instruction=text)

    def candidate(self, text: str) -> str:
        return self._record(text, kind="method", source="host_proposal", instruction=text)

    def method(self, method_id: str) -> str:
        lesson_id = self._record(method_id, kind="method", source="host_proposal", methodId=method_id)
        self._call("evaluateRegistered", lessonId=lesson_id)  # A session is offered it only once.
        return lesson_id

    def _validate(self, lesson_id: str) -> None:
        """By trials in which the method always helps."""
        arms = {"baseline": {"passed": False, "tokens": 100}, "candidate": {"passed": True, "tokens": 100}}
        trials = [
            {"caseId": f"c{n}", "family": f"f{n % 2}", "split": _SPLITS[n // 2 % 2], **arms, "guardPassed": True}
            for n in range(_TRIALS)
        ]
        self._call("evaluate", lessonId=lesson_id, expectedVersion=1, eventId=lesson_id, suiteId="kit", trials=trials)

    def revise(self, lesson_id: str) -> None:
        for op in ("suspend", "resume", "evaluateRegistered"):
            self._call(op, lessonId=lesson_id)

    def _record(self, name: str, **fields: str) -> str:
        return str(self._call("record", eventId=f"{self._scope}{name}"[-400:], **fields).get("id"))

    def _call(self, op: str, **fields: object) -> Json:
        with suppress(MseError):  # A scope that the core refuses shows in the adapter's own call.
            return self._engine.call(op, {**self._scope, **fields})
        return {}


def spoil(reply: Json, offer: str, limit: int) -> Json:
    if not reply.get("receipt"):
        return reply
    if offer == "oversize":
        context = reply["context"] + "!" * (limit + 1 - len(reply["context"].encode()))
        return {**reply, "context": context, "bytes": limit + 1}
    changes: dict[str, Json] = {
        "empty": {"context": "", "bytes": 0},
        "no-lessons": {"lessons": [], "lessonVersions": [], "sources": []},
        "no-receipt": {"receipt": None},
        "not-text": {"context": {"text": reply["context"]}},
    }
    return {**reply, **changes.get(offer, {})}


def _filling(texts: list[str], limit: int, filler: str) -> list[str]:
    """Lessons whose context has `limit` bytes, or as many as they can hold."""
    line = len(_CONTEXT["line"]["correction"].encode())
    room = limit - len(_CONTEXT["header"].encode())
    texts = texts if room > _SPEC.limits["lesson_bytes_max"] else texts[:1]
    longest = _SPEC.limits["lesson_characters_max" if filler.isascii() else "lesson_bytes_max"]
    shares = [room // 2, room - room // 2] if len(texts) == 2 else [room]
    return [_padded(text, min(share - line, longest), filler) for text, share in zip(texts, shares, strict=True)]


def _padded(text: str, size: int, filler: str) -> str:
    pairs, rest = divmod(max(0, size - len(text) - 1), len(filler.encode()))
    return f"{text} {'.' * rest}{filler * pairs}"
