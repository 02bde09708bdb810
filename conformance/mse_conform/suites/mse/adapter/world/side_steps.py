"""Steps outside any turn: the status views, and evaluation trials."""

from mse_conform.attach.link import Answer
from mse_conform.suites.mse.adapter.model.facts import BOUNDS
from mse_conform.suites.mse.adapter.world.host import Host, scope
from mse_conform.suites.mse.adapter.world.texts import RULE, TOPICS
from mse_ref.spec import Json

_INTRUDER = "/srv/another/tenant"
_REFERENCE = "ultramarine-4471"
_TRIAL_MS = 20_000


def status(host: Host, step: Json) -> None:
    if "settlementStatus" in host.has:
        host.ask("status.settlements", {})
    if "recallStatus" in host.has:
        session = host.session(step)
        host.ask("status.recall", {"sessionId": session.id, **scope(session.project)})


def view(host: Host, step: Json) -> None:
    session = host.session(step)
    words = {"status": "", "why": "why", "now": f"now Export the {session.last_topic or TOPICS[0]}. {RULE}"}
    host.ask("view", {"sessionId": session.id, "input": words[step.get("input", "status")], **scope(session.project)})


def details(host: Host, step: Json) -> None:
    session, method = host.session(step), step["method"]
    crowd = BOUNDS["details_sessions"] + 30 if method == "sessions" else 2
    directory = [{"id": f"old-{number}", "cwd": _INTRUDER, "createdAt": number + 1} for number in range(crowd)]
    if not step.get("gone"):
        folder = {"cwd": session.project} if session.project else {}
        directory.append({"id": session.id, "createdAt": host.link.now, **folder})
    lessons = session.last_wish.lessons if session.last_wish else []
    extras: dict[str, Json] = {
        "lessons": {"page": 1, "pageSize": step.get("pageSize", 500)},
        "lesson": {"id": lessons[0]["id"] if lessons else f"lesson_{'0' * 24}"},
        "diagnose": {"prompt": f"{RULE} " * 10},
    }
    params: Json = {}
    if method not in ("overview", "sessions"):
        named = "no-such-session" if step.get("unknown") else session.id
        params = {"sessionId": named, "projectKey": _INTRUDER, "cwd": _INTRUDER, **extras.get(method, {})}
    host.tap.candidates = BOUNDS["details_page"] + 2 if method == "lessons" else 1
    host.ask("details", {"method": method, "params": params, "directory": directory})
    host.tap.candidates = 1


def trial(host: Host, step: Json) -> None:
    arm, usual = step.get("arm", "candidate"), host.tap.model
    aborts = step.get("abort") and "overlaps" in host.has
    answer = {
        "text": _REFERENCE if step.get("right", True) else "vermilion",
        "tokens": 137 if step.get("metered", True) else None,
    }
    host.tap.model = Answer(answer, delay=_TRIAL_MS if aborts else 0)
    sample = {"prompt": "Which pigment is in batch 12?", "reference": _REFERENCE}
    instruction = "Read the batch sheet first." if arm == "candidate" else ""
    event = host.link.send("trial", {"arm": arm, "sample": sample, "instruction": instruction, "maxTokens": 200})
    if aborts:
        host.link.wait(100)
        host.ask("trial.abort", {})
    host.awaited(event)
    host.tap.model = usual
