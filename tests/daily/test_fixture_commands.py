import json
import sys
from pathlib import Path

import pytest

from mse_conform.fixtures.messages import message_schemas, messages_for
from mse_ref.spec import load

GENERATE = ("fixtures", "generate", "--out", "out", "--role", "source")
OWN = "version: 1\nrole: echo\ncases:\n  - name: mine\n    shows: [TOY-ECHO-01]\n    steps: [{do: say, word: 发票}]\n"


def contents(folder="out"):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()
    }


@pytest.fixture
def own(tmp_path, echo):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "own.yaml"


def test_files_of_the_user_are_never_lost(kit):
    assert kit(*GENERATE).code == 0
    first = contents()
    edited = Path("out/vectors/harness2.json")
    edited.write_text("mine")
    Path("out/notes.txt").write_text("mine too")
    before, ran = contents(), kit(*GENERATE, "--seed", 1)
    assert ran.code == 2 and f"would overwrite {edited};" in ran.text and contents() == before
    assert kit(*GENERATE, "--only", "H2-SOURCE-01").code == 0
    narrow = contents()
    assert len(narrow) < len(first) and (narrow["vectors/harness2.json"], narrow["notes.txt"]) == (b"mine", b"mine too")
    assert {name for row in json.loads(narrow["manifest.json"])["files"] for name in row["requirements"]} == {
        "H2-SOURCE-01"
    }
    assert kit(*GENERATE, "--force").code == 0 and contents() == {**first, "notes.txt": b"mine too"}


def test_a_checkout_with_crlf_is_no_edit_and_a_missing_file_is_no_pass(kit):
    kit(*GENERATE)
    for path, content in contents().items():
        Path("out", path).write_bytes(content.replace(b"\n", b"\r\n"))
    assert kit("fixtures", "check", "out", "--reference").code == 0
    before = contents()["vectors/harness2.json"].replace(b"\r", b"")
    assert kit(*GENERATE, "--seed", 1).code == 0 and contents()["vectors/harness2.json"] != before
    Path("out/scenarios/source/walks.json").unlink()
    ran = kit("fixtures", "check", "out", "--reference")
    assert ran.code == 2 and "walks.json is in the manifest but missing" in ran.text


def test_a_small_set_is_the_written_scenarios_and_takes_the_place_of_a_whole_one(kit):
    assert "add --small" in kit(*GENERATE).text
    assert kit(*GENERATE, "--small").code == 0
    assert sorted(contents()) == ["manifest.json", "scenarios/source/reads.json", "schemas/source.cases.json"]
    assert kit("fixtures", "check", "out", "--reference").code == 0


def test_a_small_set_for_one_requirement_holds_only_the_cases_written_for_it(kit):
    assert (
        kit("fixtures", "generate", "--out", "out", "--role", "adapter", "--small", "--only", "MSE-ADOPT-01").code == 0
    )
    cases = [case for file in Path("out/scenarios").rglob("*.json") for case in json.loads(file.read_bytes())["cases"]]
    assert {tuple(case.get("shows", ())) for case in cases} == {("MSE-ADOPT-01",)}


def test_a_foreign_manifest_or_an_empty_selection_is_refused(kit, own):
    assert "did you mean 'H2-SOURCE-01'?" in kit(*GENERATE, "--only", "H2-SORCE-01").text
    assert "holds no cases" in kit("fixtures", "check", "out", "--reference").text
    Path("out/manifest.json").write_text('{"name": "my app"}')
    assert kit(*GENERATE).code == 2 and list(contents()) == ["manifest.json"]


