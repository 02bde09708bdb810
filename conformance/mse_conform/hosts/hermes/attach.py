"""`--hermes PLUGIN_DIR`, on the kit's side."""

import compileall
import json
import re
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from mse_conform.attach.driven import Driven, python_command
from mse_conform.attach.target import Target
from mse_conform.hosts import profile
from mse_conform.hosts.hermes.plugin import lay_out
from mse_conform.hosts.hermes.world import HermesWorld
from mse_conform.runner.case import Case
from mse_conform.runner.report import Status
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trace import Exchange, Kind, Trace
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_conform.suites.mse.adapter.model.calls import as_object
from mse_conform.suites.mse.adapter.probe import as_shown, probe

_HERMES = profile("hermes")
_ALWAYS = frozenset({"clock", "timeouts", "overlaps", "config", "rotation", "secondTries", "joinedText", "profiles"})
_SETTINGS = {
    "project": ("projectKey", "HERMES_MSE_PROJECT_KEY"),
    "environment": ("environmentId", "HERMES_MSE_ENVIRONMENT"),
}
"""A plugin has each of these capabilities if it ever sends the field, or if its source names the variable."""
_PROBED = frozenset({"reflection", "checks", *_SETTINGS})
_SET_BY_THE_KIT = ("MSE_NODE_EXECUTABLE", "MSE_LEARN_CLI", _HERMES.home_variable)
_ABSENT = f"The plugin imports {{}}, which {_HERMES.label} lacks, and catches the error. Do without it."
_CRON_VARIABLE = {
    "cause": "it goes by HERMES_CRON_SESSION",
    "fix": "Tell a scheduled job by `platform`. The first job sets that variable for good, in the whole process.",
}
_LATER_METHOD = re.compile(f"has no attribute '({'|'.join(_HERMES.facts['later_methods'])})'")


