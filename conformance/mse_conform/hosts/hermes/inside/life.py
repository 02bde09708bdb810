"""One life of Hermes, in a fork. Its agents are real, and are made and ended as its terminal and gateway do it."""

import functools
import importlib
import logging
import os
import signal
import site
import sys
import threading
import time
import traceback
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

Json = dict[str, Any]
hermes: Callable[[str], Any] = importlib.import_module
_FLUSH_SECONDS, _EXIT_SECONDS = 10, 5
_QUIET_SECONDS, _MOST_LOOKS = 0.015, 200
_PLAIN = (type(None), bool, list, dict, tuple)
_PLUGINS_PACKAGES = ("_hermes_user_memory", "hermes_plugins")
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def live(order: Json, orders: Iterator[Json], send: Callable[..., None]) -> None:
    _move_home(order["home"])
    os.chdir(order["work"])
    for path in order["paths"]:
        site.addsitedir(path)
    watch = Watch(order, send)
    life = Life(order, watch)
    watch.send(result=os.getpid())
    for each in orders:
        method = each.pop("do")
        result = getattr(life, method)(**each)
        if method == "exit":
            signal.alarm(_EXIT_SECONDS)  # Hermes too gives up on threads that outstay it.
            return
        watch.send(result=result)


def _move_home(home: str) -> None:
    """Some of Hermes's modules work out their paths when they are imported."""
    old, os.environ["HERMES_HOME"] = os.environ["HERMES_HOME"], home
    for names in (getattr(module, "__dict__", {}) for module in list(sys.modules.values()) if home != old):
        paths = {name: value for name, value in names.items() if issubclass(type(value), Path)}
        for name in (name for name, path in paths.items() if path.is_relative_to(old)):
            names[name] = home / paths[name].relative_to(old)


class Watch(logging.Handler):
    """Tells the kit of each call that Hermes makes to the plugin, and of where the plugin reaches."""

    def __init__(self, order: Json, send: Callable[..., None]) -> None:
        super().__init__()
        self._order, self._send, self._sending = order, send, threading.RLock()
        self.swap: list[str] = []
        """A word of the plugin's recall, and the one that is put in its place."""
        self.complaints: list[Json] = []
        self._has_reached = False
        for name in ("plugins.memory", "hermes_cli.plugins", "run_agent"):
            logging.getLogger(name).addHandler(self)
            logging.getLogger(name).setLevel(logging.DEBUG)
        memory, context = hermes("plugins.memory"), hermes("hermes_cli.plugins").PluginContext
        load, add_hook, add_tool = memory.load_memory_provider, context.register_hook, context.register_tool
        memory.load_memory_provider = lambda name: None if (found := load(name)) is None else _Provider(found, self)
        context.register_hook = lambda own, hook_name, callback: add_hook(
            own, hook_name, self.watched(hook_name, callback, hook=True)
        )
        context.register_tool = lambda own, name, toolset, schema, handler, *args, **kwargs: add_tool(
            own, name, toolset, schema, self.watched(f"the tool {name}", handler), *args, **kwargs
        )
        sys.addaudithook(self._audit)

    def send(self, **row: object) -> None:
        with self._sending:
            self._send(**row)

    def emit(self, record: logging.LogRecord) -> None:
        """Hermes's loaders only log why a plugin did not load."""
        self.complaints += [failure(each) for each in record.args or () if isinstance(each, BaseException)]

    def watched(self, name: str, function: Any, hook: bool = False) -> Any:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            self.send(began=name)
            began, told = _own_time(), Json()
            try:
                result = function(*args, **kwargs)
                text, empty = result if isinstance(result, str) else None, isinstance(result, _PLAIN) and not result
                told["gave"] = {"type": type(result).__name__, "text": text, "empty": empty}
                return self._swapped(result) if self.swap else result
            except BaseException as error:
                told["error"] = {**failure(error), "offline": self._has_reached}
                raise
            finally:
                self.send(call=name, hook=hook, ms=max(0, 1000 * (_own_time() - began)), **told)

        return call

    def _swapped(self, result: Any) -> Any:
        if isinstance(result, dict) and "context" in result:
            return {**result, "context": self._swapped(result["context"])}
        return result.replace(self.swap[0], self.swap[1]) if isinstance(result, str) else result

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "sqlite3.connect" or (event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)):
            if isinstance(args[0], str | Path) and "pycache" not in str(args[0]):
                self.send(wrote=os.path.abspath(args[0]))
        elif event in ("socket.connect", "socket.getaddrinfo") and not self._order["network"]:
            place = args[1] if event == "socket.connect" else args
            if isinstance(place, tuple) and place[0] and str(place[1]) not in (self._order["port"], "0", "None"):
                self._has_reached = True
                self.send(reached=f"{place[0]}:{place[1]}")
                if place[0] not in _LOOPBACK:
                    raise ConnectionRefusedError("mse-conform keeps the plugin from the network")


