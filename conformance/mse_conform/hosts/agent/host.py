"""An agent's turns. The kit chooses the prompts and the model's answers, and records what the agent does as events."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from mse_conform.attach.link import Answer as PortAnswer
from mse_conform.attach.link import Link
from mse_conform.hosts import profile
from mse_conform.hosts.agent import answers
from mse_conform.hosts.agent.requests import Request, Said
from mse_conform.hosts.live.model_server import Answer
from mse_conform.runner.trace import Exchange, Kind
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES
from mse_conform.suites.mse.adapter.world.host import Host
from mse_conform.suites.mse.adapter.world.sessions import Session, Turn
from mse_ref.spec import Json

_BEAT_MS = 10
_BACK_OFF_MS = 600_000
_MOST_LAST_ANSWERS = 40
_REFUSAL = Answer(status=400)


class Habits(NamedTuple):
    """What the user named, and what the probe showed of how this agent is built."""

    tools: tuple[str, ...] = ()
    environment: str | None = None
    main_kinds: frozenset[str] = frozenset()
    """The kinds of request that carry the context."""
    side_kinds: frozenset[str] = frozenset()
    """Those that go beside them without it, such as a router's or a title's."""
    keeps_contexts: bool = False
    """In its history, in their places."""
    instructions: frozenset[str] = frozenset()
    """The words of its own instructions, in turns that recall nothing."""
    takes_the_answer: bool = True
    """It does not raise over the scripted model's words."""


@dataclass(eq=False)
class Run:
    """One call of the agent's function."""

    turn: Turn
    start: Exchange
    waiting: Exchange
    """The event that the agent answers with its next request, or by returning."""
    context: str = ""
    end: Exchange | None = None
    """Set down wherever the turn may be ending, and taken back if the agent goes on."""
    held: tuple[Exchange, Request] | None = None
    owes_success: bool = False
    """The held request is to succeed. Whether with a tool call or with the last word, the next step tells."""
    kind: str = ""
    additions: int = 0
    tool: str | None = None
    step: Exchange | None = None
    met_trouble: set[str] = field(default_factory=set)
    """The operations that the core has failed since the model last spoke."""
    is_over: bool = False

    @property
    def said(self) -> Said:
        return Said(self.turn.wish.prompt, self.context)

    @property
    def status(self) -> str | None:
        return self.end.params["status"] if self.end else None


