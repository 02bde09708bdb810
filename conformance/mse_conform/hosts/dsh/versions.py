"""npm's version ranges, by which a package says which DSH it works with."""

import re

_BOUND = re.compile(r"(?<![\w.+-])(\^|~|[<>]?=?) ?v?(\d{1,9}(?:\.\d{1,9}){0,2})(-?)")


def allows(range: str, release: str) -> bool:
    """A release stands for its candidates too. A bound with no number, such as `*`, holds."""
    version = _numbers(release)
    choices = (re.sub(r"^(\S+) - ", r">=\1 <=", " ".join(choice.split())) for choice in range.split("||"))
    return any(all(_holds(version, *bound) for bound in _BOUND.findall(choice)) for choice in choices)


def _numbers(version: str) -> list[int]:
    return list(map(int, version.split(".")))


def _holds(version: list[int], sign: str, numbers: str, candidate: str) -> bool:
    bound = _numbers(numbers)
    own = version[: len(bound)]
    fixed = 2 if sign == "~" else next((place for place, number in enumerate(bound, 1) if number), 3)
    is_near = own >= bound and own[:fixed] == bound[:fixed]
    above = own >= bound if candidate else own > bound
    table = {"^": is_near, "~": is_near, ">": above, ">=": own >= bound, "<": own < bound, "<=": own <= bound}
    return table.get(sign, own == bound)
