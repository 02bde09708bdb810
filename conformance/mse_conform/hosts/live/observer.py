"""Setting up, in a private folder, the observer and the core's tap that a real host is started with."""

import json
import shutil
import sys
from pathlib import Path

from mse_conform.hosts import profile
from mse_conform.hosts.live.inside.core_command import CORES
from mse_conform.suites.mse.adapter.model.facts import HEADER, OPERATIONS
from mse_ref.spec import Json

PACKAGE = "mse_conform_observer"


class Observer:
    def __init__(self, host: str, folder: Path, trace: Path, **settings: object) -> None:
        self.folder, self.tap = folder, folder / "mse_tap.py"
        self.inside = folder / PACKAGE / host / "inside"
        """The copy of the host's own part."""
        for part in ("live", host):
            source = Path(__file__).parent.parent / part / "inside"
            shutil.copytree(source, folder / PACKAGE / part / "inside", copy_function=shutil.copyfile)
        self.tap.write_text(f"from {PACKAGE}.live.inside.core_tap import main\n\nmain()\n")
        # -E: the host's PYTHONPATH is for the host's interpreter.
        fixed: Json = {"trace": str(trace.absolute()), "tap": [sys.executable, "-E", str(self.tap)]}
        fixed |= {"operations": sorted(OPERATIONS), "header": HEADER, "cores": CORES, "facts": profile(host).facts}
        (folder / "settings.json").write_text(json.dumps({**fixed, **settings}))

    @property
    def core_variables(self) -> dict[str, str]:
        return {"MSE_NODE_EXECUTABLE": sys.executable, "MSE_LEARN_CLI": str(self.tap)}
