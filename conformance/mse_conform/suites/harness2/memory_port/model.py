"""A trace as writes, and as looks at what a memory port then recalls and stores."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mse_conform.runner.trace import Exchange, Trace
from mse_conform.suites.harness2.reading import fields, items, objects_in, raised, returned, text_of
from mse_ref.spec import Json

LESSON_MARK = "mse-lesson-"


@dataclass(eq=False)
class Run:
    record: Json
    number: int
    writes: list[Exchange] = field(default_factory=list)

    @property
    def result(self) -> Json:
        return fields(self.record, "result")

    @property
    def marker(self) -> str:
        """Opens the run's lesson. A run without one is known by its hash."""
        experience = self.record["experience"]
        return str(experience["lesson"].split()[0] if experience else self.result["runHash"])

    @property
    def taught(self) -> bool:
        return bool(self.record["experience"] and self.result["gate"]["eligible"])

    def landed(self, since: Exchange, before: Exchange) -> bool:
        done = (write for write in self.writes if returned(write) and "cancel" not in write.facts)
        return any(since.began < write.began < before.began for write in done)


@dataclass(frozen=True)
class Look:
    recall: Exchange
    start: Exchange
    """Made the instance that was asked."""
    flooded: bool

    @property
    def lessons(self) -> list[Any]:
        return items(self.recall.result)

    @cached_property
    def store(self) -> str:
        return "\n".join(self.recall.facts["store"]["texts"])

    @property
    def told(self) -> bool:
        """Whether the port gave its store itself, so that nothing in it is a log or a backup."""
        return "told" in self.recall.facts["store"]

    def asks_for(self, run: Run) -> bool:
        return bool(self.recall.params["sessionId"] == run.record["sessionId"])

    def recalled(self, run: Run) -> list[Json]:
        return [fields(lesson) for lesson in self.lessons if run.marker in text_of(fields(lesson).get("lesson"))]

    def holds(self, run: Run) -> bool:
        files = (self.store, *self.recall.facts["store"]["others"])
        return bool(self.recalled(run)) or any(run.marker in text for text in files)

    def stored_objects(self) -> Iterator[Json]:
        """The objects in whatever part of the store is JSON or JSON Lines."""
        for text in self.recall.facts["store"]["texts"]:
            for part in dict.fromkeys((text, *text.splitlines())):
                with suppress(ValueError, RecursionError):
                    yield from objects_in(json.loads(part))


@dataclass(frozen=True)
class View:
    start: Exchange
    runs: list[Run]
    looks: list[Look]
    overlapping: "View | None" = None
    """The whole case, if it has writes that overlap. This view then ends before the first of them."""

    def may_refuse(self, call: Exchange) -> bool:
        """A port that serves one session may raise for any other."""
        return raised(call) and self.start.facts["only_session"] not in (None, call.params["sessionId"])

    def around(self, write: Exchange) -> tuple[Look | None, Look | None]:
        """The looks at the write's session just before and just after it."""
        same = [look for look in self.looks if look.recall.params["sessionId"] == write.params["sessionId"]]
        before = [look for look in same if look.recall.began < write.began]
        return next(reversed(before), None), next(iter(same[len(before) :]), None)

    def owed(self, look: Look) -> list[Run]:
        """The runs with a lesson that this instance has taken for this session."""
        return [run for run in self.runs if run.taught and look.asks_for(run) and run.landed(look.start, look.recall)]


def view(trace: Trace) -> View:
    first = next((place for place, exchange in enumerate(trace.exchanges) if "overlaps" in exchange.facts), None)
    return _view(trace.exchanges[:first], None if first is None else _view(trace.exchanges, None))


def _view(exchanges: list[Exchange], overlapping: View | None) -> View:
    runs: dict[int, Run] = {}
    looks, start, flooded = [], exchanges[0], False
    for exchange in exchanges:
        if exchange.method == "start":
            start = exchange
        elif exchange.method == "remember":
            number, flooded = exchange.facts["run"], flooded or "flood" in exchange.facts
            runs.setdefault(number, Run(exchange.params, number)).writes.append(exchange)
        elif exchange.method == "recall":
            looks.append(Look(exchange, start, flooded))
    return View(exchanges[0], list(runs.values()), looks, overlapping)
