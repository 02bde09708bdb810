"""The subject's end of the driver protocol."""

import ctypes
import itertools
import json
import os
import sys
from contextlib import suppress
from os import kill, waitpid  # The real ones, taken before virtual time replaces them.
from signal import SIGKILL
from typing import Any, NoReturn

from mse_conform.child import places
from mse_conform.child.binding import Binding, Json, Refusal, describe
from mse_conform.child.descendants import descendants
from mse_conform.child.scheduler import Scheduler, Task
from mse_conform.child.virtual_threads import milliseconds

CASE_OVER = 86
"""The status with which a fork says that it ended on purpose."""
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
_decode = json.JSONDecoder().raw_decode
_PR_SET_CHILD_SUBREAPER = 36
_prctl = getattr(ctypes.CDLL(None), "prctl", lambda *_: 0)  # Only Linux has it.


class Conversation:
    def __init__(self, scheduler: Scheduler) -> None:
        # The frames get descriptors of their own, so that the subject's prints and reads cannot touch them.
        self._input, self._output = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._scheduler = scheduler
        self._batch: list[str] = []
        self._ids = itertools.count(1)
        self._callers: dict[int, Task] = {}
        self._answers: dict[int, Json] = {}
        self._calling_threads: dict[int, int] = {}
        self._returns = places.Returns()
        self._follows_answers = bool(os.environ.pop(places.FOLLOW_ANSWERS, ""))
        self._until = 0
        self._free_main: Task | None = None
        self._main_event: Json = {}

    def now(self) -> int:
        return self._scheduler.now

    def call(self, method: str, params: Json, timeout: float | None = None) -> Any:
        number = next(self._ids)
        thread, stack = places.caller(self._calling_threads.values())
        self._batch.append(_encode({"id": number, "method": method, "params": params, "stack": stack}))
        self._calling_threads[number] = thread
        self._callers[number] = self._scheduler.current
        self._scheduler.block(milliseconds(timeout))
        del self._callers[number], self._calling_threads[number]
        if (answer := self._answers.pop(number, None)) is None:
            raise TimeoutError(f"{method} got no answer within {timeout} s")
        if "error" in answer:
            raise Refusal(answer["error"]["code"], answer["error"].get("message", ""))
        return answer["result"]

    def read(self) -> Json:
        line = self._input.readline()
        if not line:
            os._exit(0)
        frame: Json = _decode(line.decode())[0]
        return frame

    def finish(self, request: Json, outcome: Json) -> NoReturn:
        """Answer, and end this fork with no clean-up."""
        self._batch = [_encode({"id": request["id"], **outcome})]
        self._flush('{"idle":true}')
        os._exit(CASE_OVER)

    def serve(self, binding: Binding, start: Json) -> NoReturn:
        _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # So that what a killed shell leaves behind can still be found.
        self._binding, self._main_event = binding, start
        self._scheduler.on_idle = self._idle
        while True:
            self._handle(self._main_event)
            self._free_main = self._scheduler.current
            self._scheduler.block()

    def _handle(self, event: Json) -> None:
        if self._follows_answers:
            self._returns.follow()
            self._returns.take()
        try:
            result = self._binding.handle(event["method"], event["params"])
            line = _encode({"id": event["id"], "result": result, "stack": self._returns.take()})
        except BaseException as error:
            line = _encode({"id": event["id"], "error": as_error(error)})
        self._batch.append(line)

    def _idle(self) -> None:
        scheduler = self._scheduler
        wake_at = scheduler.next_wake()
        if not self._batch and wake_at is not None and wake_at <= max(self._until, scheduler.now):
            scheduler.move_to(wake_at)
            return
        self._flush(f'{{"idle":true,"now":{scheduler.now},"wakeAt":{"null" if wake_at is None else wake_at}}}')
        frame = self.read()
        self._until = frame.get("until", 0)
        if frame.get("method") == "stop":
            self.finish(frame, {"result": {} if _end_children() else {"exiting": True}})
        if "method" in frame:
            self._dispatch(frame)
        elif frame.get("id") in self._callers:
            self._answers[frame["id"]] = frame
            scheduler.wake(self._callers[frame["id"]])
        scheduler.move_to(frame["now"])

    def _dispatch(self, event: Json) -> None:
        if self._free_main is not None:
            main, self._free_main, self._main_event = self._free_main, None, event
            self._scheduler.wake(main)
        else:
            self._scheduler.spawn(lambda: self._handle(event))

    def _flush(self, barrier: str) -> None:
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):  # The subject may have closed or replaced it.
                stream.flush()
        self._output.write("\n".join([*self._batch, barrier, ""]).encode())
        self._output.flush()
        self._batch.clear()


def _end_children() -> bool:
    """A child that outlived its case would call into the next. False leaves it to the kit, which ends the driver."""
    with suppress(ChildProcessError):
        while True:
            if waitpid(-1, os.WNOHANG)[0]:
                continue
            if not (left := descendants(os.getpid())):
                return False
            for pid in left:
                with suppress(ProcessLookupError):
                    kill(pid, SIGKILL)
            waitpid(-1, 0)
    return True


def as_error(error: BaseException) -> Json:
    if isinstance(error, Refusal):
        return {"code": error.code, "message": error.message}
    return {"code": "exception", "message": describe(error)}
