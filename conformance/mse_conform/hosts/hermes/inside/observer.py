"""Getting into Hermes's process without a change to its home, and finding the adapter there."""

import atexit
import functools
import importlib.util
import inspect
import json
import os
import re
import site
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from ...live.inside.core_command import core_command
from ...live.inside.log import FOLDER, Json, Log
from .turns import Firing, Turns

_NAMES_A_CORE = re.compile(rb"MSE_LEARN_CLI|mse[-_](ref|learning)")
_LEGACY = "missher-evolution"


def install() -> None:
    """Called by the `sitecustomize` that the kit puts on PYTHONPATH."""
    observer = Observer(log := Log())
    for path in log.settings.get("paths", ()):
        site.addsitedir(path)
    patches = {"hermes_cli.plugins": observer.watch_plugins, "run_agent": observer.watch_agent}
    patches["mse_ref.core.core"] = observer.watch_engine
    sys.meta_path.insert(0, _AfterImport(patches))
    hidden = PathFinder.find_spec("sitecustomize", [path for path in sys.path if path != FOLDER])
    if hidden and hidden.loader:
        hidden.loader.exec_module(importlib.util.module_from_spec(hidden))


class _AfterImport:
    def __init__(self, patches: dict[str, Callable[[Any], None]]) -> None:
        self._patches = patches

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        patch = self._patches.pop(name, None)
        spec = importlib.util.find_spec(name) if patch else None
        if patch and spec:
            _around(spec.loader, "exec_module", lambda run, module: (run(module), patch(module)))
        return spec


