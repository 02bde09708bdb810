"""The adapter's core and model: the reference engine, behind whatever faults the case has set."""

import json
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from mse_conform.attach.link import Answer, Link
from mse_conform.runner.trace import Exchange, Kind
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.model.calls import as_object, is_imported, wire_problem
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES, LIMITS, OPERATIONS, READS, SPEC
from mse_conform.suites.mse.adapter.world.lessons import Shelf, Wish, spoil
from mse_conform.suites.mse.adapter.world.store_files import StoreFiles
from mse_ref import Engine, MseError
from mse_ref.base.ids import seeded_ids
from mse_ref.spec import Json

_SLOW_MS = 300
_COVERED = "If it is built for a later MSE than 0.9.0-alpha.10, judge a release of it for that version"
_OF_A_TRANSPORT = ("stall", "lost", "garbage", "huge")
_CANDIDATE = "Weigh the lighthouse lamps before shipping crate"
_MODEL_TEXTS = {
    "method": json.dumps({"instruction": "Compare the exported rows with the source rows before saving the file."}),
    "abstain": json.dumps({"instruction": None}),
    "garbage": "Sorry, I cannot help with that.",
}


@dataclass
class Fault:
    kind: str
    code: str
    left: float
    delay: int


class Tap:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._engines: dict[str, Engine] = {}
        self._faults: dict[str, Fault] = {}
        self._attempts: Counter[str] = Counter()
        self._ids = seeded_ids()
        self.open_engine: Callable[..., Engine] = partial(Engine.from_config, in_memory=True)
        self.files = StoreFiles(link)
        self.instance = ""
        self.wishes: list[Wish] = []
        """The open turns', oldest first."""
        self.model = Answer({"text": _MODEL_TEXTS["method"], "tokens": 40})
        self.candidates = 1
        """How many unvalidated methods a listing is to find."""
        self.unsettled: set[str] = set()
        self.last_attempt: Exchange | None = None
        self.troubled = self.endless = self.model_asked = False

    def set_fault(self, step: Json) -> None:
        times = step.get("times", 1)
        left = math.inf if times == "always" else times
        kind = step.get("kind", "error")
        fault = Fault(kind, step.get("code", "lock_busy"), left, step.get("ms", _SLOW_MS * (kind == "slow")))
        for op in READS if step["op"] == "reads" else [step["op"]]:
            self._faults[op] = fault

    def is_faulty(self, op: str) -> bool:
        return op in self._faults and self._faults[op].left > 0 and self._faults[op].kind != "none"

    def tries(self, op: str) -> int:
        """How often the present step has seen the operation."""
        return self._attempts[f"{op} {self._link.step}"]

    def set_model(self, answer: str, delay: int) -> None:
        if answer == "error":
            self.model = Answer(error={"code": "model_error", "message": "the provider is down"}, delay=delay)
        else:
            self.model = Answer({"text": _MODEL_TEXTS[answer], "tokens": 40}, delay=delay)

    def serve(self, call: Exchange) -> Answer | None:
        if call.method == "model.complete":
            self.model_asked = True
            return self.model
        port, _, op = call.method.partition(".")
        if port == "host":  # A scripted host is speaking, and not the adapter.
            call.kind = Kind.NOTE
            return Answer()
        if port != "core" or op not in OPERATIONS:
            raise Trouble(f"the adapter called {op or port}, which is not an operation of protocol 2. {_COVERED}")
        if problem := wire_problem(call.params):
            raise Trouble(f"the driver's call of {op} is malformed: {problem}")
        self._attempts[f"{op} {self._link.step}"] += 1
        if self.tries(op) > ALLOWANCES["attempts"] + 1:  # A loop with no wait ends only thus.
            self.endless = True
            return None
        self.files.collect()
        answer = self._answer(op, call)
        if op == "complete":
            key = f"{call.params.get('sessionId')} {call.params.get('turnId')}"
            self.last_attempt = call
            (self.unsettled.add if call.facts.get("fault", "slow") != "slow" else self.unsettled.discard)(key)
        return answer

    def _answer(self, op: str, call: Exchange) -> Answer | None:
        if not self.is_faulty(op):
            return Answer(self._reply(op, call))
        fault = self._faults[op]
        fault.left -= 1
        if fault.kind in _OF_A_TRANSPORT and is_imported(call):
            return Answer(self._reply(op, call))
        self.troubled, call.facts["fault"] = True, fault.kind
        if fault.kind == "error":
            self.files.show(as_object(call.params.get("$wire", {}).get("config")).get("stateRoot"), fault.code)
            return Answer({"ok": False, "code": fault.code}, delay=fault.delay)
        if fault.kind == "stall":
            return None
        reply = self._reply(op, call)
        return {
            "lost": Answer(error={"code": "transport_error", "message": "the core's reply was lost"}),
            "slow": Answer(reply, delay=fault.delay),
            "garbage": Answer("null" if call.method == "core.accept" else "Segmentation fault {"),
            "huge": Answer({**reply, "padding": "x" * 2 * ALLOWANCES["reply_characters"]}),
        }[fault.kind]

    def _reply(self, op: str, call: Exchange) -> Json:
        input = {key: value for key, value in call.params.items() if key != "$wire"}
        wire = call.params.get("$wire", {})
        try:
            if wire.get("bytes", 0) > LIMITS["request_bytes_max"] or not isinstance(wire.get("config", {}), dict):
                raise MseError("invalid_request")
            config = wire.get("config", {"adapterId": "kit", "stateRoot": self.instance or "/"})
            engine = self._engine(config)
            if op == "prepare":
                limit = int(config.get("maxContextBytes", LIMITS["context_bytes_default"]))
                return self._prepare(engine, call, input, limit)
            if op in ("list", "inspect"):
                for number in range(self.candidates):
                    Shelf(engine, input).candidate(f"{_CANDIDATE} {number}")
            return engine.call(op, input)
        except MseError as error:
            return {"ok": False, "code": error.code}

    def _engine(self, config: Json) -> Engine:
        if not SPEC.schemas.is_valid("config", config):
            raise MseError("invalid_input")
        key = json.dumps([config["stateRoot"], config["adapterId"], config.get("instanceId", "default")])
        if key not in self._engines:
            self._engines[key] = self.open_engine(config, clock=lambda: self._link.now, ids=self._ids)
        return self._engines[key]

    def _prepare(self, engine: Engine, call: Exchange, input: Json, limit: int) -> Json:
        prompt = input.get("prompt")
        if not self.wishes or not SPEC.schemas.is_valid("prepare.request", input):
            return engine.call("prepare", input)
        wish = next(
            (wish for wish in reversed(self.wishes) if wish.prompt.strip() == str(prompt).strip()), self.wishes[-1]
        )
        if wish.recall != "none":
            if wish.shelf is None:
                wish.shelf = Shelf(engine, input)
                wish.topic = wish.shelf.stock(wish, limit)
            input = {**input, "prompt": wish.topic}
        wish.reply = engine.call("prepare", input)
        if wish.teaches and wish.reply.get("receipt"):
            aside = engine.call("prepare", {**input, "sessionId": "aside", "turnId": str(call.began), "prompt": prompt})
            wish.reply |= {"learned": aside["learned"]} if aside.get("learned") else {}
        reply = wish.reply if is_imported(call) else spoil(wish.reply, wish.offer, limit)
        if reply != wish.reply:
            call.facts["spoilt"] = wish.offer
        return reply
