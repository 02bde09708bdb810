"""The few Hermes modules that a learning plugin imports, and a record of what it looked for and did not find."""

import os
import sys
from contextvars import ContextVar
from functools import partial, reduce
from operator import getitem
from pathlib import Path
from types import ModuleType
from typing import Any

from mse_conform.child.binding import Json, Kit, Refusal, causes, lacking, refuse_for_the_machine
from mse_conform.hosts.hermes.model import auxiliary_client
from mse_conform.hosts.hermes.shapes import ROUTE

_TRY_LIVE = "the plugin uses {}, a part of Hermes that the scripted host lacks; try --live"


class Modules:
    """It stands last among the finders of modules, and so hears of every import that fails."""

    def __init__(self, kit: Kit, facts: Json, folder: Path, later: bool) -> None:
        self._facts, self._folder, self._later = facts, folder, later
        self.absent: list[str] = []
        """What the plugin looked for, and the real Hermes lacks too."""
        self.lacks: dict[str, str] = {}
        """By name, what is missing only here and would be there in a real Hermes, with what to do."""
        override: ContextVar[str | None] = ContextVar("hermes_home", default=None)

        def home() -> Path:
            return Path(override.get() or os.environ["HERMES_HOME"])

        places = {
            "get_hermes_home": home,
            "get_process_hermes_home": lambda: Path(os.environ["HERMES_HOME"]),
            "get_config_path": lambda: home() / "config.yaml",
            "get_env_path": lambda: home() / ".env",
        }
        self._add(
            "hermes_constants",
            **places,
            display_hermes_home=lambda: str(home()),
            get_hermes_dir=lambda new_subpath, old_name: home() / new_subpath,
            resolve_reasoning_config=lambda cfg, model="": None,
            get_hermes_home_override=override.get,
            set_hermes_home_override=lambda path: override.set(None if path is None else str(path)),
            reset_hermes_home_override=override.reset,
        )
        readers = dict.fromkeys(("load_config", "load_config_readonly", "read_raw_config"), _settings)
        routes = self._add("hermes_cli.runtime_provider", resolve_runtime_provider=lambda **_: {**ROUTE, "api_key": ""})
        settings = self._add(
            "hermes_cli.config", **places, **readers, load_env=dict, cfg_get=_setting, get_env_value=os.environ.get
        )
        client = self._add("agent.auxiliary_client", **auxiliary_client(kit, facts["model_calls"]))
        self._add("hermes_cli", __path__=[], config=settings, runtime_provider=routes)
        reader = partial(typed_beside_a_skill, facts["skill_marks"])
        skills = self._add("agent.skill_commands", extract_user_instruction_from_skill_message=reader)
        self._add("agent", __path__=[], auxiliary_client=client, skill_commands=skills)
        self._add("hermes_plugins", __path__=[])
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        frame, top = sys._getframe(1), name.partition(".")[0]
        while frame.f_back and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        if not Path(frame.f_code.co_filename).is_relative_to(self._folder) or self._is_beside(top):
            return
        if top in self._facts["modules"].split():
            self.lacks[name] = _TRY_LIVE.format(name)
        elif top not in sys.modules and top not in sys.stdlib_module_names:
            self.lacks[name] = lacking(name) + " (or try --live, if Hermes brings it)"

    def refuse_if_lacking(self, error: BaseException) -> None:
        """What only this environment lacks is no fault of the plugin's."""
        for cause in (cause for cause in causes(error) if isinstance(cause, ImportError | AttributeError)):
            for name, advice in self.lacks.items():
                if repr(name) in str(cause) or repr(name.rpartition(".")[2]) in str(cause):
                    raise Refusal("cannot_judge", advice) from None
            if isinstance(cause, ImportError) and self._is_beside(str(cause.name)):
                return
        refuse_for_the_machine(error)

    def _is_beside(self, name: str) -> bool:
        """Hermes does not put a plugin's folder on the path, so importing such a file by its bare name is a fault."""
        return (self._folder / f"{name}.py").is_file() or (self._folder / name / "__init__.py").is_file()

    def _note(self, module: str, member: str) -> None:
        is_known = member[0].islower() and not self._later
        if is_known and member not in self._facts["members"][module].split():
            self.absent.append(f"{module}.{member}")
        else:
            self.lacks[f"{module}.{member}"] = _TRY_LIVE.format(f"{module}.{member}")

    def _add(self, name: str, **members: Any) -> ModuleType:
        def missing(member: str) -> Any:
            if not member.startswith("__"):
                self._note(name, member)
            raise AttributeError(f"module {name!r} has no attribute {member!r}")

        module = sys.modules[name] = ModuleType(name)
        vars(module).update(members, **({"__getattr__": missing} if name in self._facts["members"] else {}))
        return module


def typed_beside_a_skill(marks: Json, content: object) -> str | None:
    if not isinstance(content, str):
        return None
    if not content.startswith(marks["opening"]):
        return content
    for form, split in ((marks["bundle"], str.partition), (marks["single"], str.rpartition)):
        if form["sign"] in content:
            _, found, rest = split(content, form["before"])
            return (found and rest.partition(form["after"])[0].strip()) or None
    return None


def _settings() -> Json:
    return {"model": {"default": ROUTE["model"], "provider": ROUTE["provider"], "base_url": ROUTE["base_url"]}}


def _setting(settings: Any, *keys: str, default: Any = None) -> Any:
    try:
        return reduce(getitem, keys, settings) if isinstance(settings, dict) else default
    except (KeyError, TypeError):
        return default