def _around(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    """From now on `owner.name(...)` is `wrapper(original, ...)`."""
    original = getattr(owner, name)
    setattr(owner, name, functools.wraps(original)(lambda *args, **kwargs: wrapper(original, *args, **kwargs)))


class Observer:
    def __init__(self, log: Log) -> None:
        self._log, self._turns = log, Turns(log)
        self._thread = threading.local()
        self._contexts: dict[str, Any] = {}
        self._adapter: str | None = None
        self._hooks: list[tuple[str, str]] = []
        self._editors: set[str] = set()
        self._started = False

    def watch_plugins(self, plugins: Any) -> None:
        # The commands that the agent runs are not to be observed.
        paths = [path for path in os.environ.pop("PYTHONPATH", "").split(os.pathsep) if path != FOLDER]
        os.environ.update({"PYTHONPATH": os.pathsep.join(paths)} if any(paths) else {})
        if not self._log.claim():
            return
        if "stores" not in self._log.settings:
            self._watch_exit()
        self._known_hooks = plugins.VALID_HOOKS
        _around(subprocess.Popen, "__init__", self._popen)
        _around(plugins.PluginContext, "__init__", self._new_context)
        _around(plugins.PluginContext, "register_hook", self._register_hook)
        _around(plugins.PluginContext, "register_middleware", self._register_middleware)
        _around(plugins.PluginContext, "register_command", self._register_command)
        _around(plugins.PluginManager, "discover_and_load", self._load)
        _around(plugins.PluginManager, "invoke_hook", self._invoke)
        # Hermes skips the hooks that no plugin has registered.
        _around(plugins.PluginManager, "has_hook", lambda has, own, name: name in Turns.HOOKS or has(own, name))

    def watch_agent(self, run_agent: Any) -> None:
        def run(original: Any, *args: Any, **kwargs: Any) -> Any:
            with self._turns.running():
                return original(*args, **kwargs)

        _around(run_agent.AIAgent, "run_conversation", run)

    def watch_engine(self, module: Any) -> None:
        """A core that a plugin imports. In a live run the tap answers in its place, as for any other."""

        def make(original: Any, core: Any, config: Json, **options: Any) -> None:
            original(core, config, **options)
            root = {"stateRoot": f"/memory-of-process/{os.getpid()}"} if options.get("in_memory") else {}
            core.tapped_config = {**config, **root}

        def call(original: Any, core: Any, op: str, request: Json | None) -> Any:
            if not self._started or getattr(self._thread, "is_operator", False):
                return original(core, op, request)
            if "stores" in self._log.settings:
                sent = json.dumps({"config": core.tapped_config, "op": op, "input": request or {}}, ensure_ascii=False)
                tap = subprocess.run(
                    self._log.settings["tap"], input=sent.encode(errors="backslashreplace"), stdout=subprocess.PIPE
                )
                if not (reply := json.loads(tap.stdout))["ok"]:
                    raise module.MseError(reply["code"])
                return reply
            wire = {"config": core.tapped_config, "imported": True}
            id = self._log.begin("call", f"core.{op}", {**(request or {}), "$wire": wire})
            try:
                self._log.end(id, result=(reply := original(core, op, request)))
            except module.MseError as error:
                self._log.end(id, result={"ok": False, "code": error.code})
                raise
            return reply

        _around(module.Core, "__init__", make)
        _around(module.Core, "call", call)

    def _watch_exit(self) -> None:
        def note(own: int = os.getpid()) -> None:
            if self._started and os.getpid() == own:
                self._log.begin("note", "host.exited", {})

        def leave(original: Any, status: int) -> None:
            note()
            original(status)

        atexit.register(note)  # Before any plugin's, so it runs after them.
        _around(os, "_exit", leave)

    def _popen(self, original: Any, process: Any, args: Any, *more: Any, **options: Any) -> None:
        words = core_command(args, options)
        is_operator = getattr(self._thread, "is_operator", False)
        if words and not is_operator and os.path.exists(FOLDER):  # A daemon may outlive its recording.
            args, options = [*self._log.settings["tap"], *words], {**options, "shell": False}
        original(process, args, *more, **options)

    def _new_context(self, original: Any, context: Any, manifest: Any, *args: Any, **kwargs: Any) -> None:
        original(context, manifest, *args, **kwargs)
        if manifest.source != "bundled":
            self._contexts[manifest.name] = context

    def _register_hook(self, original: Any, context: Any, hook_name: str, callback: Any) -> Any:
        plugin = context.manifest.name
        self._hooks.append((plugin, hook_name))

        def observed(**arguments: Any) -> Any:
            firing: Firing | None = getattr(self._thread, "firing", None)
            if firing is None or plugin != self._adapter:
                return callback(**arguments)
            self._thread.in_adapter = True
            try:
                firing.results.append(result := callback(**arguments))
            except Exception as error:
                firing.errors.append(error)
                raise
            finally:
                self._thread.in_adapter = False
            return result

        return original(context, hook_name, functools.wraps(callback)(observed))

    def _register_middleware(self, original: Any, context: Any, kind: str, callback: Any) -> Any:
        plugin = context.manifest.name
        if kind != "llm_request":
            return original(context, kind, callback)
        self._editors.add(plugin)

        def observed(**arguments: Any) -> Any:
            return self._turns.edit(callback, arguments) if plugin == self._adapter else callback(**arguments)

        return original(context, kind, observed)

    def _register_command(self, original: Any, context: Any, name: str, handler: Any, *args: Any, **kwargs: Any) -> Any:
        def unobserved(*given: Any, **named: Any) -> Any:
            """The operator may ask for what an adapter must never do unasked."""
            if context.manifest.name == self._adapter:
                self._log.begin("note", "host.command", {})
            self._thread.is_operator = True
            try:
                return handler(*given, **named)
            finally:
                self._thread.is_operator = False

        return original(context, name, unobserved, *args, **kwargs)

    def _invoke(self, original: Any, manager: Any, hook_name: str, **arguments: Any) -> Any:
        outer = getattr(self._thread, "firing", None)
        with self._turns.firing(hook_name, arguments) as self._thread.firing:
            try:
                return original(manager, hook_name, **arguments)
            finally:
                self._thread.firing = outer

    def _load(self, original: Any, manager: Any, *args: Any, **kwargs: Any) -> Any:
        if self._started:
            return original(manager, *args, **kwargs)
        self._started = True
        params = {"home": str(importlib.import_module("hermes_constants").get_hermes_home())}
        id = self._log.begin("event", "start", params)
        result = original(manager, *args, **kwargs)
        rows = {row["name"]: row for row in manager.list_plugins() if row["source"] != "bundled"}
        only = self._log.settings.get("only")  # In a live run, the one plugin that is installed.
        self._adapter = only or self._log.settings.get("plugin") or self._likeliest()
        row = rows.get(self._adapter) or next((row for row in rows.values() if row["key"] == self._adapter), None)
        if only and (row is None or row["kind"] == "model-provider"):
            why = next(iter(self._log.settings["refusals"]), f"Hermes finds no plugin named {only}")
            self._log.begin("note", "host.rejected", {"message": why})
        elif row is None:
            wanted = f"no plugin named {self._adapter}" if self._adapter else "no one plugin that is the adapter"
            why = f"Hermes has {wanted}; it found {', '.join(rows) or 'none'}. Enable it, or name it with --plugin"
            self._log.begin("note", "host.unfit", {"message": why})
        else:
            self._adapter = row["name"]
            if not row["enabled"]:
                why = f"Hermes could not load {self._adapter}: {row['error']}"
                self._log.begin("note", "host.rejected", {"message": why})
        legacy = {"legacy": True} if rows.get(_LEGACY, {}).get("enabled") else {}
        settings = {"projectKey": os.environ.get("HERMES_MSE_PROJECT_KEY") or os.getcwd()}
        settings |= {"environmentId": name} if (name := os.environ.get("HERMES_MSE_ENVIRONMENT")) else {}
        self._log.end(id, result=self._about(), amends={**legacy, **settings})
        return result

    def _likeliest(self) -> str | None:
        names = [name for name in self._contexts if name != _LEGACY]
        if len(names) > 1:
            files = {name: Path(self._contexts[name].manifest.path or FOLDER).glob("*.py") for name in names}
            names = [name for name in names if any(_NAMES_A_CORE.search(file.read_bytes()) for file in files[name])]
        return names[0] if len(names) == 1 else None

    def _about(self) -> Json:
        host = f"Hermes {sys.modules['hermes_cli'].__version__}"
        unknown = [hook for plugin, hook in self._hooks if plugin == self._adapter and hook not in self._known_hooks]
        service = getattr(self._contexts.get(self._adapter or ""), "mse_learning", None)
        capabilities = ["config", "environment", "secondTries", *["editsRequests"] * (self._adapter in self._editors)]
        for name, capability in (
            ("verification", "checks"),
            ("verify_artifact", "artifacts"),
            ("set_enabled", "pause"),
        ):
            with suppress(AttributeError):
                _around(service, name, functools.partial(self._service_call, name))
                capabilities.append(capability)
        warnings = [f"{host} has no hook named {hook!r}" for hook in unknown]
        return {"host": host, "capabilities": capabilities, "warnings": warnings}

    def _service_call(self, name: str, original: Any, *args: Any, **kwargs: Any) -> Any:
        """A verifier or the operator calls the adapter. What the adapter tells itself is no evidence."""
        if getattr(self._thread, "in_adapter", False):
            return original(*args, **kwargs)
        given = inspect.signature(original).bind(*args, **kwargs).arguments
        id = self._log.begin("event", *_service_event(name, given))
        self._thread.in_adapter, result = True, None
        try:
            result = original(*args, **kwargs)
        finally:
            self._thread.in_adapter = False
            self._log.end(id, result=result if isinstance(result, bool) else None)
        return result


def _service_event(name: str, given: Json) -> tuple[str, Json]:
    if name == "set_enabled":
        return "resume" if next(iter(given.values())) else "pause", {}
    ids = {"sessionId": str(given.get("session_id")), "turnId": str(given.get("turn_id"))}
    if name == "verify_artifact":
        return "artifact", {**ids, "lessonId": str(given.get("lesson_id")), "source": [], "artifact": []}
    stated = {"lessonIds": given.get("lesson_ids"), "expectedVersion": given.get("expected_version")}
    check = {"checkId": str(given.get("check_id")), "passed": given.get("passed") is True}
    return "check", {**ids, **check, **{key: value for key, value in stated.items() if value is not None}}