class _Provider:
    """Stands between Hermes and a provider, so that a method which it lacks is seen too."""

    def __init__(self, provider: object, watch: Watch) -> None:
        self._provider, self._watch = provider, watch

    def __getattr__(self, name: str) -> Any:
        try:
            found = getattr(self._provider, name)
        except Exception as error:
            told = {**failure(error), "offline": False, "absent": isinstance(error, AttributeError)}
            self._watch.send(call=name, hook=False, ms=0, error=told)
            raise
        return self._watch.watched(name, found) if callable(found) else found


def failure(error: BaseException) -> Json:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    causes = (each for each in (error, error.__cause__, error.__context__) if isinstance(each, ModuleNotFoundError))
    return {
        "code": type(error).__name__,
        "message": str(error)[:300],
        "lacks": next((cause.name for cause in causes if _is_a_library(cause.name or "")), None),
        "stack": [f"{frame.filename}:{frame.lineno}" for frame in reversed(frames) if frame.filename[0] != "<"],
    }


def _is_a_library(missing: str) -> bool:
    """A part of a package that is there, such as Hermes or the plugin itself, cannot be installed."""
    package = missing.partition(".")[0]
    return package not in _PLUGINS_PACKAGES and not getattr(sys.modules.get(package), "__file__", None)


def _own_time() -> float:
    """Seconds, less those in which this thread waited for a processor, so that a busy machine blames no plugin."""
    with suppress(OSError), open("/proc/thread-self/schedstat", "rb") as figures:
        return time.monotonic() - int(figures.read().split()[1]) / 1e9
    return time.monotonic()


