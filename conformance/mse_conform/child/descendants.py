"""The processes that a process has started, also those in sessions of their own."""

import os
from collections import defaultdict
from contextlib import suppress


def descendants(root: int) -> list[int]:
    """None are found on a system without /proc."""
    children = defaultdict(list)
    for name in filter(str.isdecimal, os.listdir("/proc") if os.path.isdir("/proc") else ()):
        with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:
            children[int(stat.read().rpartition(b")")[2].split()[1])].append(int(name))
    found = children.pop(root, [])
    for pid in found:
        found += children.pop(pid, ())
    return found
