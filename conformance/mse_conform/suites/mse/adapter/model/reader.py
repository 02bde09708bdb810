"""Sorting a trace into lives and turns. An adapter may rename ids, so a call is placed by more than its ids."""

from dataclasses import replace

from mse_conform.runner.trace import Exchange, Kind, Trace
from mse_conform.suites.mse.adapter.model.calls import Call, as_object
from mse_conform.suites.mse.adapter.model.lives import Life, Session, Stop
from mse_conform.suites.mse.adapter.model.reflections import Reflection
from mse_conform.suites.mse.adapter.model.turns import Offer, Request, Turn
from mse_conform.suites.mse.adapter.model.view import View


def view_of(trace: Trace) -> View:
    reader = _Reader(View(trace))
    for exchange in trace.exchanges:
        reader.read(exchange)
    reader.place_unknown_completes()
    return reader.view


class _Reader:
    def __init__(self, view: View) -> None:
        self.view = view
        self._unknown: list[tuple[Call, list[Turn]]] = []
        self._begin(Exchange(Kind.EVENT, "start", {}, 0, 0))

    def _begin(self, start: Exchange) -> None:
        trace = self.view.trace
        self._life = Life(start, start.at, trace.capabilities, trace.setup.get("realTime", False))
        self._hold: Exchange | None = None
        self._open: list[Exchange] = []
        self._sessions: dict[str, Session] = {}
        self._hosted: dict[tuple[Session, str], Turn] = {}
        self._keyed: dict[tuple[str, str], list[Turn]] = {}
        self._of_session: dict[Session, list[Turn]] = {}
        self._turn_of: dict[Exchange, Turn] = {}
        self._recent: list[Turn] = []
        self.view.lives.append(self._life)

    def read(self, exchange: Exchange) -> None:
        self._open = [event for event in self._open if event.ended is None or event.ended > exchange.began]
        if exchange.method == "start":
            self._begin(exchange)
        self._life.last_at = max(self._life.last_at, exchange.ended_at or exchange.at)
        self._life.has_exited |= exchange.method == "host.exited"
        if exchange.kind is Kind.EVENT:
            self._open.append(exchange)
            self.view.events.append((self._life, exchange))
            self._event(exchange)
        elif exchange.kind is Kind.CALL:
            during = self._open[-1] if self._open else None
            if during:
                self.view.caused.setdefault(during, []).append(exchange)
            if exchange.method.startswith("core."):
                self._core_call(Call.of(exchange, during))
            elif not any(event.method == "trial" for event in self._open):
                self._model_call(exchange)

    def _event(self, event: Exchange) -> None:
        if "sessionId" not in event.params:
            self._switch(event)
            return
        session = self._sessions.setdefault(event.params["sessionId"], Session())
        if turns := self._of_session.get(session):
            self.view.latest_turn[event] = turns[-1]
        if event.method == "turn.start":
            turn = Turn(event, self._life, session)
            if twin := self._hosted.get((session, event.params["turnId"])):
                turn.shares_its_ids = twin.shares_its_ids = True
            self._hosted[session, event.params["turnId"]] = turn
            self.view.turns.append(turn)
            self._of_session.setdefault(session, []).append(turn)
            self._touch(turn, event)
        elif event.method == "session.end":
            session.closes.append(Stop("close", event))
            self._life.closes.append(session.closes[-1])
        elif event.method == "session.rotate":
            session.rotations.append(event)
            self._sessions[event.params["newSessionId"]] = session
        elif known := self._hosted.get((session, event.params.get("turnId", ""))):
            self._in_turn(known, event)

    def _switch(self, event: Exchange) -> None:
        stops, kind = self._life.stops, "pause" if event.method == "resume" else event.method
        if event.method == "resume" or event.params.get("present") is False:
            for stop in stops:
                stop.lifted = stop.lifted or (event if stop.kind == kind else None)
        elif kind in ("pause", "legacy", "dispose", "exit"):
            stops.append(Stop(kind, event))
        elif kind == "lock.hold":
            self._hold = event
        elif kind == "lock.release" and self._hold:
            self._life.holds.append((self._hold, event))
        elif event.params.get("legacy"):
            stops.append(Stop("legacy", event))

    def _in_turn(self, turn: Turn, event: Exchange) -> None:
        turn.events.append(event)
        self._touch(turn, event)
        if event.method == "request.start":
            turn.requests.append(Request(event))
            if turn.failure and not turn.end:
                turn.false_ends.append(turn.failure)
                turn.failure = None
        elif event.method == "request.end":
            for request in reversed(turn.requests):
                if request.start.params["requestId"] == event.params["requestId"]:
                    request.end = request.end or event
                    break
            turn.failure = turn.failure or (event if event.params.get("final") else None)
        elif event.method == "turn.end":
            turn.end = turn.end or event

    def _touch(self, turn: Turn, event: Exchange) -> None:
        self._turn_of[event] = turn
        self._recent = [*(other for other in self._recent[-15:] if other is not turn), turn]

    def _core_call(self, call: Call) -> None:
        view = self.view
        view.calls.append(call)
        view.call_of[call.exchange] = call
        self._life.calls.append(call)
        if call.op == "prepare":
            self._prepare(call)
        elif call.op in ("accept", "cancel"):
            if turn := self._holder(call):
                (turn.accepts if call.op == "accept" else turn.cancels).append(call)
            else:
                view.strays.append(call)
        elif call.op == "complete":
            if turn := self._by_key(call):
                turn.completes.append(call)
            else:
                self._unknown.append((call, self._suspects(call)))
        elif call.op == "reflectionRequest":
            view.reflections.append(Reflection(call))
            if turn := self._by_key(call) or next(iter(self._suspects(call)), None):
                turn.reflections.append(view.reflections[-1])
        elif call.op == "checkArtifact" and call.during in self._turn_of:
            self._turn_of[call.during].inspections.append(call)
        elif call.op in ("reflectionResult", "reflectionCancel"):
            for reflection in reversed(view.reflections):
                if as_object(reflection.request.exchange.result).get("ticket") == call.input.get("ticket"):
                    (reflection.results if call.op == "reflectionResult" else reflection.cancels).append(call)
                    break

    def _model_call(self, call: Exchange) -> None:
        for reflection in reversed(self.view.reflections):
            if not reflection.models and as_object(reflection.request.exchange.result).get("ticket"):
                reflection.models.append(call)
                return
        self.view.ticketless.append(call)

    def _prepare(self, call: Call) -> None:
        sent = str(call.input.get("prompt")).strip()
        busy = [self._turn_of[event] for event in reversed(self._open) if event in self._turn_of]
        named = self._hosted_turn(call)
        choices = (
            *(turn for turn in (named,) if turn and turn.prompt.strip() == sent and not turn.over),
            *(turn for turn in busy if turn.prompt.strip() == sent),
            *busy,
            *reversed(self._keyed.get(call.key, ())),
            *(turn for turn in reversed(self._recent) if turn.prompt.strip() == sent),
            *reversed(self._recent),
        )
        if not choices:
            self.view.strays.append(call)
            return
        turn = choices[0]
        turn.prepares.append(call)
        self._life.prepared_turns += [turn.start] * (turn.origin == "user")
        if turn not in self._keyed.setdefault(call.key, []):
            self._keyed[call.key].append(turn)
        # Even a reply of no ordinary size may have been read.
        offer = Offer.of(replace(call, reply=as_object(call.exchange.result)))
        if offer.receipt:
            self.view.offers.setdefault(offer.receipt, {}).setdefault(turn, offer)

    def _holder(self, call: Call) -> Turn | None:
        """Turns that share their ids may be offered one receipt. The newest that could have earned it has it."""
        offered = self.view.offers.get(str(call.input.get("receipt")), {})
        for turn, offer in reversed(offered.items()) if call.op == "accept" else ():
            sent = any(request.succeeded and request.carries(offer.context) for request in turn.requests)
            if sent and turn.life is self._life:
                return turn
        return next(reversed(offered), None)

    def _hosted_turn(self, call: Call) -> Turn | None:
        session = self._sessions.get(call.key[0])
        return self._hosted.get((session, call.key[1])) if session else None

    def _by_key(self, call: Call) -> Turn | None:
        turns = self._keyed.get(call.key)
        if not turns:
            return self._hosted_turn(call)
        # Where turns share their ids, a call goes with the newest, unless only an older one's retry explains it.
        newest = turns[-1]
        if newest.completes:
            explained = newest.completes[-1].input == call.input
        else:
            explained = bool(newest.over or newest.stops_until(call.began))
        for turn in () if explained else reversed(turns):
            if turn.completes and not turn.completes[-1].is_final and turn.completes[-1].input == call.input:
                return turn
        return newest

    def _suspects(self, call: Call) -> list[Turn]:
        """The turns that a call under unknown ids may be about, likeliest first."""
        event = call.during
        if event in self._turn_of:
            return [self._turn_of[event]]
        if event and (session := self._sessions.get(event.params.get("sessionId", ""))):
            return self._of_session.get(session, [])[:-17:-1]
        return self._recent[::-1]

    def place_unknown_completes(self) -> None:
        placed: dict[tuple[str, str], Turn] = {}
        for call, suspects in self._unknown:
            turn = placed.get(call.key) or next((turn for turn in suspects if not turn.completes), None)
            if turn is None:
                self.view.strays.append(call)
            else:
                placed[call.key] = turn
                turn.completes.append(call)
