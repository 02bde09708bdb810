"""Which of a run's breaches a baseline knows.

A fixed case is the same on every seed, so it is held to the letter: the symptom must be listed, and must show in just
the cases that showed it before. A generated case can lead a known bug anywhere, so it is given more room.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from operator import xor
from typing import NamedTuple

from mse_conform.runner.baseline import Baseline, Entry
from mse_conform.runner.breach import Breach, Origin
from mse_conform.runner.output import short_digest

FIXED = (Origin.WRITTEN, Origin.ENUMERATED)


class Extent(NamedTuple):
    """How far a cause reaches among the fixed cases of one origin, in a line that no number of cases makes longer."""

    broken: int
    played: int
    breaches: int
    """Their marks, joined by XOR. So one that is added can be found again."""
    cases: str
    """A digest of the names of those played."""

    def __str__(self) -> str:
        return f"{self.broken} of {self.played} ({self.breaches:08x}/{self.cases})"

    @classmethod
    def parse(cls, text: str) -> "Extent":
        broken, played, breaches, cases = re.findall(r"\b[0-9a-f]+\b", text)
        return cls(int(broken), int(played), int(breaches, 16), cases)

    @classmethod
    def of(cls, breaches: Collection[Breach], played: Collection[str]) -> "Extent":
        broken = len({breach.case for breach in breaches})
        return cls(broken, len(played), reduce(xor, map(_mark, breaches), 0), short_digest(repr(sorted(played)))[:4])


def _mark(breach: Breach) -> int:
    return int(short_digest(repr((breach.case, *breach.symptom))), 16)


class Knowledge:
    def __init__(self, baseline: Baseline) -> None:
        self._file, self._later = baseline.file, frozenset(baseline.later_cases)
        self._entries = baseline.known
        self._by_symptom = {symptom: entry for entry in baseline.known for symptom in entry.symptoms}
        self._by_requirement = {name: entry for entry in reversed(baseline.known) for name in entry.breaks}
        self._by_case = {(entry.requirement, entry.case): entry for entry in baseline.known if not entry.breaks}
        for entry in sorted(self._by_case.values(), key=lambda entry: not entry.reason):
            self._by_case.setdefault((entry.requirement, None), entry)
        self.entry_of: dict[Breach, Entry] = {}
        self.stale: list[str] = []
        self.spread: list[str] = []
        self.is_loose = False
        """Whether an entry was written for other fixed cases than were played."""

    def learn(self, breaches: Sequence[Breach]) -> None:
        """Those of one case, the earliest first."""
        for breach in breaches:
            if entry := self._listing(breach):
                self.entry_of[breach] = entry
        # What comes after a known failure may follow from it. A subject that loaded wrongly may still work rightly.
        known = [(each.step, entry) for each in breaches if (entry := self.entry_of.get(each)) and entry.breaks]
        step, entry = next((pair for pair in known if pair[0]), (0, None))
        for breach in breaches:
            if entry and breach.origin is Origin.GENERATED and step <= breach.step:
                self.entry_of.setdefault(breach, entry)

    def compare(self, breaches: Sequence[Breach], played: Mapping[Origin, set[str]], scope: Collection[str]) -> None:
        """Once all cases are in: find the entries that reach less far than they say, and those that reach further."""
        for entry in self._entries:
            own = [breach for breach in breaches if self.entry_of.get(breach) is entry]
            is_in_scope = all(name in scope for name in entry.breaks or [entry.requirement])
            if entry.case in played[Origin.WRITTEN] and is_in_scope and entry.case not in {each.case for each in own}:
                self.stale.append(
                    self._on(entry, f"{entry.case} no longer breaks {entry.requirement}; remove this entry")
                )
            for origin in (origin for origin in FIXED if origin in entry.cases):
                there = [breach for breach in own if breach.origin is origin]
                self._compare(entry, origin, there, Extent.of(there, played[origin]), is_in_scope)

    def _compare(self, entry: Entry, origin: Origin, there: list[Breach], now: Extent, is_in_scope: bool) -> None:
        before = Extent.parse(entry.cases[origin])
        is_comparable = is_in_scope and (now.cases, now.played) == (before.cases, before.played)
        if is_comparable and now == before:
            return
        told = f"{entry.requirement} is broken in {now.broken} {origin} cases, and this entry knows {before.broken}"
        if is_comparable and now.broken < before.broken:
            self.stale.append(self._on(entry, f"{told}; write the baseline again"))
        elif is_comparable or now.broken > before.broken + max(0, now.played - before.played):
            self.spread.append(self._on(entry, told + ", which are not the same" * (now.broken == before.broken)))
            for breach in _added(there, now.breaches ^ before.breaches):
                del self.entry_of[breach]
        else:
            self.is_loose |= bool(there)

    def _listing(self, breach: Breach) -> Entry | None:
        requirement, entry = breach.finding.requirement, self._by_symptom.get(breach.symptom)
        if breach.origin is Origin.GENERATED:
            return entry or self._by_requirement.get(requirement) or self._by_case.get((requirement, None))
        if entry and breach.origin in entry.cases:
            return entry
        is_named = breach.origin is Origin.WRITTEN and breach.case not in self._later
        return self._by_case.get((requirement, breach.case)) or (
            None if is_named else self._by_case.get((requirement, None))
        )

    def _on(self, entry: Entry, what: str) -> str:
        return f"{self._file}:{entry.line}: {what}"


def _added(breaches: Iterable[Breach], difference: int) -> list[Breach]:
    """The one or two breaches that make the difference. Where it takes more, any of them may be new."""
    marked = {_mark(breach): breach for breach in breaches}
    if difference in marked:
        return [marked[difference]]
    return [breach for mark, breach in marked.items() if mark ^ difference in marked] or list(marked.values())
