"""The scripted loader and Hermes's own, on the same plugins; and the profile against Hermes's source."""

import itertools
import json
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from mse_conform import hosts
from mse_conform.attach.subjects import attach
from mse_conform.attach.target import Target
from mse_conform.hosts.hermes.modules import typed_beside_a_skill
from mse_conform.runner.case import Case
from mse_conform.runner.trouble import LoadFailed
from mse_conform.suites import suite_for

HOOK = "def register(ctx):\n    ctx.register_hook('pre_llm_call', lambda **_: 'seen')\n"
NAMED = "name: p\n"
ENTRY = "[project]\nname = 'p'\n[project.entry-points.'hermes_agent.plugins']\np = '{}'\n"


def folder(manifest=NAMED, source=HOOK, **more):
    return {"plugin.yaml": manifest, "__init__.py": source, **{f"{name}.py": text for name, text in more.items()}}


def calling(call):
    return folder(source=f"{HOOK}    ctx.{call}\n")


LOADS = {
    "plain": folder(),
    "an empty manifest": folder(""),
    "plugin.yml": {"plugin.yml": NAMED, "__init__.py": HOOK},
    "a BOM and CRLF": folder("\ufeffversion: 1.0\r\n\r\nname: p\r\n"),
    "a key given twice": folder("name: other\nname: p\n"),
    "an unknown kind": folder(NAMED + "kind: memory\n", "'MemoryProvider'\n" + HOOK),
    "a stated kind outranks the wording": folder(NAMED + "kind: standalone\n", "'MemoryProvider'\n" + HOOK),
    "the word comes late": folder(source=HOOK + "#" * 8192 + "MemoryProvider"),
    "one word of two": folder(source="'ProviderProfile'\n" + HOOK),
    "named by its manifest": folder("name: my-name\n", "from hermes_plugins.my_name.own import *\n", own=HOOK),
    "a guarded later method": calling("on_unload(int) if hasattr(ctx, 'on_unload') else None"),
    "a command": calling("register_command('mse', print, description='Status')"),
    "an entry point": {"pyproject.toml": ENTRY.format("pkg"), "src/pkg/__init__.py": HOOK},
}
REFUSED = {
    "no manifest": {"__init__.py": HOOK},
    "no module": {"plugin.yaml": NAMED},
    "a colon in a value": folder(NAMED + "description: MSE: learns\n"),
    "a tab": folder(NAMED + "hooks:\n\t- pre_llm_call\n"),
    "a list": folder("- name: p\n"),
    "two documents": folder(NAMED + "---\n" + NAMED),
    "an impossible date": folder(NAMED + "version: 2026-13-01\n"),
    "UTF-16": folder(NAMED.encode("utf-16")),
    "a number for a name": folder("name: 12\n"),
    "exclusive": folder(NAMED + "kind: ' Exclusive'\n"),
    "model-provider": folder(NAMED + "kind: model-provider\n"),
    "mentions MemoryProvider": folder(source="# Not a MemoryProvider.\n" + HOOK),
    "mentions a model provider": folder(source="# register_provider, ProviderProfile\n" + HOOK),
    "named by its folder": folder("name: my-name\n", "from hermes_plugins.p.own import *\n", own=HOOK),
    "a sibling by its bare name": folder(source="from own import *\n", own=HOOK),
    "a name that Hermes has taken": folder(
        source="import os, sys\nsys.path.insert(0, os.path.dirname(__file__))\nfrom utils import register\n", utils=HOOK
    ),
    "a function that Hermes lacks": folder(source="from hermes_cli.config import split_model\n" + HOOK),
    "no register": folder(source="register = None\n"),
    "an async register": folder(source="async " + HOOK),
    "an async hook": folder(source="async def hook(**_): return 'seen'\n" + HOOK.replace("lambda **_: 'seen'", "hook")),
    "on_unload": calling("on_unload(int)"),
    "has_plugin in a hook": folder(source=HOOK.replace("'seen'", "ctx.has_plugin('other') or 'seen'")),
    "a wrong keyword": calling("register_command('mse', callback=print)"),
    "an entry point to the function": {"pyproject.toml": ENTRY.format("pkg:register"), "src/pkg/__init__.py": HOOK},
}
PLUGINS = LOADS | REFUSED

