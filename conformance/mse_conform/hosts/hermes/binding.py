"""`--hermes PLUGIN_DIR`, in the child process."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from mse_conform.child.binding import Json, Kit, Refusal, add_libraries, describe
from mse_conform.child.lock_holder import LockHolder, is_reentrant
from mse_conform.child.virtual_threads import end_interpreter
from mse_conform.hosts.hermes import loading
from mse_conform.hosts.hermes.context import PluginContext, show_legacy
from mse_conform.hosts.hermes.core_tap import CoreTap
from mse_conform.hosts.hermes.hooks import Hooks
from mse_conform.hosts.hermes.modules import Modules

_PROJECT = "HERMES_MSE_PROJECT_KEY"
_SERVICE = {
    "checks": "verification",
    "artifacts": "verify_artifact",
    "pause": "set_enabled",
    "close": "close_session",
    "dispose": "dispose",
    "settlementStatus": "settlement_status",
}


class HermesBinding:
    def __init__(self, kit: Kit, settings_file: str) -> None:
        settings = json.loads(Path(settings_file).read_bytes())
        self._kit, self._holder = kit, LockHolder()
        self._plugin, self._facts, self._later = settings["plugin"], settings["facts"], settings["later"]
        CoreTap(kit, Path(settings_file).parent)
        add_libraries(self._plugin["paths"])
        loading.load_ahead(self._plugin, settings["patterns"])
        self._modules = Modules(kit, self._facts, Path(self._plugin["folder"]), settings["named_later"])

    def capabilities(self) -> list[str]:
        return []  # They are known only once the plugin has run, so the kit asks again with an event.

    def handle(self, method: str, params: Json) -> Any:
        name = method.replace(".", "_")
        if method == "start":
            return self._start(params)
        if not hasattr(Hooks, name) or params.get("reason") == "closed":
            return self._hooks.in_profile(params.get("sessionId"), lambda: getattr(self, f"_on_{name}")(params))
        try:
            with self._moved() if params.get("host", {}).get("moved") else nullcontext():
                result = getattr(self._hooks, name)(params)
        except Exception as own:  # What a hook raises is kept in `errors`, so this is the scripted host's own.
            raise Refusal("cannot_judge", f"the scripted Hermes could not play {method}: {own!r}") from None
        errors, self._hooks.errors = self._hooks.errors, []
        for error in errors:
            self._modules.refuse_if_lacking(error)
        if errors and not (result and result.get("context")):
            raise Refusal("exception", loading.as_the_users(self._plugin, describe(errors[0])))
        return result

    @property
    def _service(self) -> Any:
        return getattr(self._context, "mse_learning", None)

    def _start(self, params: Json) -> Json:
        self._home = Path(params["home"])
        project = params.get("projectKey")
        work = self._home.parent / "projects" / (project or "/none").lstrip("/")
        work.mkdir(parents=True, exist_ok=True)
        os.chdir(work)
        os.environ["HOME"] = str(self._home.parent)
        settings = {_PROJECT: project, "HERMES_MSE_ENVIRONMENT": params.get("environmentId")}
        os.environ.update(
            {name: value for name, value in settings.items() if value}, HERMES_HOME=str(self._home), PWD=str(work)
        )
        threading.excepthook = self._note_death
        self._context = PluginContext(self._plugin, self._facts, self._kit, self._later)
        self._hooks = Hooks(self._context, self._home.with_suffix(".sessions"))
        show_legacy(self._context, self._home, params.get("legacy", False))
        return loading.load(self._plugin, self._facts, self._context, self._modules)

    @contextmanager
    def _moved(self) -> Iterator[None]:
        """For one event, the process is in another project."""
        own = {_PROJECT: os.environ[_PROJECT]} if _PROJECT in os.environ else {}
        os.environ.update(dict.fromkeys(own, "/work/elsewhere"))
        with chdir(self._home.parent / "projects"):
            yield
        os.environ.update(own)

    def _note_death(self, died: threading.ExceptHookArgs) -> None:
        if isinstance(died.exc_value, Exception):
            message = loading.as_the_users(self._plugin, describe(died.exc_value))
            self._kit.call("host.complains", {"message": f"a thread of the plugin died of {message}"})

    def _on_capabilities(self, params: Json) -> Json:
        context = self._context
        found = {name for name, method in _SERVICE.items() if callable(getattr(self._service, method, None))}
        also = {
            "dispose": context._unloaders,
            "legacy": context._asked_for_legacy or "pause" in found,
            "lock": is_reentrant(getattr(self._service, "lock", None)),
            "editsRequests": context._manager._middleware.get("llm_request"),
        }
        return {
            "found": sorted(found | {name for name, has in also.items() if has}),
            "hooks": list(map(str, context._manager._hooks)),
            "patterns": loading.patterns_compiled(),
            "missed": context._missed,
            "absent": self._modules.absent,
            "lacks": list(self._modules.lacks.values()),
        }

    def _on_check(self, params: Json) -> bool | None:
        if not hasattr(self._service, "verification"):
            return None
        names = {"lessonIds": "lesson_ids", "expectedVersion": "expected_version"}
        options = {name: params[key] for key, name in names.items() if key in params}
        return bool(
            self._service.verification(
                params["sessionId"], params["turnId"], params["checkId"], params["passed"], **options
            )
        )

    def _on_artifact(self, params: Json) -> None:
        self._service.verify_artifact(
            *(params[key] for key in ("sessionId", "turnId", "lessonId", "source", "artifact"))
        )

    def _on_session_end(self, params: Json) -> None:
        self._service.close_session(params["sessionId"])

    def _on_pause(self, params: Json) -> None:
        self._service.set_enabled(False)

    def _on_resume(self, params: Json) -> None:
        self._service.set_enabled(True)

    def _on_legacy(self, params: Json) -> None:
        show_legacy(self._context, self._home, params["present"])

    def _on_dispose(self, params: Json) -> None:
        for unload in [self._service.dispose] if hasattr(self._service, "dispose") else self._context._unloaders:
            unload()

    def _on_exit(self, params: Json) -> None:
        end_interpreter()

    def _on_lock_hold(self, params: Json) -> Json:
        return self._holder.hold(self._service.lock)

    def _on_lock_release(self, params: Json) -> None:
        self._holder.release()

    def _on_status_settlements(self, params: Json) -> Any:
        waiting = _plain(self._service.settlement_status())
        past = _plain(getattr(self._service, "settlement_history", list)())
        rows = [{**row, "past": True} for row in past if isinstance(row, dict)]
        return waiting + rows if isinstance(waiting, list) else waiting


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, str | int | None):
        return value
    return [_plain(item) for item in value] if hasattr(value, "__iter__") else repr(value)
