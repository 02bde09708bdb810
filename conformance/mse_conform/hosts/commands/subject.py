"""A folder of hooks as the subject of a run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from mse_conform.attach.channel import Channel
from mse_conform.attach.driven import Driven
from mse_conform.attach.target import Target
from mse_conform.hosts import profile
from mse_conform.hosts.commands.folder import HookFolder
from mse_conform.hosts.commands.hosting import Hosting
from mse_conform.hosts.commands.world import HookWorld
from mse_conform.runner.case import Case
from mse_conform.runner.report import Status
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trace import Trace
from mse_conform.suites.mse.adapter.probe import as_shown

_ALWAYS = frozenset({"clock", "timeouts", "steps", "config"})
_PROBE = Case("probe", ({"do": "turn", "project": "/work/one"}, {"do": "turn", "session": "b", "project": "/work/two"}))
_EXCUSED = dict.fromkeys(
    ("MSE-RETRY-03", "MSE-RETRY-04"), (Status.OUT_OF_SCOPE, "a hook reads the real clock, which the kit cannot move")
)
_FIXES = {
    "MSE-PREP-01": "Call prepare on UserPromptSubmit. The kit sees a core that is started as `mse-ref` or as "
    '"$MSE_NODE_EXECUTABLE" "$MSE_LEARN_CLI", and an `mse_ref` that is imported by a Python which reads PYTHONPATH.',
    "MSE-ADOPT-01": "Accept on Stop, and only if this turn's part of the transcript holds the exact context.",
    "MSE-ORIGIN-02": "Add context on UserPromptSubmit alone. That event comes again, with the same id for the turn, "
    "when the user types while it runs.",
    "MSE-SETTLE-06": "A failed turn has no Stop. Settle what is open at the next prompt, and on SessionEnd.",
    "MSE-ADOPT-04": "Cancel or complete every turn, at the latest on SessionEnd. Not every turn has a Stop.",
    "MSE-HOST-03": "Give the core a time limit, or the hook a `timeout` of at most 60 seconds.",
}
_LEFT_TO_THOROUGH = {
    # In these hosts, each is much like another case.
    "adoption": "never-answered message-in-parts retry-without-* another-request-* every-request-* cut-short",
    "origin": "review* cron quoted-reply webhook long-host-turns resumed-session subagent",
    "identity": "same-* turn-ids-collide a-session-id-*",
    "turns": "capped end-reported-* new-session long-turn nothing-recalled many-turns-*",
    # These take many processes, or much real time if a hook waits between its tries.
    "faults": "complete-meets-* prepare-always-stalls",
    "interlock": "two-pending-with-* receipt-near-* next-turn-* always-busy-* session-ends-* a-session-with-* entry-*",
    "long-runs": "*",
    "settlement-paths": "*",
}


class HookSubject(Driven):
    world = HookWorld

    def __init__(self, hosting: Callable[[HookFolder, Target, Path], Hosting], suite: Suite, target: Target) -> None:
        self.host, self._hosting = profile(target.kind), hosting
        self.folder = HookFolder(self.host, target.value[0])
        self._greeting: Greeting | None = None
        super().__init__(replace(suite, world=partial(self.world, self.host)), target, ())

    def launch(self) -> Channel:
        return self._hosting(self.folder, self.target, self.scratch)

    def greet(self) -> Greeting:
        if self._greeting is None:
            about = {"host": self._host_label(), "hooks": f"as a {self.folder.layout}'s"}
            self._greeting = Greeting(_ALWAYS | {"project", "projects"}, about)
            self._greeting = self._narrowed(self._greeting_from(about, self.play(_PROBE)))
        return self._greeting

    def _host_label(self) -> str:
        return f"scripted {self.host.label}"

    def _narrowed(self, greeting: Greeting) -> Greeting:
        return greeting

    def _greeting_from(self, about: dict[str, str], probed: Trace) -> Greeting:
        prepares = [call.params for call in probed.named("core.prepare")]
        stores = {str(params["$wire"]["config"]) for params in prepares}
        has_keys = any(params.get("projectKey") for params in prepares)
        shown = {"project": has_keys, "projects": has_keys and len(stores) == 1}
        greeting = Greeting(
            _ALWAYS.union(self.host.facts["capabilities"], (name for name, has in shown.items() if has)),
            about,
            tuple(f"its hooks of the type {kind} were not run" for kind in sorted(self.folder.unplayed)),
            excused=_EXCUSED,
            fixes=_FIXES | self.host.facts["fixes"],
            costly=tuple(f"{topic}/{glob}" for topic, globs in _LEFT_TO_THOROUGH.items() for glob in globs.split()),
        )
        return as_shown(greeting, probed)
