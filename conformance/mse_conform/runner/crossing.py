"""Cases made by crossing a role's stories with its disturbances.

A story is a few steps with a known result. A disturbance is something else that may happen, and says where it can be
placed without changing that result. A variation lists other values that a step may have, to the same result.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, combinations, count, product, zip_longest
from random import Random

from mse_conform.runner.case import Case
from mse_ref.spec import Json

CROSSED = "crossed/"
SETUP = "setup"
"""While a case is made, its set-up stands before its steps as one of this name."""
_SCENARIO = "scenario"
"""The tag of a written scenario. It has no stated result, so it meets only the disturbances that ask for it."""
Beat = tuple[Json, ...]
"""Steps that nothing may come between."""


@dataclass(frozen=True)
class Story:
    name: str
    beats: tuple[Beat, ...]
    tags: frozenset[str] = frozenset()
    """Its own name among them."""
    shows: tuple[str, ...] = ()
    setup: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Disturbance:
    name: str
    place: str
    beats: tuple[Beat, ...] = ()
    sets: tuple[Json, ...] = ()
    """Changes to the story's steps: the fields `to`, in those that fit `of`."""
    setup: Json = field(default_factory=dict)
    only: frozenset[str] = frozenset()
    unless: frozenset[str] = frozenset()
    group: str = ""
    """Two of one group are never played together."""
    alone: bool = False

    def suits(self, story: Story) -> bool:
        wanted = not self.only or self.only & story.tags
        return bool(wanted) and not self.unless & story.tags


@dataclass(frozen=True)
class Play:
    """A story with its disturbances so far."""

    story: Story
    own: tuple[Beat, ...]
    gaps: tuple[tuple[Beat, ...], ...]
    """What stands before each of the story's beats, and last what follows it."""
    disturbances: tuple[Disturbance, ...] = ()

    @classmethod
    def of(cls, story: Story) -> "Play":
        return cls(story, story.beats, ((),) * (len(story.beats) + 1))

    def disturbed(self, by: Disturbance) -> "Play":
        added = _PLACES[by.place](by.beats, len(self.own))
        gaps = tuple((*old, *new) for old, new in zip(self.gaps, added, strict=True))
        return Play(self.story, _changed(self.own, by.sets), gaps, (*self.disturbances, by))

    @property
    def steps(self) -> tuple[Json, ...]:
        setup = self.story.setup | {key: value for each in self.disturbances for key, value in each.setup.items()}
        beats = (beat for gap, own in zip_longest(self.gaps, self.own, fillvalue=()) for beat in (*gap, own))
        return ({"do": SETUP, **setup}, *chain.from_iterable(beats))

    @property
    def name(self) -> str:
        return CROSSED + "+".join([self.story.name, *(each.name for each in self.disturbances)])


_Gaps = list[Sequence[Beat]]


def _at(gap: int) -> Callable[[Sequence[Beat], int], _Gaps]:
    return lambda beats, length: [beats if index == gap % (length + 1) else () for index in range(length + 1)]


def _throughout(beats: Sequence[Beat], length: int) -> _Gaps:
    return [*[beats] * length, ()]


def _woven(beats: Sequence[Beat], length: int) -> _Gaps:
    """The two alternate, so that the disturbance ends just before the story does."""
    gaps: list[list[Beat]] = [[] for _ in range(length + 1)]
    for behind, beat in enumerate(reversed(beats)):
        # Its last two beats both follow the story's last but one, and so can spoil what that one did.
        gaps[max(min(1, length - 1), length - max(1, behind))].insert(0, beat)
    return list(gaps)


_PLACES: dict[str, Callable[[Sequence[Beat], int], _Gaps]] = {
    "before": _at(0),
    "early": _at(1),
    "midway": _at(2),
    "late": _at(-2),
    "after": _at(-1),
    "throughout": _throughout,
    "woven": _woven,
}


def patched(step: Json, patch: Json) -> Json:
    nested = {name: {**step.get(name, {}), **value} for name, value in patch.items() if isinstance(value, dict)}
    return {**step, **patch, **nested}


def _changed(beats: Iterable[Beat], changes: Iterable[Json]) -> tuple[Beat, ...]:
    for change in changes:
        beats = [tuple(_change(step, change["of"], change["to"]) for step in beat) for beat in beats]
    return tuple(beats)


def _change(step: Json, pattern: Json | list[Json], patch: Json) -> Json:
    return patched(step, patch) if _fits_any(step, pattern) else step


def _fits_any(step: Json, patterns: Json | list[Json]) -> bool:
    """A null in a pattern asks for an absent field."""
    listed = patterns if isinstance(patterns, list) else [patterns]
    return any(all(step.get(name) == value for name, value in pattern.items()) for pattern in listed)


def _beats(row: Json) -> tuple[Beat, ...]:
    return tuple(tuple(beat) if isinstance(beat, list) else (beat,) for beat in row.get("steps", ()))


def _grouped(rows: Iterable[list[Disturbance]]) -> dict[str, list[Disturbance]]:
    groups = defaultdict[str, list[Disturbance]](list)
    for row in rows:
        groups[row[0].group] += row
    return groups


