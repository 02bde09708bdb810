"""Which of the subject's own lines made a call, or answered an event."""

import sys
import threading
from collections.abc import Collection, Iterator
from types import FrameType
from typing import Any

FOLLOW_ANSWERS = "MSE_CONFORM_FOLLOW_ANSWERS"
"""Set for the one replay that goes into a report, since following every function is slow."""
_MOST_FRAMES = 8
own_folders: list[str] = []
"""If any is named, no code outside them counts as the subject's."""
_PIPES = ("subprocess", "mse_conform.child.virtual_io")
PACKAGE_FOLDERS = ("/site-packages/", "/dist-packages/")
_BORROWED = {"/mse_ref/": 2, **dict.fromkeys(PACKAGE_FOLDERS, 1)}
"""How far the code in such a folder is from what an author edits. The first that fits counts."""


def _outwards(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _is_own(frame: FrameType) -> bool:
    if own_folders:
        return frame.f_code.co_filename.startswith(tuple(own_folders)) and "/site-packages/" not in _place(frame)
    package, _, rest = str(frame.f_globals.get("__name__")).partition(".")
    if package == "mse_conform":
        return rest.startswith("mutants.")
    is_made_up = frame.f_code.co_filename.startswith("<")
    return not (package in sys.stdlib_module_names or package == "__main__" or is_made_up)


def _place(frame: FrameType) -> str:
    return f"{frame.f_code.co_filename}:{frame.f_lineno} in {frame.f_code.co_name}"


def _distance(place: str) -> int:
    return next((distance for folder, distance in _BORROWED.items() if folder in place), 0)


def _nearest(places: list[str]) -> list[str]:
    """A library's lines count only if there are no others, as when the subject is itself installed."""
    least = min(map(_distance, places), default=0)
    return [place for place in places if _distance(place) == least]


def _stack(innermost: FrameType) -> list[str]:
    return _nearest([_place(frame) for frame in _outwards(innermost) if _is_own(frame)])[:_MOST_FRAMES]


def caller(served: Collection[int]) -> tuple[int, list[str]]:
    """The calling thread and its stack. A stand-in for a process calls for the thread that waits on its pipe.

    `served` are the threads whose calls are known already.
    """
    if own := _stack(sys._getframe()):
        return threading.get_ident(), own
    waiting = [
        (thread, stack)
        for thread, innermost in sys._current_frames().items()
        if thread not in served and any(frame.f_globals.get("__name__") in _PIPES for frame in _outwards(innermost))
        if (stack := _stack(innermost))
    ]
    return waiting[0] if len(waiting) == 1 else (0, [])


class Returns:
    """The lines by which the subject last left its own code, innermost first."""

    def __init__(self) -> None:
        self._places: list[str] = []
        self._called_from = ""
        self._returned: Any = None

    def follow(self) -> None:
        threading.setprofile(self._note)
        sys.setprofile(self._note)

    def take(self) -> list[str]:
        places, self._places = _nearest(self._places)[-_MOST_FRAMES:], []
        return places

    def _note(self, frame: FrameType, event: str, value: Any) -> None:
        if event in ("call", "return") and _is_own(frame) and not frame.f_code.co_name.startswith("<"):
            # Python gives a `return` inside `with` the line of the `with`, so a value is followed by its identity.
            is_handed_on = isinstance(value, dict | list) and value is self._returned
            place, self._returned = self._called_from if is_handed_on else _place(frame), value
            is_passed_on = event == "return" and self._called_from == place
            self._places = self._places * is_passed_on + [place] * (event == "return")
            self._called_from = next(map(_place, filter(_is_own, _outwards(frame.f_back))), "")
