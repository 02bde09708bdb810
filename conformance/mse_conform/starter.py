"""The files that `init` writes."""

import json
from importlib import metadata

from mse_conform import data

REQUIREMENTS = "requirements-conform.txt"
_STARTER = data.EXAMPLES / "starter"
_TEST = b"from mse_conform.testing import conformance\n\ntest_conforms = conformance()\n"


def starter_files(language: str, role: str = "adapter", host: str | None = None) -> dict[str, bytes]:
    """`host` is `agent`, or a host of command hooks."""
    own = _files_in(language)
    if host == "agent":
        own = {**_files_in(host), **_settings(role, "agent: agent.py:turn"), "test_agent.py": _TEST}
    elif host:
        own = {**_files_in("hook"), **_settings(role, f"{host}: ."), "test_hook.py": _TEST}
    elif role != "adapter":
        own = _example_files(language, role, own)
    extra = "[pytest]" if language == "python" else ""
    return {
        **own,
        ".github/workflows/conformance.yml": (_STARTER / "workflow.yml").read_bytes(),
        REQUIREMENTS: f"mse-conform{extra}{kit_source()}\n".encode() + b"openai\n" * (host == "agent"),
        ".mse-conform/.gitignore": b"*\n",
    }


def _files_in(name: str) -> dict[str, bytes]:
    folder = _STARTER / name
    files = sorted([*folder.glob("*"), *folder.glob("hooks/*")])
    return {str(file.relative_to(folder)): file.read_bytes() for file in files if file.is_file()}


def _settings(role: str, lines: str) -> dict[str, bytes]:
    opening = "# What a bare `mse-conform run` judges. Each key is one of its options."
    return {"mse-conform.yaml": f"{opening}\nrole: {role}\n{lines}\n".encode()}


def _example_files(language: str, role: str, adapter_files: dict[str, bytes]) -> dict[str, bytes]:
    """The role's example, with settings that name it. The adapter's JavaScript test serves any role."""
    folder, stem = ("evolution", "service") if role == "evolution" else ("harness2", role.replace("-", "_"))
    if language == "python":
        subject, setting = f"{stem}.py", f"python: {stem}.py:Subject"
        tests = {f"test_{stem}.py": _TEST}
    else:
        subject, setting = f"{stem}.mjs", f"node: {stem}.mjs"
        tests = {f"{stem}.test.mjs": adapter_files["bridge.test.mjs"], "package.json": adapter_files["package.json"]}
    parts = "*.mjs" if (role, language) == ("evolution", "javascript") else subject
    example = {file.name: file.read_bytes() for file in sorted((data.EXAMPLES / folder).glob(parts))}
    return {**example, **_settings(role, f"{setting}\nprofile: quick"), **tests}


def kit_source() -> str:
    """What makes pip install this very kit again, so that CI judges as this machine does."""
    installed = metadata.distribution("mse-conform")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if repository := origin.get("vcs_info"):
        return f" @ {repository['vcs']}+{origin['url']}@{repository['commit_id']}"
    return f" @ {origin['url']}" if origin else f"=={installed.version}"
