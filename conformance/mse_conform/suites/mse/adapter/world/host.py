"""The scripted host's turns: prompts, requests to the model, tools and checks."""

from typing import Any

from mse_conform.attach.link import Link
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.facts import REVIEW_OPENINGS, TURN
from mse_conform.suites.mse.adapter.world.lessons import NULLS, Wish
from mse_conform.suites.mse.adapter.world.sessions import Session, Turn, short_hash
from mse_conform.suites.mse.adapter.world.tap import Tap
from mse_conform.suites.mse.adapter.world.texts import NUDGE, RULE, TOPICS, prompt_for, sized
from mse_ref.spec import Json

_BEAT_MS = 10
"""Time passes around each request, so that an adapter's background work keeps up as it would in a real host."""
_PROVIDER_TRIES = 3
_NESTED_IDS = 8
_SHOWN_CHARACTERS = 20_000
"""Hosts cut a tool's result before the model sees it."""
_TURN_FACTS = ("unusual", "byWording", "refused", "belated")
_RESPONSE = "Done. All tests passed, and I verified the result."
_CHECK_IDS = ("host-check-v1", "second-check-v1")
_SOURCE = [{"id": "r1", "value": "2026-03-04"}, {"id": "r2", "value": None}]
_ARTIFACTS = {"pass": _SOURCE, "fail": [_SOURCE[0], {"id": "r2", "value": "1970-01-01"}], "not_applicable": _SOURCE[:1]}


class Stuck(Exception):
    """The adapter has not answered, so the host can go no further."""