class AgentHost(Host):
    def __init__(self, link: Link, setup: Json, habits: Habits) -> None:
        super().__init__(link, setup)
        link.ports, self._habits = self._serve, habits
        self._runs: list[Run] = []
        self._listed: set[str] = set()
        self._told: dict[str, None] = {}
        self._tool_calls = count()

    def send(self, method: str, params: Json, **facts: Any) -> Exchange:
        if method == "turn.start":
            return self.link.stage(method, params, **facts)
        if method == "session.end":  # The agent is not told, so its sessions last until it exits.
            return Exchange(Kind.EVENT, method, params, 0, 0, ended=0)
        while self._told:
            self._record("session.end", {"sessionId": self._told.popitem()[0], "reason": "shutdown"})
        return self.link.send(method, params)

    def begin(
        self, session: Session, step: Json, parent: Session | None = None, lingers: bool = False
    ) -> tuple[Turn, Exchange]:
        for run in [] if "overlaps" in self.has else self._live():
            self.end(run.turn)
        self.link.wait(_BEAT_MS)  # An agent may make its turn ids from the time.
        turn, start = super().begin(session, step)
        self._runs.append(run := Run(turn, start, start))
        self._told[session.id] = None
        self._expect_end(run, None)
        self.link.send("agent.turn", {"number": len(self._runs) - 1, "prompt": turn.prompt, "sessionId": session.id})
        return turn, start

    def begun(self, turn: Turn, event: Exchange) -> Turn:
        self.awaited(event)
        return turn

    def drop(self, turn: Turn | None, response: str = "") -> None:
        """The agent may have ended the turn already."""
        super().drop(turn if turn and turn.wish in self.tap.wishes else None)

    def internal_turn(self, step: Json) -> None:
        """The function takes only a user's prompt."""

    def request(self, turn: Turn, step: Json) -> None:
        self._go_on(turn)
        if step.get("ends") not in ("open", "never"):
            self.respond(turn, step.get("ends", "ok"))

    def respond(self, turn: Turn, ends: str, final: bool = False, tool_calls: bool = False) -> None:
        if not (run := self._asking(turn)):
            return
        if ends != "ok":
            self._fail(run, 500)
        elif self.unawaited is None:
            run.owes_success = True
        else:
            self._answer(run, None)

    def tool(self, turn: Turn, step: Json) -> None:
        self.respond(turn, "ok")
        self._go_on(turn)

    def end(self, turn: Turn | None, status: str = "completed", step: Json | None = None) -> None:
        if status != "completed":
            self._go_on(turn)
        if status == "interrupted" and (run := self._asking(turn)):
            self._interrupt(run)
        for _ in range(_MOST_LAST_ANSWERS):
            if not (run := self._asking(turn)):
                return
            self._fail(run, 400) if status == "failed" else self._answer(run, None)
        raise Trouble(f"the agent still asked the model after {_MOST_LAST_ANSWERS} answers that should end its turn")

    def let_all_go_on(self) -> None:
        for run in self._live():
            self._go_on(run.turn)

    def tidy_up(self) -> None:
        """Leave in the trace what any host would have there."""
        unfinished = {run.end for run in self._live()}
        exchanges = self.link.trace.exchanges
        exchanges[:] = [each for each in exchanges if not each.method.startswith("agent.") and each not in unfinished]

    def _live(self) -> list[Run]:
        return [run for run in self._runs if not run.is_over]

    def _asking(self, turn: Turn | None) -> Run | None:
        """The turn's run once it waits for the model, unless it ends first."""
        run = next((run for run in self._live() if run.turn is turn), None)
        if run:
            self.awaited(run.waiting)
        return run if run and run.held else None

    def _go_on(self, turn: Turn | None) -> None:
        """Only a tool call answers a request and keeps the turn open. Without one, the request stays unanswered."""
        if (run := self._asking(turn)) and run.held and run.owes_success:
            request, run.owes_success = run.held[1], False
            if offered := [name for name in self._habits.tools if name in request.tools]:
                run.tool = offered[next(self._tool_calls) % len(offered)]
                self._answer(run, answers.tool_call(request, run.tool), "capped")

    def _fail(self, run: Run, status: int) -> None:
        assert run.held
        broken = answers.last_word(run.held[1])._replace(breaks=True)
        refusal = Answer(status=self.details.get("status", status))
        self._answer(run, broken if self.details.get("breaks") else refusal, "failed")

    def _answer(self, run: Run, answer: Answer | None, may_end_as: str = "completed") -> None:
        """None is the last word."""
        self.link.wait(_BEAT_MS)
        if not run.held:
            return
        (call, request), is_ok = run.held, may_end_as != "failed"
        run.held, run.owes_success, run.met_trouble = None, False, set()
        run.waiting = end = self.link.stage("request.end", {**self._request_ids(run.turn), "ok": is_ok})
        self._expect_end(run, may_end_as)
        self.link.answer(call, PortAnswer(answer or answers.last_word(request)))
        if self.unawaited is None:
            self.link.wait_for(end, _BACK_OFF_MS * (not is_ok))
            self.awaited(end)
        else:
            self.unawaited.append(end)

    def _interrupt(self, run: Run) -> None:
        assert run.held
        held, run.held = run.held, None
        run.waiting = end = self._expect_end(run, "interrupted")
        if self.link.request("agent.cancel", {"number": self._runs.index(run)}).result:
            self.link.wait_for(end, ALLOWANCES["wind_down_ms"])
            self.link.answer(held[0], PortAnswer(_REFUSAL))  # A thread may still be waiting for it.
            self.awaited(end)
        else:
            run.held, run.waiting = held, run.start
            self._expect_end(run, None)

    def _expect_end(self, run: Run, status: str | None) -> Exchange:
        if run.end:
            self.link.trace.exchanges.remove(run.end)
        run.end = self.link.stage("turn.end", {**run.turn.ids, "status": status, "response": ""})
        return run.end

    def _record(self, method: str, params: Json, result: Json | None = None, **facts: Any) -> Exchange:
        self.link.close(event := self.link.stage(method, params, **facts), result, None)
        return event

    def _reject(self, name: str, message: str) -> None:
        self.link.note("host.rejected", message=message).facts |= profile("agent").facts["refusals"][name]

    def _serve(self, call: Exchange) -> PortAnswer | None:
        if call.method == "agent.request":
            return self._requested(call, Request(call.params))
        if call.method == "agent.returned":
            if "trouble" in call.params:
                raise Trouble(call.params["trouble"])
            self._returned(self._runs[call.params["number"]], call.params["error"])
            return PortAnswer()
        answer = self.tap.serve(call)
        reply = as_object(answer and answer.result)
        self._listed.update(as_object(row).get("instruction", "") for row in as_list(reply.get("lessons")))
        for run in self._live():
            run.context = run.turn.wish.reply.get("context") or run.context
            if call.kind is Kind.CALL and (call.is_tampered or not reply.get("ok")):
                run.met_trouble.add(call.method)
        return answer

    def _requested(self, call: Exchange, request: Request) -> PortAnswer | None:
        def fit(run: Run) -> tuple[bool, ...]:
            holds = request.holds(run.said.prompt)
            return holds and not run.held, holds, not run.held

        run = max(reversed(self._live()), key=fit, default=None)
        if run and run.status == "interrupted":
            return PortAnswer(_REFUSAL)
        if not run or not self._is_the_turns(run, request):
            return PortAnswer(answers.last_word(request))
        if run.held:  # The agent has tired of waiting.
            run.waiting = self._record("request.end", {**self._request_ids(run.turn), "ok": False})
        self._record_request(run, request)
        run.held = call, request
        self._expect_end(run, None)
        return None

    def _is_the_turns(self, run: Run, request: Request) -> bool:
        """An agent may also ask a model for a title, a route or a summary, or from inside a tool."""
        kind = request.kind(run.said)
        if kind in self._habits.side_kinds:
            return False
        if run.context and run.context in request.text:
            return True
        if run.status == "completed" and self._outcomes_since(run.waiting):
            return False
        is_usual = kind in self._habits.main_kinds | {run.kind} or not (self._habits.main_kinds or run.kind)
        return is_usual or request.holds(run.said.prompt) or request.continues_on_the_server

    def _record_request(self, run: Run, request: Request) -> None:
        turn, said = run.turn, run.said
        earlier = [each.said for each in self._runs if each.turn.session.id == turn.session.id and each is not run]
        history = earlier if self._habits.keeps_contexts else [Said(each.prompt, "") for each in earlier]
        strangers = [Said(each.said.prompt, "") for each in self._runs if each.turn.session.id != turn.session.id]
        added = request.added(said, [*history, *strangers], {each.context for each in self._runs} - {""}, self._listed)
        if not run.waiting.answered:
            self.link.close(run.waiting, {}, None)
        if run.tool:
            self._record(
                "tool.result", {**turn.ids, "name": run.tool, "readOnly": False, "failed": False, "output": ""}
            )
        if run.waiting.params.get("ok"):
            turn.steps += 1
            run.step = self._record("turn.step", {**turn.ids, "step": turn.steps}, {})
        if new := added[run.additions :]:
            answer = (run.step or run.start).result
            answer["context"] = "\n".join([*filter(None, [answer.get("context")]), *new])
        is_ordinary = len(said.prompt) <= ALLOWANCES["ordinary_prompt_characters"]
        if is_ordinary and not run.kind and not request.holds(said.prompt):
            run.start.result["prompt"] = "".join(request.typed[-1:])
        is_replacing = added and not (run.kind or request.continues_on_the_server)
        if is_replacing and request.lacks_most_of(self._habits.instructions):
            self._reject("instructions_lost", "the context came, and the agent's own instructions were missing")
        texts = [("user", said.prompt), *(("adapter", text) for text in added)]
        if request.continues_on_the_server and run.step:
            texts += [("adapter", text) for text in filter(None, [run.start.result.get("context")])]
        turn.requests += 1
        self._record(
            "request.start",
            {
                **self._request_ids(turn),
                "messages": [{"role": "user", "source": by, "content": text} for by, text in texts],
            },
            kind=request.kind(said),
            instructions=request.instructions,
            tools=list(request.tools),
            keeps=any(request.keeps_in_place(each, said) for each in earlier[-1:]),
        )
        run.kind, run.tool, run.additions = run.kind or request.kind(said), None, max(run.additions, len(added))

    def _returned(self, run: Run, error: str | None) -> None:
        assert run.end
        end, has_asked = run.end, bool(run.kind)
        if run.held:  # It gave up by a deadline of its own, which it may take for a failure or for an interruption.
            end.at = self.link.now
            end.params["status"] = "interrupted" if "cancelled" in self._outcomes_since(end) else "failed"
        elif not has_asked:
            end.params["status"] = "failed" if error else "completed"
            run.start.facts["refused"] = not error
        elif run.status == "capped" and not error:
            end.params["status"] = "completed"
        elif run.status == "failed":
            run.waiting.params["final"] = True
        if self._is_lost_to_the_core(run, error):
            why = f"raised {error}" if error else "never asked the model"
            self._reject("turn_lost", f"after the core had failed, the user's turn {why}")
        is_its_own = error and (run.status == "completed" or not has_asked)
        if not run.waiting.answered and run.waiting is not end:
            self.link.close(run.waiting, None, None)
        self.link.close(end, None, {"code": "exception", "message": error} if is_its_own else None)
        run.is_over, run.held = True, None
        self.drop(run.turn)

    def _is_lost_to_the_core(self, run: Run, error: str | None) -> bool:
        if not run.kind:
            return "core.prepare" in run.met_trouble and bool(run.said.prompt.strip())
        blamed = {"completed": run.met_trouble, "capped": run.met_trouble & {"core.accept"}}
        return bool(error and self._habits.takes_the_answer and blamed.get(str(run.status)))

    def _outcomes_since(self, event: Exchange) -> list[object]:
        completes = (call for call in self.link.trace.named("core.complete") if call.at >= event.at)
        return [call.params.get("outcome") for call in completes if call.began > event.began]
