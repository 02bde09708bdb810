"""The files that `init` writes."""

import json
from importlib import metadata

from mse_conform import data

REQUIREMENTS = "requirements-conform.txt"
_STARTER = data.EXAMPLES / "starter"


def starter_files(language: str) -> dict[str, bytes]:
    own = {file.name: file.read_bytes() for file in sorted((_STARTER / language).iterdir()) if file.is_file()}
    extra = "[pytest]" if language == "python" else ""
    return {
        **own,
        ".github/workflows/conformance.yml": (_STARTER / "workflow.yml").read_bytes(),
        REQUIREMENTS: f"mse-conform{extra}{kit_source()}\n".encode(),
        ".mse-conform/.gitignore": b"*\n",
    }


def kit_source() -> str:
    """What makes pip install this very kit again, so that CI judges as this machine does."""
    installed = metadata.distribution("mse-conform")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if repository := origin.get("vcs_info"):
        return f" @ {repository['vcs']}+{origin['url']}@{repository['commit_id']}"
    return f" @ {origin['url']}" if origin else f"=={installed.version}"
