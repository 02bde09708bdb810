"""Real DSH, driven over the JSON-RPC of its `sdk` profile."""

import json
import re
import signal
import uuid
from pathlib import Path
from typing import ClassVar

from mse_conform.attach.copy import mirror
from mse_conform.hosts import profile
from mse_conform.hosts.dsh.layout import BRIDGE, ENTRY, layout_of
from mse_conform.hosts.live.host import BUILD_COMMAND, REPORT, SUBAGENT_TASK, RealHost
from mse_conform.hosts.live.observer import Observer
from mse_conform.hosts.live.script import Reply, Script
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_ref.spec import Json

_PROFILE = "sdk"
_ID = "adapter-under-test"
_ABSENT_PACKAGE = re.compile(r"Cannot find (?:package|module) '([^'./][^']*)'")
_NOT_ACTIVE = re.compile(rf'^(?:{_ID} \(.*?\)|dsh: disabling profile plugin row "{_ID}"): (.+)\n', re.MULTILINE)


class Real(RealHost):
    profile = profile("dsh")
    capabilities = frozenset({"project", "steps"})
    origins = frozenset({"subagent", "delegation", "notice"})
    ends_sessions_singly = False
    tools: ClassVar[dict[Reply, tuple[str, Json]]] = {
        Reply.READ: ("read", {"file_path": REPORT}),
        Reply.READ_MISSING: ("read", {"file_path": "missing.txt"}),
        Reply.DELEGATE: ("subagent", {"description": "Check the export", "prompt": SUBAGENT_TASK}),
        Reply.BACKGROUND: ("bash", {"command": BUILD_COMMAND, "description": "Build", "run_in_background": True}),
    }

    @staticmethod
    def observe(observer: Observer, command: list[str], environment: dict[str, str]) -> None:
        """DSH takes a profile's name only as its first word, and its own options only before the app's."""
        after = 1 + next(place for place, word in enumerate(command) if Path(word).stem == "dsh")
        place = after + any(not word.startswith("-") for word in command[after : after + 1])
        command[place:place] = ["--patch", _patch(observer)]

    def install(self, script: Script, trace: Path) -> None:
        source = Path(self.target.value[0])
        layout = layout_of(str(source))
        if not (layout.entry or (source / BRIDGE).is_file()):
            raise Trouble(f"{source} is not a DSH plugin: it has neither {ENTRY} nor {BRIDGE}")
        if layout.refusal and not layout.entry:
            raise LoadFailed(f"DSH would run without the plugin: {layout.refusal}")
        # Only from inside a profile's folder can a plugin import DSH's own packages.
        self._copy = mirror(str(source), self.home / "profiles" / _PROFILE / "plugins")
        observer = self.observer(script, trace, bridge=str(self._copy / BRIDGE))
        if layout.entry and (self._copy / BRIDGE).is_file():
            _show_engine(self._copy / BRIDGE, observer.inside / "engine.mjs")
        module = self._copy / layout.entry if layout.entry else observer.inside / "entry.mjs"
        row = {"id": _ID, "name": str(module)} | ({} if layout.config is None else {"config": layout.config})
        patch = self.folder / "plugin.patch.json"
        patch.write_text(json.dumps([{"insert": [row]}], default=str))
        self._arguments = ["--profile", _PROFILE, "--patch", _patch(observer), "--patch", str(patch)]
        self.environment |= {
            "DEEPSEEK_BASE_URL": self.model_url,
            "DEEPSEEK_API_KEY": "dummy",
            "DSH_TELEMETRY_DISABLED": "1",
            # The only command is the kit's own, and a sandbox needs programs that a machine may lack.
            "DSH_PERMISSION_MODE": "danger-full-access",
        }

    def start(self, resume: str | None) -> None:
        self.launch(self._arguments, terminal=False)
        self._ask("initialize", {"cwd": str(self.work), "provider": "deepseek-official", "model": "deepseek-v4-flash"})
        self.new_session()
        if resume:
            self._session = resume
            self._ask("session/resume", {"sessionId": resume})

    def complaint(self) -> str | None:
        found = _NOT_ACTIVE.search(self.process.output.decode(errors="replace")) if self.process else None
        if absent := found and _ABSENT_PACKAGE.search(found[1]):
            raise Trouble(f"the package {absent[1]} is not installed; install the checkout's dependencies")
        return found and f"DSH could not load the plugin: {found[1]}".replace(str(self._copy), self.target.value[0])

    def say(self, prompt: str) -> None:
        self._ask("session/prompt", {"sessionId": self._session, "contentBlocks": [{"type": "text", "text": prompt}]})

    def interrupt(self) -> None:
        assert self.process
        self.process.signal(signal.SIGUSR2)

    def new_session(self) -> None:
        self._session = f"session-{uuid.uuid4().hex}"

    def ask_to_quit(self) -> None:
        self._send("shutdown", None)

    def _send(self, method: str, params: Json | None) -> str:
        assert self.process
        id = uuid.uuid4().hex
        self.process.write(json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params or {}}) + "\n")
        return id

    def _ask(self, method: str, params: Json) -> None:
        process, id = self.process, self._send(method, params)
        assert process
        answered = re.compile(rb'\{"jsonrpc":"2.0","id":"%b".*\n' % id.encode())
        self.wait(lambda: answered.search(process.output), f"answer {method}")
        if b'"error":' in (line := answered.findall(process.output)[0]):
            raise Trouble(f"DSH refused {method}: {line.decode(errors='replace')[:400]}")


def _patch(observer: Observer) -> str:
    patch, module = observer.folder / "observer.patch.json", observer.inside / "observer.mjs"
    patch.write_text(json.dumps([{"insert": [{"id": "mse-conform-observer", "name": str(module)}]}]))
    return str(patch)


def _show_engine(bridge: Path, watcher: Path) -> None:
    """In the copy, a module of the kit's stands before the bridge, to see an engine that the entry keeps to itself."""
    own = json.dumps(f"./{bridge.rename(bridge.with_name('harness.own.mjs')).name}")
    bridge.write_text(
        f"import * as own from {own};\n"
        f"import {{ withWatchedEngine }} from {json.dumps(watcher.as_uri())};\n"
        f"export * from {own};\n"
        "export default own.default;\n"
        "export const createHarnessBridge = (options, ...more) => "
        "own.createHarnessBridge(withWatchedEngine(options), ...more);\n"
    )