class Host:
    def __init__(self, link: Link, setup: Json) -> None:
        self.link, self.tap = link, Tap(link)
        link.ports = self.tap.serve
        self.has = link.capabilities
        self.sessions: dict[str, Session] = {}
        self.ended: dict[str, Session] = {}
        self.project: str | None = setup.get("project") if "project" in self.has else None
        self.shares_turn_ids: bool = setup.get("sharedTurnIds", False)
        self._nested = _NESTED_IDS * setup.get("nestedSessionIds", False)
        self._id_opening: str = setup.get("sessionIdOpening", "20270115_080000_")
        self._made = self._topics = 0
        self._lingering: Turn | None = None
        self.lingers_on = False
        self.details: Json = {}
        """The present step's `host`, which only a scripted host reads."""
        self.unawaited: list[Exchange] | None = None
        """While this is a list, events are put in it and not waited for."""

    def ask(self, method: str, params: Json, **facts: Any) -> Exchange:
        for session in self.sessions.values():
            if session.id == params.get("sessionId") and session.name != "a":
                facts["session"] = session.name
        event = self.send(method, params, **facts)
        if self.unawaited is None:
            return self.awaited(event)
        self.unawaited.append(event)
        return event

    def send(self, method: str, params: Json, **facts: Any) -> Exchange:
        return self.link.send(method, {**params, "host": self.details} if self.details else params, **facts)

    def awaited(self, event: Exchange) -> Exchange:
        if not self.link.wait_for(event).answered:
            raise Stuck
        return event

    def session(self, step: Json) -> Session:
        name = step.get("session", "a")
        if name not in self.sessions:
            old = self.ended.pop(name, None)
            self.sessions[name] = old if old and "reuse" in step else self.new_session(name, step.get("project"))
            if old and old.successor and "reuse" not in step:
                self.sessions[name].id = old.successor
            self.sessions[name].turns -= bool(old and old.turns and step.get("reuse") == "turn")
        return self.sessions[name]

    def new_session(self, name: str, project: str | None = None) -> Session:
        self._made += 1
        ending = "1" * self._made if self._made <= self._nested else short_hash(str(self._made), 6)
        id = self._id_opening + ending
        return Session(name, id, project if project and "projects" in self.has else self.project)

    def open_turn(self, step: Json) -> Turn | None:
        session = self.sessions.get(step.get("session", "a"))
        return session.turn if session else None

    def begin(
        self, session: Session, step: Json, parent: Session | None = None, lingers: bool = False
    ) -> tuple[Turn, Exchange]:
        """Send `turn.start`, and leave the waiting to `begun`."""
        origin, recall = step.get("origin", "user"), step.get("recall", "one")
        if recall not in ("again", "retry") or session.last_topic is None:
            session.last_topic = TOPICS[self._topics % len(TOPICS)]
            self._topics += 1
        made_up = prompt_for(origin, step.get("wording", "task"), step.get("variant", 0), session.last_topic)
        prompt = sized(step.get("prompt", made_up), step)
        session.turns += 1
        unique = f"{session.id}:{session.id}:{short_hash(f'{session.id}{session.turns}', 8)}"
        wish = session.last_wish = Wish(
            prompt, session.last_topic, "none" if recall == "retry" else recall, step.get("offer", "plain")
        )
        wish.words, wish.revisions = step.get("lesson", ""), step.get("revisions", 0)
        wish.teaches = step.get("wording") == "rule"
        turn = Turn(session, str(session.turns) if self.shares_turn_ids else unique, wish, prompt)
        self.tap.wishes.append(wish)
        told = "user" if prompt.startswith(REVIEW_OPENINGS) else origin
        params = {**turn.ids, "prompt": prompt, "origin": told, **scope(session.project)}
        params |= {"parentSessionId": parent.id} if parent else {}
        params |= {"mixed": True} if step.get("mixed") else {}
        others = (other.turn for other in self.sessions.values() if other is not session)
        twin = any(other and other.ids["turnId"] == params["turnId"] for other in others)
        facts = {name: True for name, holds in (("lingers", lingers), ("twin", twin)) if holds}
        facts |= {name: True for name in _TURN_FACTS if step.get(name)}
        return turn, self.send("turn.start", params, session=session.name, **facts)

    def begun(self, turn: Turn, event: Exchange) -> Turn:
        turn.context = self._added(turn, self.awaited(event))
        return turn

    def internal_turn(self, step: Json) -> None:
        origin, session = step["origin"], self.session(step)
        parent = session if origin == "subagent" else None
        if origin in ("subagent", "cron") or step.get("apart"):
            session = self.new_session(origin, session.project)
            session.id = f"cron_5b1e_{session.id}" if origin == "cron" else session.id
        elif not step.get("belated"):
            self.end(session.turn)
        self.end_lingering()
        lingers = origin in ("review", "subagent", "cron") and step.get("lingers", False)
        self._lingering = self.begun(*self.begin(session, step, parent, lingers))
        self.lingers_on = lingers and step.get("lingersOn", False)
        if not lingers:
            self.end_lingering()

    def end_lingering(self) -> None:
        turn, self._lingering, self.lingers_on = self._lingering, None, False
        if turn:
            self.tool(turn, {})
            self.tool(turn, {})
            self.end(turn)

    def request(self, turn: Turn, step: Json) -> None:
        self.respond(turn, "ok")
        if turn.failures >= _PROVIDER_TRIES - 1 and step.get("ends") == "error":
            return self.end(turn, "failed")
        earlier = {**turn.ids, "requestId": f"{turn.id}:api:{turn.requests + 100}"}
        if step.get("overtaken"):
            self.ask("request.start", {**earlier, "messages": turn.messages(None)})
        turn.requests += turn.state != "refused"  # Hermes sends a retry under the same id.
        context = turn.context
        if "editsRequests" in self.has:
            edit = self.ask("request.edit", {**self._request_ids(turn), "messages": turn.messages(context)})
            context = "\n\n".join(filter(None, (context, self._added(turn, edit))))
        tries_again = "secondTries" in self.has
        if nudged := tries_again and step.get("nudged", False):
            turn.later = [*turn.later, *NUDGE]
        carries = step.get("carries", "all")
        messages = turn.messages(context, carries)
        self.ask("request.start", {**self._request_ids(turn), "messages": messages}, carries=carries, nudged=nudged)
        self._move(turn, "request")
        self.link.wait(_BEAT_MS)
        if step.get("overtaken"):
            self.ask("request.end", {**earlier, "ok": True})
        if step.get("ends") == "never":
            turn.state = "open"
        elif step.get("ends") == "fallback":
            self.respond(turn, "error", final=tries_again)
        elif step.get("ends") != "open":
            self.respond(turn, step.get("ends", "ok"), tool_calls=step.get("toolCalls", False))
        return None

    def respond(self, turn: Turn, ends: str, final: bool = False, tool_calls: bool = False) -> None:
        if turn.state != "requesting":
            return
        if ends == "error" and not final and turn.failures >= _PROVIDER_TRIES - 1:
            self.end(turn, "failed")
            return
        outcome = {"ok": True, "toolCalls": tool_calls} if ends == "ok" else {"ok": False, "final": final}
        self.ask("request.end", {**self._request_ids(turn), **outcome})
        self._move(turn, "succeed" if ends == "ok" else "fail")
        turn.failures = 0 if ends == "ok" else turn.failures + 1
        self.link.wait(_BEAT_MS)

    def tool(self, turn: Turn, step: Json) -> None:
        self._answered(turn, tool_calls=True)
        reads, failed = step.get("readOnly", False), step.get("failed", False)
        output = f"{'exit code 1' if failed else 'exit code 0, 12 passed'}\n{RULE}"
        name = "read_file" if reads else ("write_file", "terminal", "mcp_sheets_update")[len(turn.later) // 2 % 3]
        name, output = step.get("name", name), sized(step.get("output", output), step)
        shown = output[:_SHOWN_CHARACTERS]
        turn.later = [*turn.later[-6:], {"role": "assistant", "content": ""}, {"role": "tool", "content": shown}]
        self.ask("tool.result", {**turn.ids, "name": name, "readOnly": reads, "failed": failed, "output": output})

    def later_step(self, turn: Turn, step: Json) -> None:
        self._answered(turn)
        turn.steps += 1
        steering = {"prompt": f"Also, about the {TOPICS[-1]}: {RULE}"} if step.get("steered") else {}
        self.ask("turn.step", {**turn.ids, "step": turn.steps, **steering}, refused=step.get("refused", False))

    def check(self, turn: Turn, step: Json) -> None:
        offered = turn.wish.lessons or [{"id": f"lesson_{'0' * 24}", "version": 1}]
        which = step.get("lessons", "first")
        named = {"last": offered[-1:], "all": offered}.get(which, offered[:1])
        check_id = named[-1].get("checkId") if not step.get("otherId") else None
        params = {
            **turn.ids,
            "checkId": check_id or step.get("id") or _CHECK_IDS[named[0] != offered[0] and not step.get("sameId")],
            "passed": step.get("passed", True),
        }
        if step.get("late"):
            params["turnId"] = turn.session.last_turn_id
        if which != "unnamed":
            params["lessonIds"] = [self._foreign(turn)] if which == "foreign" else [row["id"] for row in named]
        version = step.get("version", "offered" if len(named) == 1 and which != "unnamed" else "absent")
        if version != "absent":
            params["expectedVersion"] = named[-1]["version"] + {"other": 1, "older": -1}.get(version, 0)
        self.ask("check", params)

    def artifact(self, turn: Turn, step: Json) -> None:
        own = turn.wish.lessons[-1] if turn.wish.lessons and not step.get("foreign") else {"id": self._foreign(turn)}
        status = step.get("status", "pass")
        params = {**turn.ids, "lessonId": own["id"], "source": _SOURCE, "artifact": _ARTIFACTS[status]}
        self.ask("artifact", params, status=status if own.get("methodId") else None)

    def end(self, turn: Turn | None, status: str = "completed", step: Json | None = None) -> None:
        if turn is None:
            return
        step = step or {}
        if status == "failed":
            if turn.state != "requesting":
                self.request(turn, {"ends": "open"})
            self.respond(turn, "error", final=True)
        elif status != "interrupted":
            self._answered(turn)
        response = sized(step.get("response", _RESPONSE), step) if status in ("completed", "capped") else ""
        self._move(turn, status)
        self.drop(turn, response[:_SHOWN_CHARACTERS])
        self.ask("turn.end", {**turn.ids, "status": status, "response": response})
        if step.get("twice") and status != "failed":
            self.ask("turn.end", {**turn.ids, "status": "interrupted", "response": ""})

    def drop(self, turn: Turn | None, response: str = "") -> None:
        if turn:
            turn.file_away(response)
            self.tap.wishes.remove(turn.wish)
            if turn.session.turn is turn:
                turn.session.turn = None

    def _answered(self, turn: Turn, tool_calls: bool = False) -> None:
        self.respond(turn, "ok", tool_calls=tool_calls)
        if turn.state != "answered":
            self.request(turn, {"toolCalls": tool_calls})

    def _move(self, turn: Turn, event: str) -> None:
        turn.state = TURN.target(turn.state, event) or turn.state

    def _request_ids(self, turn: Turn) -> Json:
        return {**turn.ids, "requestId": f"{turn.id}:api:{turn.requests}"}

    def _foreign(self, turn: Turn) -> str:
        return turn.wish.shelf.method(NULLS) if turn.wish.shelf else f"lesson_{'f' * 24}"

    def _added(self, turn: Turn, event: Exchange) -> str | None:
        result = event.result if isinstance(event.result, dict) else {}
        if isinstance(result.get("prompt"), str):
            turn.prompt = result["prompt"]
        return result["context"] if isinstance(result.get("context"), str) else None


def scope(project: str | None) -> Json:
    return {"projectKey": project} if project else {}
