"""Finds `mse_ref` without installing anything into Hermes, which pins every one of its dependencies.

The bridge is pure Python and needs only PyYAML, which Hermes has. The core runs in the kit's own environment.
"""

import importlib.util
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def borrow_from_the_kit() -> list[str]:
    """Import that one package from wherever `mse-ref` is installed. Returns the command that starts the core."""
    program = shutil.which("mse-ref")
    if program is None:
        raise ImportError("mse-ref is not on PATH; install the kit with `uv tool install`")
    exports = subprocess.run([program, "env"], capture_output=True, text=True, check=True, timeout=30).stdout
    variables = dict(word.split("=", 1) for word in shlex.split(exports) if "=" in word)
    spec = importlib.util.spec_from_file_location("mse_ref", Path(variables["MSE_LEARN_CLI"]).with_name("__init__.py"))
    assert spec and spec.loader
    sys.modules["mse_ref"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return [program]


COMMAND = [sys.executable, "-m", "mse_ref"] if importlib.util.find_spec("mse_ref") else borrow_from_the_kit()
