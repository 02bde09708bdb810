"""Where the parts of a state machine's drawing go.

States stand in a column, with their events beside them and an arc for each pair that a transition joins. Unlike a free
layout, this never lets labels collide, whatever the machine.
"""

from collections import defaultdict
from typing import NamedTuple

from mse_ref.spec import Json

_LINE, _GAP, _BOX_HEIGHT, _LETTER, _ARC_ROOM = 17, 14, 30, 7.3, 84


class Exit(NamedTuple):
    event: str
    target: str
    reached: bool
    y: int


class Box(NamedTuple):
    state: str
    reached: bool
    initial: bool
    y: int
    """Of its centre."""
    exits: list[Exit]


class Arc(NamedTuple):
    path: str
    reached: bool


class Diagram(NamedTuple):
    boxes: list[Box]
    arcs: list[Arc]
    width: int
    height: int
    box_x: int
    box_width: int
    reached: int
    total: int
    box_height: int = _BOX_HEIGHT


def diagram(machine: Json) -> Diagram:
    rows = machine["transitions"]
    boxes, top = [], 2
    for state, reached in machine["states"].items():
        leaving = [row for row in rows if row["from"] == state]
        height = max(_BOX_HEIGHT, _LINE * len(leaving))
        first = top + (height - _LINE * (len(leaving) - 1)) // 2
        exits = [Exit(row["event"], row["to"], row["reached"], first + _LINE * at) for at, row in enumerate(leaving)]
        boxes.append(Box(state, reached, state == machine["initial"], top + height // 2, exits))
        top += height + _GAP
    box_width = round(_LETTER * max(map(len, machine["states"]))) + 20
    labels = round(_LETTER * max((len(row["event"]) + len(row["to"]) + 5 for row in rows), default=0))
    width = _ARC_ROOM + box_width + labels + 14
    reached_rows = sum(row["reached"] for row in rows)
    return Diagram(boxes, _arcs(boxes, top), width, top - _GAP + 2, _ARC_ROOM, box_width, reached_rows, len(rows))


def _arcs(boxes: list[Box], height: int) -> list[Arc]:
    centres = {box.state: box.y for box in boxes}
    joined: dict[tuple[int, int], bool] = defaultdict(bool)
    for box in boxes:
        for leaving in box.exits:
            joined[box.y, centres[leaving.target]] |= leaving.reached
    arcs = []
    for (source, target), reached in sorted(joined.items(), key=lambda pair: pair[1]):
        # Arcs leave below a box's centre and arrive above it, so that two opposite ones do not overlap.
        start, end = source + 7, target - 5
        bend = _ARC_ROOM - 34 - round(70 * abs(source - target) / height)
        arcs.append(Arc(f"M{_ARC_ROOM} {start}C{bend} {start} {bend} {end} {_ARC_ROOM - 2} {end}", reached))
    return arcs
