"""Real Claude Code, driven through its JSON streams as its SDK drives it."""

import json

from mse_conform.hosts.commands.output import effect_of
from mse_conform.hosts.commands.program import Program
from mse_conform.hosts.live.host import offline
from mse_ref.spec import Json

_STREAMS = (
    "--print",
    "--input-format=stream-json",
    "--output-format=stream-json",
    "--verbose",
    "--include-hook-events",
)


class Real(Program):
    def start(self, model_url: str) -> None:
        variables = {
            "ANTHROPIC_BASE_URL": model_url,
            "ANTHROPIC_API_KEY": "dummy",
            "ANTHROPIC_AUTH_TOKEN": "",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_TMPDIR": self.installed.environment["TMPDIR"],
        }
        # These outrank whatever the user's folder sets.
        settings = json.dumps({"env": variables | offline(model_url), "apiKeyHelper": ""})
        arguments = [*_STREAMS, "--allowedTools=Bash,Agent", "--strict-mcp-config", f"--settings={settings}"]
        arguments += [f"--plugin-dir={self.installed.copy}"] * (self.installed.folder.layout == "plugin")
        self.launch(arguments + [f"--resume={self.id}"] * bool(self.id), variables)

    def hear(self, line: Json) -> None:
        match line:
            case {"type": "result", "session_id": self.id}:
                self.ended_turns += 1
            case {"subtype": "init", "session_id": session}:
                self.id = session
            case {"subtype": "hook_response", "hook_event": event} if event in self.host.facts["events"]:
                self.effects.append(
                    effect_of(self.host, event, line.get("exit_code", 1), line["stdout"], line["stderr"])
                )

    def say(self, prompt: str) -> None:
        self.tell({"type": "user", "message": {"role": "user", "content": prompt}})

    def interrupt(self) -> None:
        self.tell({"type": "control_request", "request_id": "kit", "request": {"subtype": "interrupt"}})

    def shell_tool(self, command: str, in_background: bool) -> tuple[str, Json]:
        return "Bash", {"command": command, "run_in_background": in_background}

    def subagent_tool(self, task: str) -> tuple[str, Json]:
        return "Agent", {"description": "Check the export", "prompt": task, "run_in_background": False}
