"""Calling a subject whose methods may be `async def`. All its coroutines share one loop, on a thread of its own."""

import inspect
import threading
from collections.abc import Awaitable, Callable
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import asyncio


def awaited(answer: Any) -> Any:
    """What a method of the subject's gave, or else what that comes to."""
    return on_the_loop(lambda: answer) if inspect.isawaitable(answer) else answer


def on_the_loop(work: Callable[[], Any]) -> Any:
    """For plain code that expects a running loop, as the constructor of an asynchronous class may."""
    import asyncio

    async def run() -> Any:
        answer = work()
        return await answer if isinstance(answer, Awaitable) else answer

    return asyncio.run_coroutine_threadsafe(run(), _loop()).result()


def is_asynchronous(subject: Any) -> bool:
    """Whether it is a coroutine function, or has a public one."""
    members = (getattr(subject, name, None) for name in dir(subject) if not name.startswith("_"))
    return any(map(inspect.iscoroutinefunction, (subject, *members)))


@cache
def _loop() -> "asyncio.AbstractEventLoop":
    """Made at first use, which is after the fork."""
    import asyncio

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
