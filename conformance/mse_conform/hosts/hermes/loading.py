"""Importing a plugin folder as Hermes does."""

import ast
import importlib
import importlib.util
import sys
from contextlib import suppress
from pathlib import Path

from mse_conform.child.binding import Refusal, describe
from mse_conform.hosts.hermes.context import HOOKS, PluginContext

# What Hermes 0.19.0 installs: its own modules, then its dependencies.
_IN_HERMES = frozenset(
    """acp_adapter agent batch_runner cli cron gateway hermes_bootstrap hermes_cli hermes_constants hermes_logging
    hermes_state hermes_time mcp_serve model_tools plugins providers run_agent tools toolset_distributions toolsets
    trajectory_compressor tui_gateway utils
    PIL anyio certifi click croniter cryptography dateutil dotenv fastapi fire httpx jwt markdown openai packaging
    pathspec prompt_toolkit psutil pydantic pytz requests ruamel tenacity tqdm typing_extensions urllib3
    websockets""".split()  # noqa: SIM905
)
_IMPORTED_AHEAD = (sys.stdlib_module_names - {"antigravity", "this", "__main__"}) | {"mse_ref", "mse_conform", "yaml"}
_MOST_FILES = 50


def import_ahead(folder: Path) -> None:
    """The libraries that the plugin names, once for all the forks. The plugin's own code runs in each."""
    for file in sorted(folder.rglob("*.py"), key=lambda file: len(file.parts))[:_MOST_FILES]:
        with suppress(Exception):  # Loading the plugin reports what is wrong with it.
            for node in ast.walk(ast.parse(file.read_bytes())):
                names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
                names += [node.module] if isinstance(node, ast.ImportFrom) and node.module and not node.level else []
                for name in names:
                    if name.partition(".")[0] in _IMPORTED_AHEAD:
                        with suppress(Exception):
                            importlib.import_module(name)


def refuse_if_hermes_is_needed(error: BaseException, message: str) -> None:
    if isinstance(error, ImportError) and (error.name or "").partition(".")[0] in _IN_HERMES:
        raise Refusal("needs_host", f"{message}. The scripted host lacks this part of Hermes; try --live") from None


def load(folder: Path, shown_as: str, context: PluginContext) -> list[str]:
    """Import the plugin and have it register. Returns what Hermes would complain of."""
    name = f"hermes_plugins.{folder.name.replace('-', '_').replace('.', '_')}"
    spec = importlib.util.spec_from_file_location(
        name, folder / "__init__.py", submodule_search_locations=[str(folder)]
    )
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    doing = "importing the plugin"
    try:
        spec.loader.exec_module(module)
        doing = "register(ctx)"
        if callable(getattr(module, "register", None)):
            module.register(context)
    except BaseException as error:
        message = f"{doing} raised {describe(error)}".replace(str(folder), shown_as.rstrip("/"))
        refuse_if_hermes_is_needed(error, message)
        raise Refusal("load_failed", message) from None
    if not callable(getattr(module, "register", None)):
        raise Refusal("load_failed", f"{shown_as} has no register function in its __init__.py")
    warnings = [f"Hermes 0.19.0 has no hook named {hook!r}" for hook in context.hooks if hook not in HOOKS]
    if not any((folder / manifest).is_file() for manifest in ("plugin.yaml", "plugin.yml")):
        warnings.append("without a plugin.yaml, Hermes does not find a plugin's folder")
    return warnings
