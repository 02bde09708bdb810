"""Adding the hook to a host's settings, and taking it out again."""

import json
import os
import re
import shlex
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from mse_ref.base.atomic import write_atomically
from mse_ref.integrations.hook.hosts import HOSTS
from mse_ref.spec import InputError, Json

_SECONDS, _SECONDS_AT_AN_END = 15, 3
"""Codex allows no more than the latter for Interrupt and SessionEnd."""
_BYTES_MAX = 2**24


def install(name: str, state: str | None) -> list[str]:
    settings, host = _Settings(name), HOSTS[name]
    script = os.path.abspath(sys.argv[0])
    program = [script] if os.path.basename(script) == "mse-ref" else [sys.executable, "-Pm", "mse_ref"]
    # Whatever becomes of this program, its exit status must never be the 2 that blocks a prompt.
    command = shlex.join([*program, "hook", name, *(["--state", state] if state else [])]) + " || exit 1"
    wanted = {
        event: {"type": "command", "command": command, "timeout": seconds}
        for seconds, events in (
            (_SECONDS, ("UserPromptSubmit", "Stop")),
            (_SECONDS_AT_AN_END, (host.ending_event, "SessionEnd")),
        )
        for event in events
    }
    if dict(old := settings.remove_ours()) == wanted:
        return [f"{settings.file} already has the hook."]
    for event, hook in wanted.items():
        settings.content.setdefault("hooks", {}).setdefault(event, []).append({"hooks": [hook]})
    if not old:
        settings.keep_the_original()
    settings.save()
    return [
        *_changes(settings.file, old, list(wanted.items())),
        f"Rules will be kept in {state or host.state_folder}.",
        "Start a new session, and review the hook there with /hooks if you are asked to approve it.",
        f"To undo: mse-ref hook {name} --uninstall",
    ]


def uninstall(name: str) -> list[str]:
    settings = _Settings(name)
    if not (old := settings.remove_ours()):
        return [f"{settings.file} does not have the hook."]
    settings.save_or_restore()
    return [*_changes(settings.file, old, []), "The rules were left where they are."]


def _changes(file: Path, removed: list[tuple[str, Json]], added: list[tuple[str, Json]]) -> list[str]:
    signed = (("-", removed), ("+", added))
    return [
        f"Changed {file}:",
        *(f"  {sign} {event}: {hook['command']}" for sign, rows in signed for event, hook in rows),
    ]


class _Settings:
    def __init__(self, name: str) -> None:
        self._name = name
        self.file = Path(HOSTS[name].folder, HOSTS[name].settings)
        self._original = self.file.with_name(f"{self.file.name}.before-mse-ref")
        self._target = Path(os.path.realpath(self.file))  # It may be a link into a repository of dot files.
        if self._target.exists() and not (self._target.is_file() and self._target.stat().st_size <= _BYTES_MAX):
            raise self._refusal(None, f"it is no file of at most {_BYTES_MAX // 2**20} MiB")
        self._bytes = self._target.read_bytes() if self._target.exists() else b""
        self.content = self._parsed(self._bytes)

    def remove_ours(self) -> list[tuple[str, Json]]:
        removed, events = [], self.content.get("hooks", {})
        ours = re.compile(rf"\bmse[-_]ref'? hook {self._name}(?: |$)")
        for event, groups in list(events.items()):
            for group in list(groups):
                match group:
                    case {"hooks": list(hooks)}:
                        found = [
                            hook for hook in hooks if isinstance(hook, dict) and ours.search(str(hook.get("command")))
                        ]
                        removed += [(event, hook) for hook in found]
                        hooks[:] = [hook for hook in hooks if hook not in found]
                        if found and not hooks:
                            groups.remove(group)
            if not groups and event in dict(removed):
                del events[event]
        return removed

    def keep_the_original(self) -> None:
        self.file.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(self._original, self._bytes)

    def save(self) -> None:
        """With the file's own indent and line ends."""
        indent = re.search(rb'\n([ \t]+)"', self._bytes)
        text = json.dumps(self.content, indent=indent[1].decode() if indent else 2, ensure_ascii=False) + "\n"
        self._write(text.replace("\n", "\r\n" if b"\r\n" in self._bytes else "\n").encode(errors="backslashreplace"))

    def save_or_restore(self) -> None:
        """If nothing else has changed since the hook was added, the file gets back its very bytes."""
        original = None
        with suppress(OSError, InputError):
            kept = self._original.read_bytes()
            original = kept if _essence(self._parsed(kept)) == _essence(self.content) else None
        if original is None:
            self.save()
        elif original or self.file.is_symlink():
            self._write(original)
        else:
            self.file.unlink()
        self._original.unlink(missing_ok=True)

    def _write(self, content: bytes) -> None:
        mode = self._target.stat().st_mode if self._target.exists() else 0o600
        if not mode & stat.S_IWUSR:
            raise self._refusal(None, "it is read-only")
        write_atomically(self._target, content)
        self._target.chmod(stat.S_IMODE(mode))

    def _parsed(self, content: bytes) -> Json:
        try:
            text = content.decode("utf-8-sig")
            value = json.loads(text if text.strip() else "{}", object_pairs_hook=_without_repeats)
            json.dumps(value, allow_nan=False)
        except (ValueError, RecursionError) as error:
            raise self._refusal(getattr(error, "lineno", None), getattr(error, "msg", str(error))) from None
        events = value.get("hooks", {}) if isinstance(value, dict) else None
        if not (isinstance(events, dict) and all(isinstance(groups, list) for groups in events.values())):
            raise self._refusal(None, 'it is not an object whose "hooks" has a list for each event')
        return dict(value)

    def _refusal(self, line: int | None, cause: str) -> InputError:
        return InputError(str(self.file), line, f"{cause}; the file was left as it is")


def _essence(content: Json) -> Json:
    return {**content, "hooks": {event: groups for event, groups in content.get("hooks", {}).items() if groups}}


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    content: Json = {}
    for key, value in pairs:
        if key in content:
            raise ValueError(f"the key {key!r} stands twice")
        content[key] = value
    return content
