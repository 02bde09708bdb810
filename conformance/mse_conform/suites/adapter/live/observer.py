"""Setting up, in a private folder, the observer and the core's tap that a real host is started with."""

import json
import shutil
import sys
from pathlib import Path

from mse_conform.suites.adapter.live.inside.core_command import CORES
from mse_conform.suites.adapter.model.facts import HEADER, OPERATIONS
from mse_ref.spec import Json

_PACKAGE = "mse_conform_observer"


class Observer:
    def __init__(self, folder: Path, trace: Path, **settings: object) -> None:
        self.folder, self.tap = folder, folder / "mse_tap.py"
        self.dsh_plugin = folder / _PACKAGE / "dsh.mjs"
        shutil.copytree(Path(__file__).with_name("inside"), folder / _PACKAGE, copy_function=shutil.copyfile)
        self.tap.write_text(f"from {_PACKAGE}.core_tap import main\n\nmain()\n")
        (folder / "sitecustomize.py").write_text(f"from {_PACKAGE}.hermes import install\n\ninstall()\n")
        # -E: the host's PYTHONPATH is for the host's interpreter.
        fixed: Json = {"trace": str(trace.absolute()), "tap": [sys.executable, "-E", str(self.tap)]}
        fixed |= {"operations": sorted(OPERATIONS), "header": HEADER, "cores": CORES}
        (folder / "settings.json").write_text(json.dumps({**fixed, **settings}))

    @property
    def core_variables(self) -> dict[str, str]:
        return {"MSE_NODE_EXECUTABLE": sys.executable, "MSE_LEARN_CLI": str(self.tap)}

    def dsh_patch(self) -> Path:
        patch = self.folder / "observer.patch.json"
        patch.write_text(json.dumps([{"insert": [{"id": "mse-conform-observer", "name": str(self.dsh_plugin)}]}]))
        return patch
