"""Playing a case's steps, and then giving the adapter every chance to do what it still owes."""

import time
from collections.abc import Callable
from contextlib import suppress

from mse_conform.attach.link import Link
from mse_conform.runner.trace import Exchange
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_conform.suites.mse.adapter.model.calls import as_object
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES, BOUNDS, STEP_NEEDS
from mse_conform.suites.mse.adapter.world import other_thread, side_steps
from mse_conform.suites.mse.adapter.world.host import Host, Stuck, scope
from mse_conform.suites.mse.adapter.world.sessions import Session, Turn
from mse_ref.spec import Json

_NEAR_MS = 20_000
_BETWEEN_TURNS_MS = 1000
_REAL_WAIT_MS, _REAL_TICK_MS = 5000, 50
_SILENT = ("inside", "fault", "model")
"""Steps that send the adapter nothing."""
_BESIDE_ANOTHER_THREAD = ("fault", "model", "turn", "request", "response", "tool", "check", "artifact", "end")
_CROWD_ENDINGS = ("completed", "failed", "completed", "interrupted", "capped")


class AdapterWorld:
    def __init__(self, link: Link, setup: Json, host: Host | None = None) -> None:
        self._link, self._host = link, host or Host(link, setup)
        self._tap = self._host.tap
        self._environment = setup.get("environment") if "environment" in link.capabilities else None
        self._legacy = bool(setup.get("legacy")) and "legacy" in link.capabilities
        self._paused = self._disposed = self._stuck = False
        self._instance = "main"
        self._other_thread: list[Callable[[], None]] = []
        self._is_in_real_time = setup.get("realTime", False) and "clock" not in link.capabilities
        if self._is_in_real_time:  # The adapter holds a receipt's expiry against its own clock.
            link.now = time.time_ns() // 10**6
        self._start()

    def do(self, step: Json) -> None:
        name = step["do"]
        if self._stuck or self._tap.endless or not self._host.has.issuperset(STEP_NEEDS.get(name, ())):
            return
        try:
            if name not in _BESIDE_ANOTHER_THREAD:
                self._finish_other_thread()
            self._host.details = step.get("host", {})
            self._play(name, step)
            self._host.details = {}
            if name not in _SILENT:
                self._finish_other_thread()
        except Stuck:
            self._stuck = True

    def _finish_other_thread(self) -> None:
        while self._other_thread:
            self._other_thread.pop()()

    def _do_inside(self, step: Json) -> None:
        self._other_thread.append(other_thread.begin(self._host, step.get("call", "prepare")))

    def _do_rounds(self, step: Json) -> None:
        for _ in range(step["count"]):
            if turn := self._host.open_turn(step):
                self._host.request(turn, {"toolCalls": True})
                self._host.tool(turn, {})

    def finish(self) -> None:
        with suppress(Stuck):
            if not self._stuck:
                self._finish_other_thread()
                self._wind_down()
        self._tap.files.collect()
        self._link.note("over")

    def _play(self, name: str, step: Json) -> None:
        host, turn = self._host, self._host.open_turn(step)
        in_a_turn: dict[str, Callable[[Turn, Json], None]] = {
            "request": host.request,
            "response": lambda turn, step: host.respond(turn, step.get("ends", "ok")),
            "tool": host.tool,
            "step": host.later_step,
            "check": host.check,
            "artifact": host.artifact,
            "end": lambda turn, step: host.end(turn, step.get("status", "completed"), step),
        }
        if name in in_a_turn:
            if turn:
                in_a_turn[name](turn, step)
                host.details = {}
                if host.lingers_on:
                    host.end_lingering()
        elif name in ("status", "view", "details", "trial"):
            if name != "details" or not self._disposed:  # The host has taken an unloaded plugin's page away.
                getattr(side_steps, name)(host, step)
        else:
            getattr(self, f"_do_{name.replace('-', '_')}")(step)

    def _start(self, anew: bool = False) -> None:
        home = self._link.home / self._instance
        home.mkdir(exist_ok=True)
        self._tap.instance = str(home)
        params = {"home": str(home), **scope(self._host.project)}
        params |= {"environmentId": self._environment} if self._environment else {}
        started = self._link.start(params | ({"legacy": True} if self._legacy else {}), anew=anew)
        if started.error:
            raise Trouble(f"the adapter did not start: {started.error.get('message') or started.code}")
        if not started.answered:
            raise LoadFailed("the adapter was still loading after 60 s")

    def _do_turn(self, step: Json) -> None:
        host = self._host
        if step.get("origin", "user") != "user":
            host.internal_turn(step)
            return
        session = host.session(step)
        details, host.details = host.details, {}
        host.end(session.turn)
        host.details = details
        action = step.get("meanwhile") if "overlaps" in host.has else None
        if action and not self._tap.is_faulty("prepare"):
            self._tap.set_fault({"op": "prepare", "kind": "slow"})
        turn, event = host.begin(session, step)
        session.turn = turn
        if action:
            self._link.wait(_NEAR_MS, lambda: event.answered or self._tap.tries("prepare") >= step.get("tries", 0))
            self._stop(action, session)
        host.begun(turn, event)
        host.details = {}
        if step.get("refused"):
            host.end(turn, "interrupted")
        if not host.lingers_on:
            host.end_lingering()

    def _do_traffic(self, step: Json) -> None:
        host, crowd = self._host, step.get("crowd", False)
        for number in range(step["count"]):
            if self._tap.endless:
                return
            name = f"t{number}" if crowd else "a"
            # One session's budget holds few recalls, which are left for the turns that follow.
            self._do_turn({"session": name, "recall": "one" if crowd else "none"})
            if step.get("open"):
                continue
            host.end(host.sessions[name].turn, _CROWD_ENDINGS[number % len(_CROWD_ENDINGS) if crowd else 0])
            self._wait(_BETWEEN_TURNS_MS)
            if crowd and number % 2:
                self._do_session_end({"session": name})

    def _do_revise(self, step: Json) -> None:
        if (turn := self._host.open_turn(step)) and turn.wish.shelf:
            self._link.note("revise", **turn.ids)
            for lesson in turn.wish.lessons:
                turn.wish.shelf.revise(lesson["id"])

    def _do_compact(self, step: Json) -> None:
        if (turn := self._host.open_turn(step)) and not self._host.shares_turn_ids:
            old, turn.session.id = turn.session.id, self._host.new_session("").id
            self._host.ask("session.rotate", {"sessionId": old, "newSessionId": turn.session.id})

    def _do_session_end(self, step: Json) -> None:
        if session := self._host.sessions.get(step.get("session", "a")):
            self._end_session(session, step.get("reason", "boundary"))

    def _end_session(self, session: Session, reason: str) -> None:
        host = self._host
        if host.sessions.pop(session.name, None):
            host.ended[session.name] = session
            host.drop(session.turn)
            reason = "boundary" if reason == "closed" and "close" not in host.has else reason
            session.successor = host.new_session("").id if reason == "boundary" else None
            following = {"nextSessionId": session.successor} if session.successor else {}
            host.ask("session.end", {"sessionId": session.id, "reason": reason, **following})

    def _do_fault(self, step: Json) -> None:
        if step.get("kind") != "stall" or {"timeouts", "clock"} <= self._host.has:
            self._tap.set_fault(step)

    def _do_model(self, step: Json) -> None:
        self._tap.set_model(step.get("answer", "method"), step.get("delay", 0))

    def _do_wait(self, step: Json) -> None:
        if step.get("until") == "attempt":
            last = self._tap.last_attempt
            self._wait(_NEAR_MS * bool(self._tap.unsettled), last)
        elif step.get("until") == "model":
            self._link.wait(ALLOWANCES["settle_ms"], lambda: self._tap.model_asked)
        elif step.get("until") == "receipt-end":
            self._wait(
                max(0, self._receipt_left(self._host.sessions.get(step.get("session", "a"))) - step.get("ms", 0))
            )
        else:
            self._wait(step.get("ms", 1000))

    def _wait(self, milliseconds: int, after: Exchange | None = None) -> None:
        tap = self._tap
        for _ in range(min(milliseconds, _REAL_WAIT_MS) // _REAL_TICK_MS * self._is_in_real_time):
            if tap.unsettled and not tap.endless:
                time.sleep(_REAL_TICK_MS / 1000)
                self._link.tick()
        self._link.wait(milliseconds, lambda: tap.endless or (after is not None and tap.last_attempt is not after))

    def _receipt_left(self, session: Session | None) -> int:
        reply = session.last_wish.reply if session and session.last_wish else {}
        return int(reply.get("receiptExpiresAt", 0)) - self._link.now

    def _do_pause(self, step: Json) -> None:
        self._paused = True
        self._host.ask("pause", {})

    def _do_resume(self, step: Json) -> None:
        self._paused = False
        self._host.ask("resume", {})
        if self._disposed:  # Its queue must stay stopped. Whether it may take new turns, the documents do not say.
            self._wait(ALLOWANCES["wind_down_ms"])
            self._do_pause(step)

    def _do_legacy(self, step: Json) -> None:
        self._legacy = step.get("present", True)
        self._host.ask("legacy", {"present": self._legacy})

    def _do_dispose(self, step: Json) -> None:
        if not self._disposed:
            self._disposed = True
            self._host.ask("dispose", {})

    def _do_restart(self, step: Json) -> None:
        host = self._host
        host.end_lingering()
        sessions = dict(host.sessions)
        for session in sessions.values():
            self._end_session(session, "shutdown")
        host.ask("exit", {})
        instance = step.get("instance", self._instance)
        project = step.get("project", host.project) if "project" in host.has else None
        host.sessions = sessions if (instance, project) == (self._instance, host.project) else {}
        self._instance, host.project = instance, project
        self._paused = self._disposed = False
        host.ended.clear()
        self._tap.unsettled.clear()
        self._start(step.get("newProcess", False))

    def _do_race(self, step: Json) -> None:
        if self._tap.last_attempt is None:
            return
        session = self._host.sessions.get(step.get("session", "a"))
        hold = self._host.ask("lock.hold", {})
        if hold.error or as_object(hold.result).get("held") is False:
            return
        if step.get("action") == "expire" and 0 < (left := self._receipt_left(session)) < _NEAR_MS:
            self._wait(left + 1)
        if step.get("action") == "outlast":
            self._wait(BOUNDS["lock_wait_ms"] + 1)
        self._stop(step.get("action", "pause"), session)
        self._host.ask("lock.release", {})

    def _stop(self, action: str, session: Session | None) -> None:
        if action == "close" and session:
            self._end_session(session, "closed")
        elif action in self._host.has and action != "close":
            getattr(self, f"_do_{action}")({})

    def _wind_down(self) -> None:
        host, tap = self._host, self._tap
        host.end_lingering()
        for session in list(host.sessions.values()):
            host.end(session.turn)
        self._wait(ALLOWANCES["wind_down_ms"])
        if tap.unsettled and not (self._paused or self._disposed or self._legacy or tap.endless):
            for name in list(host.sessions) or ["a"]:  # An adapter with no timers retries on the next turn.
                self._do_turn({"session": name, "recall": "none"})
                host.end(host.sessions[name].turn)
        self._wait(tap.model.delay + ALLOWANCES["retry_ms" if tap.troubled else "settle_ms"])
        span = ALLOWANCES["retry_ms"]
        while tap.is_faulty("complete") and tap.last_attempt and span < 2 * ALLOWANCES["attempts_ms"]:
            last = tap.last_attempt
            self._wait(span)  # Doubling keeps up with a back-off that doubles.
            span = 2 * span if tap.last_attempt is not last else 2 * ALLOWANCES["attempts_ms"]
        if tap.endless:
            return
        for session in list(host.sessions.values()):
            self._end_session(session, "boundary")
        self._wait(ALLOWANCES["wind_down_ms"])
