"""Trying many changed subjects at once."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")
_Fate = TypeVar("_Fate")


def in_order(try_one: Callable[[_Item], _Fate], items: Iterable[_Item], jobs: int) -> Iterator[_Fate]:
    if jobs == 1:
        yield from map(try_one, items)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(try_one, items)
    finally:
        pool.shutdown(cancel_futures=True)