def test_cases_by_hand_are_checked_however_they_were_saved(kit, echo, own):
    own.write_bytes(("\ufeff# ours\n\n" + OWN).replace("\n", "\r\n").encode())
    Path("out/package.json").write_text("{}")
    assert kit("fixtures", "check", "out", *echo()).code == 0
    ran = kit("fixtures", "check", "out", *echo("发票"))
    assert ran.code == 1 and "Case: own/mine" in ran.text


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("role: echo", "role: eco", "2: 'eco' is not a role; did you mean 'echo'?"),
        ("cases:", "case:", "3: case: unknown key; did you mean 'cases'?"),
        ("ECHO-01", "ECHO-1", "5: 'TOY-ECHO-1' is unknown; did you mean 'TOY-ECHO-01'?"),
        ("do: say", "do: sai", "6: 'sai' is unknown; did you mean 'say'?"),
    ],
)
def test_a_mistake_in_a_case_is_refused_with_its_line(kit, echo, own, right, wrong, message):
    own.write_text(OWN.replace(right, wrong), encoding="utf-8")
    ran = kit("fixtures", "check", "out", *echo())
    assert ran.code == 2 and f"own.yaml:{message}" in ran.text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("lost.json", "", "lost.json:1: the file is empty"),
        ("tabs.yaml", OWN.replace("    shows", "\tshows"), "indent with spaces, not tabs"),
        ("pasted.yaml", OWN.replace("role: ", "role:\xa0"), "no-break space"),
        ("loud.yaml", OWN.replace("role: echo", "role: ECHO"), "did you mean 'echo'?"),
        ("quoted.yaml", OWN.replace("version: 1", "version: '1'"), "version: '1' is not allowed; use 1"),
    ],
)
def test_a_spoilt_file_beside_a_sound_one_is_refused_with_the_cause(kit, echo, own, name, text, message):
    own.write_text(OWN, encoding="utf-8")
    own.with_name(name).write_text(text, encoding="utf-8")
    ran = kit("fixtures", "check", "out", *echo())
    assert ran.code == 2 and message in ran.text


def test_a_misspelt_role_in_a_replayed_file_is_refused_with_its_line(kit):
    Path("case.yaml").write_text("version: 1\nrole: Adapter\ncases: [{name: one, steps: [{do: turn}]}]\n")
    ran = kit("replay", "case.yaml", "--reference")
    assert ran.code == 2 and "case.yaml:2: 'Adapter' is not a role" in ran.text


def test_a_counterexample_becomes_a_fixture(kit, echo):
    kit("run", "echo", *echo("two"), "--profile", "quick")
    add = ("fixtures", "add", ".mse-conform/TOY-ECHO-01.yaml", "--out", "out")
    assert kit(*add).code == 0
    assert [kit("fixtures", "check", "out", *echo(*wrong)).code for wrong in (["two"], [])] == [1, 0]
    kit("run", "echo", *echo("one"), "--profile", "quick")
    assert "would overwrite" in kit(*add).text and kit(*add, "--name", "../up").code == 2


def test_init_overwrites_nothing(kit):
    Path("bridge.py").write_text("mine")
    ran = kit("init")
    assert ran.code == 2 and "would overwrite bridge.py" in ran.text and contents(".") == {"bridge.py": b"mine"}
    assert kit("init", "bridge.py").text == "mse-conform: bridge.py is not a folder\n"


def test_init_says_how_to_get_pytest_if_it_is_missing(kit, monkeypatch):
    assert "Test it: pytest\n" in kit("init").text
    monkeypatch.setitem(sys.modules, "pytest", None)
    assert "Test it: pip install -r requirements-conform.txt && pytest\n" in kit("init").text


@pytest.mark.slow
@pytest.mark.parametrize("language", ["python", "javascript"])
def test_the_starter_draws_no_warning(kit, language):
    kit("init", "--language", language)
    ran = kit("run")
    assert ran.code == 0 and "WARN" not in ran.text, ran.text


@pytest.mark.parametrize("protocol", ["mse", "harness2", "evolution", "driver"])
def test_every_schema_has_valid_and_invalid_messages(protocol):
    for name in message_schemas(load(protocol)):
        verdicts = {row["valid"] for row in messages_for(protocol, name, seed=0)}
        assert verdicts == {True, False}, name
