"""Real Codex, driven through its app server as its own interface drives it."""

import json
import shutil
from typing import Any

from mse_conform.hosts.commands.output import Effect
from mse_conform.hosts.commands.program import Program
from mse_conform.hosts.live.model_apis import MODEL
from mse_ref.spec import Json

_SETTINGS = """\
model = "{model}"
model_provider = "kit"
analytics.enabled = false
model_providers.kit = {{name = "kit", base_url = "{url}/v1", wire_api = "responses"}}
plugins."plugin@kit".enabled = {is_plugin}
projects.{project}.trust_level = "trusted"
"""
# The user's approval of a hook is skipped in this scratch home alone. The model, and so every command, is the kit's.
_THREAD = {
    "modelProvider": "kit",
    "threadSource": "user",
    "sandbox": "danger-full-access",
    "approvalPolicy": "never",
    "config": {"bypass_hook_trust": True},
}


class Real(Program):
    def start(self, model_url: str) -> None:
        home, is_plugin = self.installed.host_home, self.installed.folder.layout == "plugin"
        values = {"is_plugin": json.dumps(is_plugin), "project": json.dumps(str(self.project), ensure_ascii=False)}
        (home / "config.toml").write_text(_SETTINGS.format(model=MODEL, url=model_url, **values), "utf-8")
        if is_plugin and not (plugin := home / "plugins/cache/kit/plugin/local").exists():
            shutil.copytree(self.installed.copy, plugin, symlinks=True)
            if not any((plugin / name).exists() for name in self.host.facts["manifests"]):
                (manifest := plugin / self.host.facts["manifests"][0]).parent.mkdir(exist_ok=True)
                manifest.write_text('{"name": "plugin"}')
        self._replies: dict[int, Json] = {}
        self.launch(["app-server"], {})
        self._ask("initialize", clientInfo={"name": "mse-conform", "version": "1"})
        opened = (
            self._ask("thread/resume", threadId=self.id, **_THREAD) if self.id else self._ask("thread/start", **_THREAD)
        )
        self.id = opened["thread"]["id"]

    def hear(self, line: Json) -> None:
        match line:
            case {"method": "turn/completed", "params": {"threadId": self.id}}:
                self.ended_turns += 1
            case {"method": "hook/completed", "params": {"run": run}}:
                said = {entry["kind"]: entry["text"] for entry in run["entries"]}
                event, status = run["eventName"][0].upper() + run["eventName"][1:], run["status"]
                block = f"said {said.get('feedback', said.get('stop'))!r}" * (status in ("blocked", "stopped"))
                failure = f"failed: {said.get('error')}" * (status == "failed")
                self.effects.append(Effect(event, said.get("context", ""), block, failure))
            case {"id": int(number)} if "method" not in line:
                self._replies[number] = line

    def say(self, prompt: str) -> None:
        self._turn = self._ask("turn/start", threadId=self.id, input=[{"type": "text", "text": prompt}])["turn"]["id"]

    def interrupt(self) -> None:
        self._ask("turn/interrupt", threadId=self.id, turnId=self._turn)

    def shell_tool(self, command: str, in_background: bool) -> tuple[str, Json]:
        return "exec_command", {"cmd": command, "login": False}

    def subagent_tool(self, task: str) -> tuple[str, Json]:
        return "multi_agent_v1.spawn_agent", {"message": task}

    def _ask(self, method: str, **params: Any) -> Json:
        number = len(self._replies)
        self.tell({"id": number, "method": method, "params": params})
        self.wait(lambda: "result" in self._replies.get(number, ()), f"take {method}")
        return dict(self._replies[number]["result"])
