"""In any Python that a hook starts: an engine that it imports asks the kit, and reads the kit's store."""

import sys
from importlib.machinery import ModuleSpec, PathFinder


class _Finder:
    def find_spec(self, name: str, path: list[str] | None, target: object = None) -> ModuleSpec | None:
        # Each event would otherwise compile the engine anew. Nothing is written beside the user's own code.
        sys.dont_write_bytecode = name.partition(".")[0] != "mse_ref"
        spec = PathFinder.find_spec(name, path) if name == "mse_ref.core.core" else None
        if spec and spec.loader:
            load = spec.loader.exec_module
            vars(spec.loader)["exec_module"] = lambda module: (load(module), _tap(module))
        return spec


def _tap(module: object) -> bool:
    import json
    import os
    from typing import Any

    ask, names = __import__("mse_tap").ask, vars(module)
    make = names["Core"].__init__

    def remember(core: Any, config: dict[str, Any], **options: Any) -> None:
        make(core, config, **options)
        # What is kept in memory is gone with this process.
        core.told = {**config, "stateRoot": f"/memory-of-process/{os.getpid()}"}
        if not options["in_memory"]:
            root, now = json.loads(ask(b"store", json.dumps(config).encode()))
            make(core, {**config, "stateRoot": root}, **{**options, "clock": lambda: now})
            core.told = config

    def call(core: Any, op: str, request: object) -> Any:
        reply = json.loads(ask(b"import", json.dumps({"config": core.told, "op": op, "input": request}).encode()))
        if not reply["ok"]:
            raise names["MseError"](reply["code"])
        return reply

    names["Core"].__init__, names["Core"].call = remember, call
    return True


sys.meta_path.insert(0, _Finder())  # type: ignore[arg-type]