class Scripted(Driven):
    def __init__(self, suite: Suite, target: Target) -> None:
        super().__init__(replace(suite, world=HermesWorld), target, ())
        self._greeting: Greeting | None = None
        self._folder = self.scratch / "hermes"
        try:
            self._is_later = _is_later(target.host_version)
            self._plugin = lay_out(target.value[0], self._folder)
        except BaseException:
            self.close()
            raise
        if Path(self._plugin.folder).is_relative_to(self._folder):
            compileall.compile_dir(self._plugin.folder, quiet=2)  # Each case imports it afresh.

    def greet(self) -> Greeting:
        if self._greeting is None:
            try:
                self._greeting = self._greeting_from(
                    self._probe_as_hermes_is() if not self._is_later else self._probe(True)
                )
            except LoadFailed as failure:
                self._require_variables(str(failure))
                raise LoadFailed("; also, ".join(dict.fromkeys([*self._plugin.refusals, str(failure)]))) from None
        return self._greeting

    def play(self, case: Case) -> Trace:
        trace = super().play(case)
        ran_a_job = False
        for event in trace.exchanges:
            ran_a_job = event.method != "start" and (ran_a_job or event.params.get("origin") == "cron")
            if ran_a_job and event.method == "turn.start" and self._is_blinded_by_a_job(event):
                event.facts |= _CRON_VARIABLE
            hooks = _HERMES.facts["heard_through"].get(event.method)
            if hooks and self._hooks.isdisjoint(hooks) and event.params.get("reason") != "closed":
                event.facts |= {"cause": f"no {hooks[0]} hook", "fix": _unheard(hooks[0], event.method)}
        return trace

    def _is_blinded_by_a_job(self, turn: Exchange) -> bool:
        return "HERMES_CRON_SESSION" in self._plugin.mentions and not as_object(turn.result).get("context")

    def _probe_as_hermes_is(self) -> Trace:
        """A plugin that needs a later release fails, and is judged on with what it needs."""
        try:
            trace = self._probe(later=False)
        except LoadFailed as failure:
            if not _LATER_METHOD.search(str(failure)):
                raise
            return self._probe_after(str(failure))
        for message in (str(event.error.get("message")) for event in trace.exchanges if event.error):
            if _LATER_METHOD.search(message):
                return self._probe_after(f"a hook raised {message}")
        if (missed := _told(trace, "missed")) and not trace.named("core.prepare"):
            with suppress(LoadFailed):
                if self._probe(later=True).named("core.prepare"):
                    return self._probe_after(f"the plugin does nothing without ctx.{missed[0]}")
            return self._probe(later=False)
        return trace

    def _probe_after(self, failure: str) -> Trace:
        calls = " and ".join(f"ctx.{name}" for name in _HERMES.facts["later_methods"])
        advice = "use them only if hasattr finds them, or name a later release with --host-version"
        self._plugin.refusals.append(f"{failure}. {_HERMES.label} lacks {calls}: {advice}")
        return self._probe(later=True)

    def _probe(self, later: bool) -> Trace:
        """A plugin declares nothing. It is asked again and again, since a fault may strike it dumb at any time."""
        self._configure(later, [])
        trace = probe(self, _ALWAYS | _PROBED, lambda link: link.send("capabilities", {}))
        first = next(iter(trace.named("capabilities")), None)
        if first and (patterns := as_object(first.result).get("patterns")):
            self._configure(later, patterns)
        return trace

    def _configure(self, later: bool, patterns: list[object]) -> None:
        self._drop()
        self._folder.mkdir(exist_ok=True)
        settings = self._folder / "settings.json"
        own = {"later": later, "named_later": self._is_later, "patterns": patterns}
        settings.write_text(json.dumps({"plugin": asdict(self._plugin), "facts": _HERMES.facts, **own}))
        self.command = python_command(f"{__package__}.binding:HermesBinding", str(settings))

    def _require_variables(self, failure: str) -> None:
        given = {name for name, _ in self.target.environment} | {*_SET_BY_THE_KIT}
        if missing := [name for name in self._plugin.variables if name not in given]:
            raise Trouble(f"{failure}, and its manifest requires {', '.join(missing)}; pass each with --env NAME=VALUE")

    def _greeting_from(self, trace: Trace) -> Greeting:
        prepares, lacks = trace.named("core.prepare"), _told(trace, "lacks")
        if lacks and not prepares:
            raise Trouble(f"the plugin did nothing, and caught this: {lacks[0]}")
        if not prepares:
            self._require_variables("the plugin did nothing")
        self._hooks = set(_told(trace, "hooks"))
        shown = {field for call in trace.exchanges if call.kind is Kind.CALL for field in call.params}
        shown.update(self._plugin.mentions)
        found = _ALWAYS.union(_told(trace, "found"), (name for name, signs in _SETTINGS.items() if shown & {*signs}))
        fixes = dict(_HERMES.facts["fixes"])
        if absent := _told(trace, "absent"):
            fixes["MSE-REFLECT-07"] = _ABSENT.format(absent[-1])
        release = self.target.host_version or _HERMES.release
        greeting = Greeting(
            found if self._is_later else found - {"legacy"},
            {"host": f"scripted {_HERMES.title} {release}"},
            (f"it was judged for {_HERMES.title} {release}, and may not load in {_HERMES.release}",) * self._is_later,
            fixes=fixes,
        )
        if lacks and trace.named("core.reflectionRequest") and not trace.named("model.complete"):
            greeting = greeting._replace(excused={"MSE-REFLECT-07": (Status.OUT_OF_SCOPE, lacks[-1])})
        # With what it looked for, the plugin may run other code than was judged.
        greeting = greeting._replace(left_out=(*greeting.left_out, *lacks))
        return as_shown(greeting, trace)


def _told(trace: Trace, about: str) -> list[str]:
    answers = (as_object(event.result) for event in trace.named("capabilities"))
    return list(dict.fromkeys(str(name) for answer in answers for name in answer.get(about, ())))


def _unheard(hook: str, event: str) -> str:
    return (
        f"Register {hook}, and settle there what is open. No other hook tells of every {event.partition('.')[0]}'s end."
    )


def _is_later(version: str | None) -> bool:
    asked, known = ([*map(int, re.findall(r"\d{1,9}", text)), 0, 0][:3] for text in (version or "", _HERMES.release))
    if version and asked < known:
        raise Trouble(
            f"--host-version {version} is not {_HERMES.label} or a later release, which is what the kit plays"
        )
    return asked > known
