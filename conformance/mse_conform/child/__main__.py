"""`python -m mse_conform.child BINDING [ARGUMENT...]`: a driver that forks a clean process for every case."""

import codecs
import gc
import os
import signal
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn

from mse_conform.child import lines, virtual_clock, virtual_io, virtual_processes, virtual_threads
from mse_conform.child.binding import Binding, Json, Kit, Refusal, find, refuse_for_the_machine
from mse_conform.child.conversation import CASE_OVER, Conversation, as_error
from mse_conform.child.scheduler import Scheduler


def main(binding_name: str, *arguments: str) -> NoReturn:
    scheduler = Scheduler(time.time_ns() // 1_000_000)
    conversation = Conversation(scheduler)
    hello = conversation.read()
    scheduler.now = hello["now"]
    start_deferred_threads = virtual_threads.install(scheduler)
    virtual_clock.install(scheduler)
    virtual_processes.install(virtual_io.install(scheduler))
    scheduler.on_idle = _alone(scheduler, hello["now"])
    lines.follow()
    try:
        binding = _Excusing(find(binding_name), conversation, *arguments)
    except BaseException as error:
        conversation.finish(hello, {"error": as_error(error)})
    codecs.lookup("utf-16-le")  # The protocols count in its units, and each fork would import it anew.
    gc.freeze()  # A collection in a fork would otherwise copy every page.
    greeted = False
    while True:
        if not (fork := os.fork()):  # Made before its case is asked for, while the kit judges the last one.
            request = conversation.read() if greeted else hello
            scheduler.now = request["now"]
            start_deferred_threads()
            if request is hello:
                conversation.finish(hello, _greeting(binding))
            conversation.serve(binding, request)
        if (status := os.waitstatus_to_exitcode(virtual_processes.real_waitpid(fork, 0)[1])) != CASE_OVER:
            _die_alike(status)
        greeted = True


class _Excusing:
    """Any role's binding, whose errors are no verdict when this machine is the cause."""

    def __init__(self, make: Callable[..., Binding], kit: Kit, *arguments: str) -> None:
        self._binding: Binding = _excusing(make, kit, *arguments)

    def capabilities(self) -> list[str]:
        return list(_excusing(self._binding.capabilities))

    def handle(self, method: str, params: Json) -> Any:
        return _excusing(self._binding.handle, method, params)


def _excusing(work: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return work(*arguments)
    except Exception as error:
        refuse_for_the_machine(error)
        raise


def _greeting(binding: Binding) -> Json:
    try:
        capabilities = binding.capabilities()
    except BaseException as error:
        return {"error": as_error(error)}
    return {"result": {"version": 1, "capabilities": capabilities, "stopsWhileBusy": True}}


def _alone(scheduler: Scheduler, began: int) -> Callable[[], None]:
    """Before the first case no kit moves the clock, so a subject that sleeps while it loads moves it itself."""

    def move_on() -> None:
        due = scheduler.next_wake()
        if due is None or due > began + 60_000:
            raise Refusal("load_failed", "the subject blocks while it loads, and nothing would wake it within 60 s")
        scheduler.move_to(due)

    return move_on


def _die_alike(status: int) -> NoReturn:
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status)


if __name__ == "__main__":
    main(*sys.argv[1:])