class Crossing:
    def __init__(self, tables: Sequence[Mapping[str, Json]], capabilities: frozenset[str]) -> None:
        """`tables` are a role's, then perhaps a host's. Rows that need more than `capabilities` are left out."""

        def rows(section: str) -> Json:
            named = (item for table in tables for item in table.get(section, {}).items())
            return {name: row for name, row in named if capabilities.issuperset(row.get("needs", ()))}

        setup = tables[0].get("setup", {})
        self.stories = [
            Story(name, _beats(row), frozenset({name, *row.get("tags", ())}), tuple(row.get("shows", ())), setup)
            for name, row in rows("stories").items()
        ]
        self._rows = [list(self._read(name, row)) for name, row in rows("disturbances").items()]
        """A row that stands for any story is one disturbance for each."""
        self._variations: Json = rows("variations")

    def _read(self, name: str, row: Json) -> Iterator[Disturbance]:
        only, unless = frozenset(row.get("only", ())), frozenset(row.get("unless", ()))
        sets, setup, group = tuple(row.get("sets", ())), row.get("setup", {}), row.get("group", name)
        place, alone = row.get("place", "before"), row.get("alone", False)
        plain = Disturbance(name, place, _beats(row), sets, setup, only, unless, group, alone)
        if "anyStory" not in row:
            yield plain
            return
        for story in self.stories:
            yield replace(plain, name=f"{name}-{story.name}", beats=_changed(story.beats, row["anyStory"]))

    def cases(self, profile: str) -> Iterator[Case]:
        dealer = _Dealer(self._variations)
        for play in self.plays(profile):
            steps = dealer.dress(play.story.name, play.steps) if play.disturbances else play.steps
            yield Case.of(play.name, steps, () if play.disturbances else play.story.shows)

    def restaged(self, scenarios: Iterable[Case]) -> Iterator[Case]:
        """Each scenario again with one disturbance from each group, until it has met them all."""
        groups = _grouped(row for row in self._rows if row and _SCENARIO in row[0].only)
        for scenario, number in product(scenarios, range(max(map(len, groups.values()), default=0))):
            play = Play.of(Story(scenario.name, (scenario.steps,), setup=scenario.setup))
            for group in groups.values():
                play = play.disturbed(group[number % len(group)])
            yield replace(Case.of(play.name, play.steps), needs=scenario.needs)

    def plays(self, profile: str) -> Iterator[Play]:
        """`quick` has each story and each disturbance once, `default` every pair, and `thorough` triples too."""
        if profile == "quick":
            yield from self._each_once()
            return
        yield from map(Play.of, self.stories)
        for story in self.stories:
            yield from (Play.of(story).disturbed(by) for row in self._suiting(story) for by in row)
        if profile == "thorough":
            yield from self._triples()

    def _suiting(self, story: Story) -> list[list[Disturbance]]:
        return [row for row in self._rows if row and row[0].suits(story)]

    def _combinable(self, story: Story) -> list[list[Disturbance]]:
        return [row for row in self._suiting(story) if not row[0].alone]

    def _each_once(self) -> Iterator[Play]:
        played = Counter[str]()
        for row in filter(None, self._rows):
            if suited := [story for story in self.stories if row[0].suits(story)]:
                story = min(suited, key=lambda story: played[story.name])
                played[story.name] += 1
                yield Play.of(story).disturbed(row[-1])
        yield from (Play.of(story) for story in self.stories if not played[story.name])

    def _triples(self) -> Iterator[Play]:
        """Where a disturbance is any story, the stories take turns."""
        for story in self.stories:
            for number, rows in enumerate(combinations(self._combinable(story), 2)):
                first, second = (row[number % len(row)] for row in rows)
                if first.group != second.group:
                    yield Play.of(story).disturbed(first).disturbed(second)

    def any_play(self, random: Random, most: int) -> Play:
        """A story with up to `most` disturbances."""
        play = Play.of(random.choice(self.stories))
        groups = _grouped(self._combinable(play.story))
        for group in random.sample(sorted(groups), min(len(groups), random.randint(1, most))):
            play = play.disturbed(random.choice(groups[group]))
        return play

    def varied(self, step: Json, random: Random, chance: float) -> Json:
        """Each variation that concerns the step, as the earlier ones left it, has this chance to change it."""
        for row in self._variations.values():
            if _fits_any(step, row["of"]) and random.random() < chance:
                step = patched(step, random.choice(row["each"]))
        return step


class _Dealer:
    """Deals each variation's values out in turn, so that every story meets all of them at no cost in cases."""

    def __init__(self, variations: Json) -> None:
        self._variations = variations
        self._decks: dict[tuple[str, str], Iterator[Json]] = {}

    def dress(self, story: str, steps: tuple[Json, ...]) -> tuple[Json, ...]:
        dressed = steps
        for name, row in self._variations.items():
            concerned = [_fits_any(step, row["of"]) for step in steps]
            if any(concerned):
                patch = next(self._deck(story, name))
                pairs = zip(dressed, concerned, strict=True)
                dressed = tuple(patched(step, patch) if is_concerned else step for step, is_concerned in pairs)
        return dressed

    def _deck(self, story: str, name: str) -> Iterator[Json]:
        if (story, name) not in self._decks:
            row, random = self._variations[name], Random(f"{story}/{name}")
            cards: list[Json] = [*row["each"], *[{}] * row.get("plain", 1)]
            # Shuffled anew for each round, so that two variations do not stay in step.
            rounds = (random.sample(cards, len(cards)) for _ in count())
            self._decks[story, name] = chain.from_iterable(rounds)
        return self._decks[story, name]
