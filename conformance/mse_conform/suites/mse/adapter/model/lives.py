"""One run of the adapter from start to exit, with its sessions and everything that told it to stop."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import Call, Reply
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES, BOUNDS


@dataclass(eq=False, slots=True)
class Stop:
    kind: str
    """`pause`, `legacy`, `dispose`, `exit`, or `close` for the end of one session."""
    event: Exchange
    lifted: Exchange | None = None

    @property
    def certain_from(self) -> float:
        """From here on the adapter has acknowledged it."""
        return self.event.began if self.event.method == "start" else self.event.ended or math.inf

    @property
    def is_for_good(self) -> bool:
        return self.kind in ("close", "dispose")

    @property
    def is_shutdown(self) -> bool:
        return self.event.params.get("reason") == "shutdown"

    def forbids(self, moment: int) -> bool:
        return self.certain_from < moment < (self.lifted.began if self.lifted else math.inf)

    def touches(self, first: float, last: float) -> bool:
        # No real host takes the legacy controller away again, so nothing is owed after it has been seen.
        over = self.lifted.ended or math.inf if self.lifted and self.kind == "pause" else math.inf
        return self.event.began <= last and first <= (self.certain_from if self.kind == "close" else over)


@dataclass(eq=False)
class Session:
    closes: list[Stop] = field(default_factory=list)
    rotations: list[Exchange] = field(default_factory=list)


@dataclass(eq=False)
class Life:
    start: Exchange
    last_at: int
    capabilities: frozenset[str]
    is_in_real_time: bool
    prepared_turns: list[Exchange] = field(default_factory=list)
    """The start of each turn that the adapter took for a user's."""
    stops: list[Stop] = field(default_factory=list)
    """Those that concern every session."""
    closes: list[Stop] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    holds: list[tuple[Exchange, Exchange]] = field(default_factory=list)
    """Each time that the kit held the adapter's lock: the hold and the release."""
    has_exited: bool = False
    """A real host's process ended of its own accord, so what has not come by now never will."""

    @cached_property
    def mishaps(self) -> list[Call]:
        return [call for call in self.calls if not call.is_final]

    def mishaps_between(self, first_at: float, last_at: float) -> list[Call]:
        first = bisect_left(self.mishaps, first_at, key=lambda call: call.at)
        return self.mishaps[first : bisect_right(self.mishaps, last_at, key=lambda call: call.at)]

    def is_shaken(self, event: Exchange) -> bool:
        """The core has just stalled or kept failing, so an adapter may still be waiting for it or sparing it."""
        recent = self.mishaps_between(event.at - ALLOWANCES["settle_ms"], event.ended_at or event.at)
        earlier = [call for call in recent if call.began < event.began]
        return len(earlier) >= BOUNDS["prepare_attempts"] or any(call.kind is Reply.SILENT for call in recent)

    def waited_for_the_kit(self, call: Exchange, since: int | None = None) -> bool:
        """The call came as the kit let go of the adapter's lock, which it had taken before `since`."""
        releases = (release for hold, release in self.holds if since is None or hold.began < since)
        return any(release.began < call.began and call.at == release.at for release in releases)

    def is_paused(self, moment: int) -> bool:
        return any(stop.kind == "pause" and stop.forbids(moment) for stop in self.stops)

    def forbidding(self, moment: int) -> Stop | None:
        return next((stop for stop in self.stops if stop.forbids(moment)), None)
