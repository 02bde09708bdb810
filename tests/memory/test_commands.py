"""`mse-ref list` and its kin, and the file that `export` writes."""

import re

import pytest

from mse_ref import Engine, InputError, Memory
from mse_ref.cli import rules
from tests.core.support import METHOD, OTHER_RULE, RULE, TASK, stored, validated
from tests.memory.support import say, states

AWKWARD = 'Mark "urgent" parcels: use #red, 红色 or \\ \u202e😀'


@pytest.fixture
def command(tmp_path, clock, capsys):
    def run(*words, status=0, state="rules"):
        assert rules.run([*map(str, words), "--state", str(tmp_path / state)], clock) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def exported(memory, tmp_path):
    memory.add(RULE, always=True)
    memory.add(AWKWARD, project_key="/depot")
    memory.add("Use tabs, not spaces")
    memory.add("Use spaces, not tabs")
    validated(memory.engine, applicability="At the end of a month")
    Engine(tmp_path / "rules", clock=memory._core.clock).record(OTHER_RULE, project_key="unnamed")
    say(memory, TASK)
    (file := tmp_path / "rules.yaml").write_text(memory.export_rules(), "utf-8")
    return file


def test_add_list_why_edit_and_forget(command, tmp_path):
    short_id = re.search(r"\n  (\w{8})  active", command("add", RULE, "--project", "/depot"))[1]
    assert command("list").splitlines()[::2] == ["Project /depot", f"  {short_id}  active        0  2027-04-15  {RULE}"]
    assert RULE in command("why", TASK, "--project", "/depot")
    assert "single_term" in command("why", "Weigh the parcel", "--project", "/depot")
    assert "another project" in command("why", TASK)
    new_id = re.search(r"\n  (\w{8})  always", command("edit", short_id, OTHER_RULE, "--always"))[1]
    assert RULE.encode() not in (tmp_path / "rules/lessons-v1.json").read_bytes()
    assert "no ids start with" in command("forget", new_id, short_id, status=1)
    assert command("forget", new_id[:4]) == f"Forgot {new_id}: {OTHER_RULE}\n"
    assert command("list") == "No rules.\n"


def test_mistakes_are_explained(command, tmp_path):
    assert "no such folder" in command("list", status=1)
    assert not (tmp_path / "rules").exists()
    refusal = command("add", "Log in with the password hunter22", status=1)
    assert "secret" in refusal and "hunter22" not in refusal
    assert "exists already" in command("export", tmp_path, status=1)
    assert "missing.yaml" in command("import", tmp_path / "missing.yaml", status=1)


def test_any_owner_s_folder_opens(command, tmp_path, clock):
    Engine(tmp_path / "hermes", adapter_id="hermes", clock=clock).record(RULE)
    Memory(tmp_path / "named", adapter_id="shop", clock=clock).add(RULE)
    rule = Engine(tmp_path / "foreign", adapter_id="shop", clock=clock).record(RULE).id
    for state in ("hermes", "named"):
        assert "Every project" in command("add", OTHER_RULE, state=state)
    assert RULE in command("list", state="foreign")
    assert "adapter id" in command("add", OTHER_RULE, state="foreign", status=1)
    command("edit", rule, OTHER_RULE, state="foreign")
    assert [row.instruction for row in Engine(tmp_path / "foreign", adapter_id="shop").lessons()] == [OTHER_RULE]


def test_no_command_shows_a_withheld_text_or_steers_the_terminal(command, exported, tmp_path):
    file = tmp_path / "rules/lessons-v1.json"
    file.write_bytes(file.read_bytes().replace(b"depot address", b"password hunter22"))
    shown = command("list") + command("export") + command("why", TASK) + command("why", "parcel")
    assert "withheld" in shown and "hunter22" not in shown and "\u202e" not in shown


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_an_export_imports_without_loss(memory, exported, tmp_path, clock, save):
    exported.write_bytes(save(exported.read_text("utf-8")))
    copy, before = Memory(tmp_path / "copy", clock=clock), stored(tmp_path / "rules")["lessons"]
    assert copy.import_rules(exported) == memory.import_rules(exported) == memory.rules()
    assert stored(tmp_path / "copy")["lessons"] == stored(tmp_path / "rules")["lessons"] == before


def test_an_edited_export_changes_the_store(memory, exported):
    text = exported.read_text("utf-8").replace("the depot address", "the shop address")
    copied = re.search(r'  - text: "Use spaces.*\n.*\n', text)[0]
    additions = f"{copied.replace('Use spaces, not tabs', 'Weigh each crate twice')}  - Stack the crates by size\n"
    text = text.replace(copied, additions + copied).replace(f'"{METHOD}"\n', f'"{METHOD}"\n    suspended: true\n')
    exported.write_text(text, "utf-8")
    memory.import_rules(exported)
    edited = next(rule for rule in memory.rules() if "shop" in rule.text)
    assert (edited.always, edited.uses, RULE in states(memory), states(memory)[METHOD]) == (True, 1, False, "suspended")
    for text in ("Use spaces, not tabs", "Weigh each crate twice", "Stack the crates by size"):
        assert states(memory)[text] == "active"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("- Log in with the password hunter22", "secret"),
        ("- Start shell comments with # and a space", "quotes"),
        ("- Dates: always ISO 8601", "Dates"),
        ("- {text: Weigh each crate twice, allways: true}", "always"),
        ("- 42", "42"),
    ],
)
def test_a_mistake_names_its_line_and_changes_nothing(memory, tmp_path, line, cause):
    (file := tmp_path / "typed.yaml").write_text(f"rules:\n- {RULE}\n{line}\n")
    with pytest.raises(InputError, match=f"typed.yaml:3: .*{cause}"):
        memory.import_rules(file)
    assert memory.rules() == []


def test_a_damaged_record_is_refused(exported):
    exported.write_text(exported.read_text("utf-8").replace('"adopted": 1', '"adopted": "many"'), "utf-8")
    with pytest.raises(InputError, match="adopted"):
        Memory().import_rules(exported)
