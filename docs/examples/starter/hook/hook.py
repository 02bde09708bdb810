"""A command hook for Codex and Claude Code. Each event starts it anew, so a session's open turn is kept in a file."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

DATA = Path(os.environ["CLAUDE_PLUGIN_DATA"])  # Both hosts set it for a plugin.
CONFIG = {"adapterId": "my-hook", "stateRoot": str(DATA / "store")}
TRANSIENT = ("lock_busy", "state_busy", "state_unavailable", "session_state_unavailable", "runtime_unavailable")


def core(op, **input):
    request = json.dumps({"config": CONFIG, "op": op, "input": input}, ensure_ascii=False).encode(errors="replace")
    prompt_units = len(input.get("prompt", "").encode("utf-16-le", "replace")) // 2
    if len(request) > 65_536 or prompt_units > 32_768:  # The core's limits.
        return {}
    for wait in (0, 0.05, 0.15):
        time.sleep(wait)
        try:
            reply = json.loads(subprocess.run(["mse-ref"], input=request, capture_output=True, timeout=2).stdout)
        except (OSError, ValueError, subprocess.TimeoutExpired):
            reply = None
        if isinstance(reply, dict) and reply.get("code") not in TRANSIENT:
            return reply
    return {}


def start(event, turn_id):
    """Returns the turn, or None if the core did not take it."""
    cwd = Path(event["cwd"])
    project = next((folder for folder in (cwd, *cwd.parents) if (folder / ".git").exists()), cwd)
    identity = {"sessionId": event["session_id"], "turnId": turn_id, "projectKey": str(project)}
    offer = core("prepare", **identity, origin="user", prompt=event["prompt"])
    if not offer.get("ok"):
        return None
    context = offer.get("context")
    if offer.get("receipt") and offer.get("lessons") and isinstance(context, str) and 0 < len(context.encode()) <= 768:
        print(json.dumps({"hookSpecificOutput": {"hookEventName": "UserPromptSubmit", "additionalContext": context}}))
    else:
        context = None
    return {"identity": identity, "offer": offer, "context": context, "since": len(transcript(event))}


def transcript(event):
    path = Path(event.get("transcript_path") or "")
    return path.read_bytes() if path.is_file() else b""


def settle(event, turn):
    name, offer = event["hook_event_name"], turn["offer"]
    written = transcript(event)[turn["since"] :].decode(errors="replace")
    # No hook sees a request. Stop shows that the model answered, and the transcript what it was given.
    if name == "Stop" and turn["context"] and json.dumps(turn["context"], ensure_ascii=False)[1:-1] in written:
        core("accept", receipt=offer["receipt"], lessonIds=offer["lessons"])
    was_interrupted = name == "Interrupt" or (name != "Stop" and "[Request interrupted by user" in written)
    core("complete", **turn["identity"], outcome="cancelled" if was_interrupted else "unknown")


def handle(event):
    if "agent_id" in event:  # A subagent's task is not the user's word.
        return
    turn_id = event.get("turn_id") or event.get("prompt_id")
    is_a_prompt = event["hook_event_name"] == "UserPromptSubmit"
    file = DATA / f"session-{event['session_id']}.json"
    session = json.loads(file.read_text()) if file.exists() else {}
    if is_a_prompt and session.get("id") == turn_id:  # The user has typed while the turn runs.
        return
    file.unlink(missing_ok=True)
    if session.get("turn"):
        settle(event, session["turn"])
    if event["hook_event_name"] == "SessionEnd":
        return
    scheduled = [task["prompt"] for task in event.get("session_crons", ())] or session.get("scheduled", [])
    is_typed = (
        is_a_prompt and event["prompt"] not in scheduled and not event["prompt"].startswith("<task-notification>")
    )
    turn = start(event, turn_id) if is_typed else None
    DATA.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"id": turn_id, "turn": turn, "scheduled": scheduled}))


if __name__ == "__main__":
    try:
        handle(json.load(sys.stdin.buffer))
    except Exception as error:  # Whatever goes wrong, the user's turn goes on.
        print(f"my-hook: {error!r}", file=sys.stderr)
