"""Finding a plugin and reading its description. No Hermes runs."""

from types import SimpleNamespace

import pytest
import yaml

from mse_conform.attach.target import Target
from mse_conform.hosts.hermes.memory_plugin import install
from mse_conform.hosts.hermes.plugin import lay_out
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.memory.plugin.description import draft, read_description
from mse_ref.spec import InputError

PROVIDER = "def register(ctx):\n    ctx.register_memory_provider(object())\n"
HOOKS = "def register(ctx):\n    ctx.register_hook('pre_llm_call', print)\n"
PROJECT = '[project]\nname = "notes"\n[project.entry-points."{}"]\njot = "notes"\n'


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def package(group, source):
    return {
        "site/notes/__init__.py": source,
        "site/notes-1.dist-info/METADATA": "Name: notes\nVersion: 1\n",
        "site/notes-1.dist-info/entry_points.txt": f"[{group}]\njot = notes\n",
    }


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The provider and the hook plugins that Hermes is told to load."""

    def run(files, given):
        write(tmp_path, {**files, "home/.keep": ""})
        monkeypatch.chdir(tmp_path)
        about, homes = {"paths": [str(tmp_path / "site")]}, {"default": tmp_path / "home"}
        install(
            Target("hermes", (given,)), SimpleNamespace(world=tmp_path / "w", homes=homes, about=about, url=""), [], {}
        )
        config = yaml.safe_load((tmp_path / "home/config.yaml").read_text())
        provider = config["memory"].get("provider")
        assert not provider or (tmp_path / "home/plugins" / provider / "__init__.py").is_file()
        return provider, config["plugins"]["enabled"]

    return run


@pytest.mark.parametrize(
    ("files", "given", "expected"),
    [
        ({"p/__init__.py": PROVIDER}, "p/", ("p", ["p"])),
        ({"p/__init__.py": HOOKS, "p/plugin.yaml": "name: jot"}, "p", (None, ["jot"])),
        ({"p/pyproject.toml": PROJECT.format("hermes.memory_providers"), "p/src/notes.py": ""}, "p", ("jot", [])),
        ({"p/pyproject.toml": PROJECT.format("hermes_agent.plugins"), "p/notes.py": HOOKS}, "p", (None, ["jot"])),
        (package("hermes_agent.memory_providers", ""), "jot", ("jot", [])),
        (package("hermes_agent.plugins", HOOKS), "notes", (None, ["jot"])),
        (package("hermes_agent.plugins", PROVIDER), "notes", ("jot", [])),
        ({**package("hermes_agent.plugins", PROVIDER), "notes/todo.txt": ""}, "notes", ("jot", [])),
    ],
)
def test_a_plugin_is_installed_as_what_it_is(installed, files, given, expected):
    assert installed(files, given) == expected


@pytest.mark.parametrize(
    ("files", "given", "said"),
    [
        ({}, "nowhere", "is not a plugin's folder"),
        (package("console_scripts", ""), "notes", "give its installer as `setup`"),
        ({"p/__init__.py": PROVIDER, "site/plugins/memory/p/__init__.py": PROVIDER}, "p", "its own provider named p"),
    ],
)
def test_what_cannot_be_installed_is_not_judged(installed, files, given, said):
    with pytest.raises(Trouble, match=said):
        installed(files, given)


@pytest.mark.parametrize(
    "files",
    [{"__init__.py": PROVIDER}, {"pyproject.toml": PROJECT.format("hermes.memory_providers"), "notes.py": PROVIDER}],
)
def test_the_adapter_role_points_a_provider_here(tmp_path, files):
    write(tmp_path / "p", files)
    with pytest.raises(Trouble, match="run memory-plugin"):
        lay_out(str(tmp_path / "p"), tmp_path / "scratch")


def tool(name, *required, **enums):
    fields = {**{each: {"type": "string"} for each in required}, **{key: {"enum": each} for key, each in enums.items()}}
    return {"name": name, "parameters": {"properties": fields, "required": list(fields)}}


@pytest.mark.parametrize(
    ("tools", "expected"),
    [
        ([tool("notes_forget", "key"), {"name": "notes_search"}], {}),
        (
            [tool("notes_store", "key", "content", kind=["fact", "rule"]), tool("notes_recall", "query")],
            {
                "teach": {"tool": "notes_store", "args": {"key": "{id}", "content": "{fact}", "kind": "fact"}},
                "ask": {"tool": "notes_recall", "args": {"query": "{question}"}},
            },
        ),
        (
            [tool("notes", "text", action=["remove", "search"])],
            {"ask": {"tool": "notes", "args": {"action": "search", "text": "{question}"}}},
        ),
    ],
)
def test_a_draft_names_the_likely_tools_and_can_be_read(tmp_path, tools, expected):
    (file := tmp_path / "draft.yaml").write_text(draft(tools, is_needed=True))
    assert read_description(str(file)) == expected
    file.write_text(draft(tools, is_needed=False))
    assert read_description(str(file)) == {}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("wait: 1\nscop: user", r":2: .*scope"),
        ("wait: 1\nask: {tool: find, args: {query: x}}", r":2: ask must hold \{question\}"),
    ],
)
def test_a_mistake_in_a_description_is_told_with_its_line(tmp_path, text, said):
    (file := tmp_path / "sample.yaml").write_text(text)
    with pytest.raises(InputError, match=said):
        read_description(str(file))