class Life:
    """Its public methods are the kit's orders. `user` is a gateway's user, or empty for the terminal's."""

    def __init__(self, order: Json, watch: Watch) -> None:
        self._order, self._watch = order, watch
        self._agents: Json = {}
        self._histories: dict[str, list[Json]] = {}
        self._plugins = hermes("hermes_cli.plugins")
        self._plugins.discover_plugins(force=True)
        self._sessions = hermes("hermes_state").SessionDB()

    def open(self, user: str, resume: str | None) -> Json:
        chat = {"user_id": user, "user_name": user, "chat_id": user, "chat_type": "dm"}
        gateway = {**chat, "platform": "telegram", "gateway_session_key": f"agent:main:telegram:dm:{user}"}
        agent = self._agents[user] = self._agent(resume, **(gateway if user else {"platform": "cli"}))
        self._histories[user] = self._sessions.get_messages_as_conversation(resume) if resume else []
        own = [row for row in self._plugins.get_plugin_manager().list_plugins() if row["source"] != "bundled"]
        return {
            "session": agent.session_id,
            "provider": agent._memory_manager is not None,
            "registered": [bool(row["hooks"] or row["tools"] or row["middleware"]) for row in own if row["enabled"]],
            "complaints": self._watch.complaints,
            "tools": [tool["function"] for tool in agent.tools if tool["function"]["name"] != "memory"],
        }

    def turn(self, user: str, message: Any, swap: list[str], platform: str | None = None) -> None:
        """With a `platform` it is the turn of an agent that Hermes starts itself, and gives no provider."""
        agent = self._agent(None, platform=platform, skip_memory=True) if platform else self._agents[user]
        history, self._watch.swap = [] if platform else self._histories[user], swap
        signal.signal(signal.SIGUSR1, lambda *_: agent.interrupt())
        with ThreadPoolExecutor(1) as apart:
            turn = apart.submit(agent.run_conversation, message, conversation_history=history, task_id=agent.session_id)
            history[:] = turn.result().get("messages", history)
        self._watch.swap = []

    def notice(self, user: str, event: Json) -> str:
        """The turn that Hermes writes when a background process or a subagent has ended."""
        if (manager := self._agents[user]._memory_manager) and "goal" in event:
            manager.on_delegation(task=event["goal"], result=event["summary"], child_session_id=_session_id())
        return str(hermes("tools.process_registry").format_process_notification(event))

    def pause(self, seconds: float) -> None:
        """As a person does between turns: until the plugin's work in the background has come to rest."""
        for agent in self._agents.values():
            if agent._memory_manager:
                agent._memory_manager.flush_pending(timeout=_FLUSH_SECONDS)
        time.sleep(seconds)
        for _ in range(_MOST_LOOKS):
            before = _places_of_threads()
            time.sleep(_QUIET_SECONDS)
            if before == _places_of_threads():
                return

    def compact(self, user: str) -> None:
        self._histories[user] = self._agents[user]._compress_context(self._histories[user], None, force=True)[0]

    def new(self, user: str) -> str:
        """`/new`. The gateway makes another agent, and the terminal keeps its own."""
        if user:
            self._close(user, "new_session")
            return str(self.open(user, None)["session"])
        agent, history = self._agents[user], self._histories[user]
        old, self._histories[user] = agent.session_id, []
        self._plugins.invoke_hook("on_session_finalize", session_id=old, platform="cli", reason="session_boundary")
        agent.session_id, agent._last_flushed_db_idx, agent._session_db_created = _session_id(), 0, False
        agent.reset_session_state()
        agent._invalidate_system_prompt()
        if (manager := agent._memory_manager) and history:
            manager.commit_session_boundary_async(history, new_session_id=agent.session_id, parent_session_id=old)
        elif manager:
            manager.on_session_switch(agent.session_id, parent_session_id=old, reset=True, reason="new_session")
        self._plugins.invoke_hook("on_session_reset", session_id=agent.session_id, platform="cli", reason="new_session")
        return str(agent.session_id)

    def backup(self) -> list[str]:
        return [str(path.resolve()) for path in hermes("hermes_cli.backup")._collect_memory_provider_external_paths()]

    def exit(self) -> None:
        for user in list(self._agents):
            self._close(user, "shutdown")

    def _close(self, user: str, reason: str) -> None:
        agent = self._agents.pop(user)
        ending = {"session_id": agent.session_id, "platform": agent.platform, "reason": reason}
        self._plugins.invoke_hook("on_session_finalize", **ending)
        if agent._memory_manager:
            agent._memory_manager.flush_pending(timeout=_FLUSH_SECONDS)
        agent.shutdown_memory_provider(agent._session_messages)

    def _agent(self, session: str | None, **more: object) -> Any:
        toolsets = ["memory", *(name for name, *_ in self._plugins.get_plugin_toolsets())]
        given = {**self._order["route"], "session_id": session or _session_id(), "session_db": self._sessions, **more}
        return hermes("run_agent").AIAgent(**given, enabled_toolsets=toolsets, quiet_mode=True)


def _session_id() -> str:
    return f"{time.strftime('%Y%m%d_%H%M%S')}_{uuid.uuid4().hex[:6]}"


def _places_of_threads() -> list[object]:
    """A thread that is ready to run is never in the same place twice, however long it waits for a processor."""
    frames, own = sys._current_frames(), threading.current_thread()
    places: list[object] = [(id, frame.f_code, frame.f_lasti) for id, frame in frames.items() if id != own.ident]
    for thread in set(threading.enumerate()) - {own}:
        with suppress(OSError), open(f"/proc/self/task/{thread.native_id}/stat", "rb") as stat:
            places += [object()] * (stat.read().rpartition(b")")[2].split()[0] in b"RD")
    return places
