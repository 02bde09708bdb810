"""What people may look at. Nothing here writes to the core or reaches a model."""

from mse_ref.bridge.evidence import Evidence
from mse_ref.bridge.facts import BOUNDS, LIMITS
from mse_ref.bridge.ports import clip, refusal
from mse_ref.spec import Json

_DETAILS = ("overview", "sessions", "lessons", "lesson", "recall", "diagnose")


class Views(Evidence):
    def recall_status(self, session_id: str, project_key: str | None = None) -> Json:
        with self.lock:
            recent = self._journal.recent(session_id)
        library = self._diagnose(session_id, project_key)
        return {
            "ok": True,
            "enabled": self.is_enabled(),
            "last": recent[-1] if recent else None,
            "recent": recent,
            "library": library if library["ok"] else None,
            "libraryError": library.get("code"),
        }

    def command(self, session_id: str, input: str, project_key: str | None = None) -> Json:
        """`/mse`, `/mse why` or `/mse now TASK`, with the words after `/mse` as `input`."""
        verb, _, task = input.strip().partition(" ")
        if verb == "now" and task:
            return {"kind": "success", "text": self._dry_run(session_id, project_key, task)}
        if verb not in ("", "status", "why"):
            return {"kind": "error", "text": "Use /mse, /mse why or /mse now TASK."}
        status = self.recall_status(session_id, project_key)
        rows = status["recent"] if verb == "why" else status["recent"][-1:]
        lines = [f"turn {row['turn']}: {row['reason']}, {row['bytes']} bytes, {row['lessons']}" for row in rows]
        library = status["library"].get("library") if status["library"] else f"unreadable ({status['libraryError']})"
        state = "on" if status["enabled"] else "paused"
        return {"kind": "success", "text": "\n".join([f"MSE is {state}.", *lines, f"Library: {library}"])}

    def details(self, method: str, params: Json, directory: list[Json]) -> Json:
        """One of the `mseDetails` views. `directory` has the host's sessions, each with `id` and perhaps `cwd`."""
        if method not in _DETAILS:
            return refusal("invalid_request")
        if method == "overview":
            return self._overview()
        if method == "sessions":
            shown = [{"id": entry["id"]} for entry in directory[-BOUNDS["details_sessions"] :]]
            return {"ok": True, "sessions": shown, "truncated": len(shown) < len(directory)}
        session_id = params.get("sessionId")
        entry = next((entry for entry in directory if entry["id"] == session_id), None)
        if session_id is not None and entry is None:
            return refusal("session_unknown")
        project_key = entry.get("cwd") if entry else None
        if method == "diagnose":
            prompt = clip(str(params.get("prompt", "")), BOUNDS["details_prompt_units"])
            return self._diagnose(session_id, project_key, prompt=prompt)
        if method == "recall":
            return self.recall_status(session_id, project_key) if session_id else refusal("session_required")
        return self._lessons(method, params, project_key)

    def _diagnose(self, session_id: str | None, project_key: str | None, **more: str) -> Json:
        session = {"sessionId": session_id} if session_id else {}
        return self._call("diagnose", {**session, **self._scope(project_key), **self._environment, **more})

    def _dry_run(self, session_id: str, project_key: str | None, task: str) -> str:
        if not self.is_enabled():
            return "MSE is paused, so nothing would be added."
        report = self._diagnose(session_id, project_key, prompt=clip(task, BOUNDS["details_prompt_units"]))
        if not report["ok"]:
            return f"The library cannot be read ({report['code']})."
        prompted = report.get("prompted") or {}
        return f"{prompted.get('reason')}: {prompted.get('wouldInjectBytes')} bytes; nearest {prompted.get('nearest')}"

    def _overview(self) -> Json:
        status = self._call("status", {})
        return {
            "ok": True,
            "enabled": self.is_enabled(),
            "paused": not self.is_enabled(),
            "store": {"readable": status["ok"], "error": status.get("code")},
            "counts": status.get("counts"),
            "countsError": status.get("code"),
        }

    def _lessons(self, method: str, params: Json, project_key: str | None) -> Json:
        listed = self._call("list", {**self._scope(project_key), "limit": LIMITS["list_limit_max"]})
        if not listed["ok"]:
            return listed
        rows = listed["lessons"]
        if method == "lesson":
            found = next((row for row in rows if row["id"] == params.get("id")), None)
            return {"ok": True, "lesson": found} if found else refusal("lesson_not_in_scope")
        size = max(1, min(int(params.get("pageSize", LIMITS["list_limit_default"])), BOUNDS["details_page"]))
        page = max(1, int(params.get("page", 1)))
        return {"ok": True, "items": rows[(page - 1) * size : page * size], "total": len(rows), "page": page}
