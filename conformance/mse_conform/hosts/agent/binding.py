"""`--agent MODULE:NAME`, in the child process. Libraries are loaded once, and the agent's own code for each case."""

import asyncio
import importlib
import inspect
import json
import os
import platform
import signal
import sys
import sysconfig
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from mse_conform.child import places, virtual_processes
from mse_conform.child.binding import Json, Kit, Refusal, add_libraries, describe, find, refuse_for_the_machine
from mse_conform.child.virtual_threads import end_interpreter
from mse_conform.hosts.agent.loopback import Loopback
from mse_conform.hosts.hermes.core_tap import CoreTap

_CANCEL_SECONDS = 2
_FORGETFUL = "the agent keeps its rules in memory alone, so a restart loses them; give Memory or Engine a folder"


class AgentBinding:
    def __init__(self, kit: Kit, settings_file: str) -> None:
        self._kit, self._settings = kit, json.loads(Path(settings_file).read_bytes())
        self._loopback = Loopback(kit)
        self._cancels: dict[int, Callable[[], bool]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        platform.platform()  # The providers' clients ask for this, which would start a process in every case.
        _CoreTap(kit, Path(settings_file).parent)
        for name, value in self._settings["environment"].items():
            os.environ[name] = value.format(url=self._loopback.url)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        places.own_folders.append(self._settings["folder"])
        sys.dont_write_bytecode = False  # Compiling a framework anew would take longer than the run.
        add_libraries(self._settings["paths"])
        for module in self._settings["libraries"]:
            with suppress(Exception):  # The agent's own import meets it too.
                importlib.import_module(module)
        sys.dont_write_bytecode = bool(self._settings["libraries"])

    def capabilities(self) -> list[str]:
        return []

    def handle(self, method: str, params: Json) -> Any:
        return getattr(self, f"_{method.removeprefix('agent.')}")(params)

    def _start(self, params: Json) -> None:
        os.chdir(self._settings["folder"])
        os.environ.update(HOME=params["home"], PWD=self._settings["folder"])
        self._loopback.listen()
        self._function = find(self._settings["name"])
        try:
            inspect.signature(self._function).bind("prompt", "session_id")
        except (TypeError, ValueError) as error:
            why = f"{self._settings['name']} must be a function that takes (prompt, session_id): {error}"
            raise Refusal("cannot_judge", why) from None

    def _turn(self, params: Json) -> None:
        """The first turn has the main thread, and keeps it if it is asynchronous, as in a real program."""
        number, task = params["number"], virtual_processes.processes.waits.scheduler.current
        self._cancels[number] = partial(_press_ctrl_c, task)
        try:
            answer = self._function(params["prompt"], params["sessionId"])
            if inspect.isgenerator(answer):
                list(answer)
        except BaseException as error:
            self._returned(number, error)
            return
        if inspect.isawaitable(answer) or inspect.isasyncgen(answer):
            self._on_the_loop(number, answer)
        else:
            self._returned(number, None)

    def _on_the_loop(self, number: int, answer: Any) -> None:
        async def turn() -> None:
            self._cancels[number] = partial(_cancel, asyncio.current_task())
            try:
                [_ async for _ in answer] if inspect.isasyncgen(answer) else await answer
            except BaseException as error:
                self._returned(number, error)
            else:
                self._returned(number, None)

        is_first, self._loop = self._loop is None, self._loop or asyncio.new_event_loop()
        asyncio.run_coroutine_threadsafe(turn(), self._loop)
        if is_first:
            self._loop.run_forever()

    def _returned(self, number: int, error: BaseException | None) -> None:
        said: Json = {"number": number, "error": error and describe(error)}
        try:
            if error:
                refuse_for_the_machine(error)
        except Refusal as refusal:
            said["trouble"] = refusal.message
        self._kit.call("agent.returned", said)

    def _cancel(self, params: Json) -> bool:
        return self._cancels[params["number"]]()

    def _exit(self, params: Json) -> Json:
        end_interpreter()
        folders = (*places.PACKAGE_FOLDERS, sysconfig.get_path("stdlib"), "/mse_ref/")
        files = {
            name: vars(module).get("__file__") for name, module in list(sys.modules.items()) if inspect.ismodule(module)
        }
        own = self._settings["name"].rpartition(":")[0].partition(".")[0]
        libraries = [
            name
            for name, file in files.items()
            if any(folder in str(file) for folder in folders) and name.partition(".")[0] != own
        ]
        return {"libraries": libraries, "elsewhere": list(self._loopback.elsewhere)}


class _CoreTap(CoreTap):
    def __init__(self, kit: Kit, folder: Path) -> None:
        super().__init__(kit, folder)
        self._in_memory: dict[int, Json] = {}

    def _at_home(self, config: Any) -> Any:
        """An agent may choose to forget at a restart, but not at each turn, so its engines in memory are numbered."""
        if not isinstance(config, dict) or not str(config.get("stateRoot")).startswith("/memory-of-process/"):
            return config
        if not self._in_memory:
            self._kit.call("host.complains", {"message": _FORGETFUL})
        self._in_memory[id(config)] = config
        return {**config, "stateRoot": f"/engine-in-memory/{list(self._in_memory).index(id(config)) + 1}"}


def _press_ctrl_c(task: Any) -> bool:
    def interrupt() -> None:
        is_main = threading.current_thread() is threading.main_thread()
        handler = signal.getsignal(signal.SIGINT) if is_main else None
        (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, None)

    virtual_processes.processes.waits.scheduler.interrupt(task, interrupt)
    return True


def _cancel(task: Any) -> bool:
    """False if a plain client blocks the loop, so that the turn cannot be reached."""
    is_reached = threading.Event()
    handles = [task.get_loop().call_soon_threadsafe(work) for work in (task.cancel, is_reached.set)]
    is_reached.wait(_CANCEL_SECONDS)
    for handle in handles:
        handle.cancel()
    return is_reached.is_set()
