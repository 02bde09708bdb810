import pytest

from mse_conform.settings import find_settings
from mse_conform.starter import starter_files


@pytest.mark.parametrize(
    ("host", "subject", "file"),
    [("agent", "agent.py:turn", "agent.py"), ("codex", ".", "hooks/hooks.json"), ("claude-code", ".", "hook.py")],
)
def test_a_starters_settings_name_its_own_subject(host, subject, file, tmp_path):
    files = starter_files("python", host=host)
    (tmp_path / "mse-conform.yaml").write_bytes(files["mse-conform.yaml"])
    assert (find_settings(tmp_path).target.arguments, file in files) == ([f"--{host}", subject], True)


@pytest.mark.parametrize(("written", "tools"), [("look_up", ("look_up",)), ("[a, b]", ("a", "b"))])
def test_the_settings_name_one_tool_or_several(written, tools, tmp_path):
    (tmp_path / "mse-conform.yaml").write_text(f"agent: agent:turn\ntool: {written}\n")
    assert find_settings(tmp_path).target.tools == tools
