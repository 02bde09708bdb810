"""`mse-ref hook` as a user meets it: what it tells them, what it survives, and how it changes their settings."""

import json
import os
import subprocess
from contextlib import closing

import pytest

from mse_conform.hosts.live.host import offline
from mse_conform.hosts.live.model_server import Answer, ModelServer
from mse_ref import Memory
from mse_ref.integrations.hook import command, events
from mse_ref.integrations.hook.hosts import HOSTS

RULE = "From now on always list the invoice totals in alphabetical order."
TASK = "Export the invoice totals"
THEIRS = {"model": "ü", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}], "Setup": []}}


@pytest.fixture
def settings(home, monkeypatch):
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    (home / ".claude").mkdir()
    return home / ".claude/settings.json"


def change(action, *more):
    return command.run(["claude-code", f"--{action}", *more])


def prompt(text, cwd, session="s", **more):
    ids = {"session_id": session, "turn_id": f"turn-of-{session}", "prompt_id": f"turn-of-{session}"}
    return {"hook_event_name": "UserPromptSubmit", "prompt": text, "cwd": str(cwd), **ids, **more}


def test_a_rule_is_announced_and_holds_in_its_whole_repository(host, tmp_path):
    for folder in ("shop/.git/worktrees/fix", "shop/src", "fix", "other/.git"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "fix/.git").write_text(f"gitdir: {tmp_path}/shop/.git/worktrees/fix\n")

    def answer(text, folder):
        return events.answer(HOSTS[host], str(tmp_path / "rules"), prompt(text, tmp_path / folder, folder))

    assert answer(RULE, "shop/src")["systemMessage"].startswith("Learned: ")
    for folder in ("shop", "fix"):
        assert "alphabetical order" in answer(TASK, folder)["hookSpecificOutput"]["additionalContext"]
    assert answer(TASK, "other") == {}
    assert events.repository_of(str(tmp_path / "fix")) == str(tmp_path.resolve() / "shop")


def test_a_task_that_an_earlier_session_scheduled_teaches_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path))
    (tmp_path / ".claude").mkdir()
    (tmp_path / ".claude/scheduled_tasks.json").write_text(json.dumps({"tasks": [{"prompt": RULE}]}, indent=2))
    assert events.answer(HOSTS["claude-code"], str(tmp_path / "rules"), prompt(RULE, tmp_path)) == {}
    assert Memory(tmp_path / "rules").rules() == []


@pytest.mark.slow
def test_no_input_and_no_store_breaks_the_turn(mse_ref, home):
    good = prompt(RULE, home)
    odd = [
        good | change for change in ({"prompt": None}, {"cwd": 7}, {"transcript_path": str(home)}, {"prompt": "\ud800"})
    ]
    for event in (b"", b"\xff", b"[]", b"[" * 10**5, *(json.dumps(each).encode() for each in odd)):
        ran = mse_ref("hook", "claude-code", input=event)
        assert ran.returncode == 0
        assert json.loads(ran.stdout or "{}").keys() <= {"systemMessage"}
    (home / "file").write_text("")
    (home / "damaged").mkdir()
    (home / "damaged/lessons-v1.json").write_text("{")
    for state in ("file", "damaged"):
        ran = mse_ref("hook", "codex", "--state", str(home / state), input=json.dumps(good).encode())
        assert ran.returncode == 0
        assert "has no rules for this turn" in json.loads(ran.stdout)["systemMessage"]
    assert (home / "damaged/lessons-v1.json").read_text() == "{"


@pytest.mark.parametrize("words", [[], ["cursor"], ["codex", "--state"], ["codex", "--what"]])
def test_a_usage_error_is_not_the_status_that_blocks(words, capsys):
    assert command.run(words) == 1
    assert "usage" in capsys.readouterr().err


@pytest.mark.parametrize(
    "content",
    [
        b"",
        json.dumps(THEIRS).encode(),
        b"\xef\xbb\xbf" + json.dumps(THEIRS, indent="\t").replace("\n", "\r\n").encode(),
    ],
)
def test_installing_keeps_what_is_there_and_can_be_undone(content, settings, capsys):
    settings.write_bytes(content)
    settings.chmod(0o640)
    assert change("install") == 0
    assert "+ UserPromptSubmit: " in capsys.readouterr().out
    now = json.loads(once := settings.read_bytes())
    assert not content or (now["model"], now["hooks"]["Stop"][:-1]) == ("ü", THEIRS["hooks"]["Stop"])
    assert (b"\r\n\t" in once, settings.stat().st_mode & 0o777) == (b"\r\n" in content, 0o640)
    assert (change("install"), settings.read_bytes()) == (0, once)
    assert change("install", "--state", "/rules") == 0
    assert settings.read_text("utf-8").count("hook claude-code") == 4
    assert change("uninstall") == 0
    assert [file.read_bytes() for file in settings.parent.iterdir()] == [content] * bool(content)


def test_undoing_keeps_later_changes_and_a_link(settings, home):
    (home / "dotfiles.json").write_text("{}")
    settings.symlink_to(home / "dotfiles.json")
    change("install")
    settings.write_text(json.dumps({**json.loads(settings.read_text()), "theme": "dark"}))
    change("uninstall")
    assert settings.is_symlink()
    assert json.loads(settings.read_text()) == {"theme": "dark", "hooks": {}}


@pytest.mark.parametrize("content", [b"{\n// mine\n}", b"[]", b'{"hooks": []}', b'{"a": 1, "a": 2}', b"\xff\xfe{\0}\0"])
@pytest.mark.parametrize("action", ["install", "uninstall"])
def test_settings_that_cannot_be_parsed_are_left_alone(content, action, settings, capsys):
    settings.write_bytes(content)
    assert change(action) == 1
    assert str(settings) in capsys.readouterr().err
    assert [file.read_bytes() for file in settings.parent.iterdir()] == [content]


@pytest.mark.slow
def test_in_the_real_host_a_rule_of_one_session_is_in_the_next_ones_request(host, real, installed, home):
    """With no tap in between: the installed hook, its own engine, and its own store."""
    requests = []
    with closing(ModelServer(lambda messages: requests.append(str(messages)) or Answer("Done."))) as model:
        provider = f'{{name = "kit", base_url = "{model.url}/v1", wire_api = "responses"}}'
        config = f'model = "m"\nmodel_provider = "kit"\nanalytics.enabled = false\nmodel_providers.kit = {provider}\n'
        (installed / "config.toml").write_text(config)
        environment = {"HOME": str(home), "TMPDIR": str(home), "PATH": os.environ["PATH"], **offline(model.url)}
        environment |= {"ANTHROPIC_BASE_URL": model.url, "ANTHROPIC_API_KEY": "dummy"}
        environment |= {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "CLAUDE_CODE_TMPDIR": str(home)}
        words = ["exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust"] if host == "codex" else ["-p"]
        for text in (RULE, TASK):
            subprocess.run([real, *words, text], env=environment, cwd=home, input=b"", capture_output=True, check=True)
    assert TASK in requests[-1]
    assert "alphabetical order" in requests[-1]
    assert [rule.uses for rule in Memory(installed / "mse-ref").rules()] == [1]
