"""`--agent MODULE:NAME`, on the kit's side. Two short cases first show how the agent is built."""

import json
import os
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

from mse_conform.attach.copy import WorkingCopy
from mse_conform.attach.driven import Driven, python_command
from mse_conform.attach.target import DEFAULT_TIMEOUT, Target
from mse_conform.child.binding import own_libraries
from mse_conform.hosts import profile
from mse_conform.hosts.agent.host import Habits
from mse_conform.hosts.agent.world import AgentWorld
from mse_conform.runner.case import Case
from mse_conform.runner.report import Status
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trace import Trace
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.model.calls import as_object
from mse_conform.suites.mse.adapter.model.reader import view_of
from mse_conform.suites.mse.adapter.probe import as_shown

_FACTS = profile("agent").facts
_ALWAYS = frozenset({"clock", "timeouts", "overlaps", "config", "project"})
_LOADING_SECONDS = 90
"""A framework that was just installed is compiled at its first import."""
_PLAIN = Case(
    "probe",
    (
        *({"do": "turn"}, {"do": "end"}) * 2,
        *({"do": "turn", "session": "b", "recall": "none"}, {"do": "end", "session": "b"}),
        {"do": "turn", "session": "c", "recall": "none", "wording": "chinese"},
    ),
)
_DISTURBED = Case(
    "probe",
    (
        *({"do": "turn"}, {"do": "end", "status": "interrupted"}),
        *({"do": "turn"}, {"do": "request"}, {"do": "wait", "until": "receipt-end", "ms": 20}),
        *({"do": "turn"}, {"do": "turn", "session": "b"}),
    ),
)
_ADVICE = (
    "The kit is the model, at OPENAI_BASE_URL and ANTHROPIC_BASE_URL, with dummy keys. "
    "Let the agent's client take its base URL from one of these, and not from a value in the code"
)


class Scripted(Driven):
    def __init__(self, suite: Suite, target: Target) -> None:
        timeout = _LOADING_SECONDS if target.timeout == DEFAULT_TIMEOUT else target.timeout
        super().__init__(suite, replace(target, timeout=timeout), ())
        self._greeting = Greeting(_ALWAYS, {})
        self._is_probed = False
        module, _, function = target.value[0].rpartition(":")
        is_file = module.endswith(".py") and os.path.isfile(module)
        self._name = f"{Path(module).name}:{function}" if is_file else target.value[0]
        self._folder = (Path(module).parent if is_file else Path()).resolve()
        try:
            self._copy = WorkingCopy(self._folder, self.scratch / "case")
        except BaseException:
            self.close()
            raise
        self._use(Habits(target.tools), [])

    def greet(self) -> Greeting:
        if not self._is_probed:
            self._is_probed = True
            self._probe()
        return self._greeting

    def play_afresh(self, case: Case) -> Trace:
        """Every case imports the agent anew, into an unchanged copy."""
        return self.play(case)

    def clear_home(self) -> None:
        self._copy.restore()

    def _find_original(self, file: str) -> str:
        is_copied = Path(file).is_relative_to(self._copy.path)
        return super()._find_original(
            str(self._folder / Path(file).relative_to(self._copy.path)) if is_copied else file
        )

    def _use(self, habits: Habits, libraries: list[str]) -> None:
        self._drop()
        self.suite = replace(self.suite, world=partial(AgentWorld, habits=habits))
        settings = {"name": self._name, "folder": str(self._copy.path), "paths": own_libraries(self._folder)}
        file = self.scratch / "settings.json"
        file.write_text(json.dumps({**settings, "libraries": libraries, "environment": _FACTS["environment"]}))
        self.command = python_command(f"{__package__}.binding:AgentBinding", str(file))

    def _probe(self) -> None:
        plain = self.play(_PLAIN)
        told = as_object(next((event.result for event in plain.named("exit")), None))
        self._require_requests(plain, told.get("elsewhere", []))
        habits = self._habits_in(plain)
        self._use(habits, told.get("libraries", []))
        gaps = [_FACTS["gaps"][name] for name, holds in self._gaps(habits, plain).items() if holds]
        excused = {name: (Status.UNOBSERVABLE, why) for name, why in _FACTS["unobservable"].items()}
        for gap in (*gaps, *_FACTS["never_played"]):
            excused |= dict.fromkeys(gap.get("requirements", ()), (Status.OUT_OF_SCOPE, gap["why"]))
        found = _ALWAYS | ({"environment"} if habits.environment else set())
        greeting = Greeting(
            found.difference(gap.get("capability") for gap in gaps),
            {"host": "the agent itself, with a scripted model"},
            tuple(gap["why"] for gap in gaps),
            excused=excused,
            fixes=_FACTS["fixes"],
            costly=tuple(_FACTS["left_to_thorough"]),
        )
        self._greeting = as_shown(greeting, plain)

    def _gaps(self, habits: Habits, plain: Trace) -> dict[str, object]:
        """What cannot be played on this agent. A fault may stop the probe early, and then excuses nothing."""
        turns = {turn.start.step: turn for turn in view_of(self.play(_DISTURBED)).turns}
        cancelled, slow, first, second = map(turns.get, (1, 3, 6, 7))
        roots = (as_object(call.params["$wire"]["config"]).get("stateRoot") for call in plain.named("core.prepare"))
        return {
            "no_tool": not habits.tools,
            "no_cancel": cancelled and cancelled.status == "completed",
            "no_patience": slow and slow.end and slow.end.step < 6,
            "no_overlap": first and first.requests and second and not second.requests,
            "no_store": any(not Path(str(root)).is_relative_to(self.scratch / "case") for root in roots),
        }

    def _require_requests(self, trace: Trace, elsewhere: list[str]) -> None:
        requests = trace.named("request.start")
        if not requests:
            errors = [f" It raised {event.error['message']}." for event in trace.named("turn.end") if event.error]
            tried = f" It tried to reach {', '.join(elsewhere)}." if elsewhere else ""
            raise Trouble(f"the agent never called the kit's model.{tried}{''.join(errors[:1])} {_ADVICE}")
        offered = sorted({name for request in requests for name in request.facts["tools"]})
        for name in self.target.tools:
            if name not in offered:
                raise Trouble(f"--tool {name} is no tool of the agent's. It offers {', '.join(offered) or 'none'}")

    def _habits_in(self, trace: Trace) -> Habits:
        kinds = defaultdict[bool, set[str]](set)
        turns = view_of(trace).turns
        for turn in turns:
            for request in turn.requests if turn.offer and turn.proof else ():
                kinds[len(request.start.params["messages"]) > 1].add(request.start.facts["kind"])
        side_kinds = frozenset(kinds[False] - kinds[True])
        unaided = (request.start.facts for turn in turns[2:] for request in turn.requests)
        wordings = [frozenset(facts["instructions"].split()) for facts in unaided if facts["kind"] not in side_kinds]
        sent = {str(call.params.get("environmentId")) for call in trace.named("core.prepare")}
        return Habits(
            self.target.tools,
            next((value for _, value in self.target.environment if value in sent), None),
            frozenset(kinds[True]),
            side_kinds,
            any(request.facts["keeps"] for request in trace.named("request.start")),
            frozenset.intersection(*wordings or [frozenset()]),
            not any(end.error for end in trace.named("turn.end")),
        )