IN_HERMES = """
import json, os, sys
from hermes_cli import plugins

for home in sys.argv[1:]:
    if not os.fork():
        os.environ["HERMES_HOME"], works = home, False
        sys.path += [f"{home}/site", f"{home}/plugins/p/src"]
        try:
            manager = plugins.PluginManager()
            manager.discover_and_load()
            loaded = any(row["enabled"] for row in manager.list_plugins() if row["source"] != "bundled")
            works = loaded and manager.invoke_hook("pre_llm_call") == ["seen"]
        finally:
            print(json.dumps(works), flush=True)
            os._exit(0)
    os.wait()
"""
FACTS_IN_HERMES = """
import importlib, inspect, json, sys
from agent.auxiliary_client import call_llm
from agent.plugin_llm import PluginLlm
from hermes_cli import plugins

def written(function):
    words = []
    for each in inspect.signature(function).parameters.values():
        words += ["*"] * (each.kind is each.KEYWORD_ONLY and "*" not in words)
        words.append("**" * (each.kind is each.VAR_KEYWORD) + each.name + "=" * (each.default is not each.empty))
    return " ".join(word for word in words if word != "self")

def names(module):
    return " ".join(sorted(name for name in vars(importlib.import_module(module)) if name[0].islower()))

methods = inspect.getmembers(plugins.PluginContext, inspect.isfunction)
asking = call_llm, PluginLlm.complete, PluginLlm.complete_structured
played = ("register_hook", "register_middleware")
print(json.dumps({
    "hooks": sorted(plugins.VALID_HOOKS),
    "middleware": sorted(plugins.VALID_MIDDLEWARE),
    "idle_methods": {name: written(each) for name, each in methods if name[0] != "_" and name not in played},
    "model_calls": {each.__name__: written(each) for each in asking},
    "members": {name: names(name) for name in sys.argv[1:]},
}))
"""


def write(files, into):
    for name, content in files.items():
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        (into / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return into


@pytest.fixture
def in_hermes(real_host, tmp_path):
    python = Path(real_host("hermes")).resolve().with_name("python")

    def run(source, *arguments):
        environment = {"HOME": str(tmp_path), "HERMES_HOME": str(tmp_path)}
        done = subprocess.run([python, "-c", source, *arguments], env=environment, cwd=tmp_path, capture_output=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.mark.slow
@pytest.mark.parametrize("name", PLUGINS)
def test_the_scripted_loader(name, tmp_path):
    target = Target("hermes", (str(write(PLUGINS[name], tmp_path / "p")),))
    try:
        with closing(attach(suite_for("adapter"), target)) as subject:
            refusals = subject.play(Case("case", ())).named("start")[0].result["refusals"]
    except LoadFailed as failure:
        refusals = [str(failure)]
    assert bool(refusals) == (name in REFUSED), refusals


def test_the_real_loader(in_hermes, tmp_path):
    homes = [tmp_path / str(number) for number in range(len(PLUGINS))]
    for home, files in zip(homes, PLUGINS.values(), strict=True):
        write(files, home / "plugins" / "p")
        write({"config.yaml": "plugins: {enabled: [p, my-name, 12, '12']}"}, home)
        if "pyproject.toml" in files:
            points = "[hermes_agent.plugins]\n" + files["pyproject.toml"].splitlines()[-1].replace("'", "")
            write({"METADATA": "Name: p\n", "entry_points.txt": points}, home / "site" / "p-1.dist-info")
    assert dict(zip(PLUGINS, in_hermes(IN_HERMES, *homes), strict=True)) == {name: name in LOADS for name in PLUGINS}


def test_the_scripted_reader_of_skill_turns_agrees_with_hermes(in_hermes):
    marks = hosts.profile("hermes").facts["skill_marks"]
    pieces = [marks["opening"], " words ", *marks["bundle"].values(), *marks["single"].values()]
    texts = ["words", *(marks["opening"] + "".join(some) for some in itertools.product(pieces, repeat=4))]
    program = (
        "import itertools, json, sys\n"
        "from agent.skill_commands import extract_user_instruction_from_skill_message as read\n"
        "pieces = json.loads(sys.argv[1])\n"
        "texts = ['words', *(pieces[0] + ''.join(some) for some in itertools.product(pieces, repeat=4))]\n"
        "print(json.dumps([read(text) for text in texts]))"
    )
    assert in_hermes(program, json.dumps(pieces)) == [[typed_beside_a_skill(marks, text) for text in texts]]


def test_the_profile_is_true_of_hermes(in_hermes):
    facts = hosts.profile("hermes").facts
    (real,) = in_hermes(FACTS_IN_HERMES, *facts["members"])
    assert {key: sorted(facts[key].split()) if isinstance(facts[key], str) else facts[key] for key in real} == real
