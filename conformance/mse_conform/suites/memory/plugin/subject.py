"""A plugin in real Hermes: installing it, finding out what it can do, and playing cases on it."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from statistics import median

from mse_conform.attach.target import Target
from mse_conform.hosts.hermes.forked import Forked
from mse_conform.hosts.hermes.memory_plugin import install
from mse_conform.runner.case import Case
from mse_conform.runner.report import Status
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trace import Trace
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_conform.suites.memory.plugin.description import SLOTS, call_lines, draft, read_description
from mse_conform.suites.memory.plugin.model import LIMITS, PLUGIN, TEXTS, view
from mse_conform.suites.memory.plugin.world import Ways, World, tools_to_try
from mse_ref.spec import Json

_PROBE: tuple[Json, ...] = (
    {"do": "teach", "fact": "a"},
    {"do": "ask", "fact": "a", "after": "restart"},
    {"do": "chat"},
    {"do": "teach", "fact": "b"},
    {"do": "ask", "fact": "b", "after": "nothing"},
)
_NETWORK = {
    "cut": "The plugin ran with a loopback of its own and no network. That is no sandbox.",
    "open": "This system gives no network namespace: only the plugin's Python connections were refused.",
    "left": "The plugin had the network, as its description asks.",
}


class InHermes:
    def __init__(self, suite: Suite, target: Target) -> None:
        if target.kind == "reference":
            target = replace(target, kind="python", value=(suite.reference,))
        self._stack, description = ExitStack(), read_description(target.sample)
        self._greeting: Greeting | None = None
        self._tools: list[Json] = []
        self._played: dict[str, Trace] = {}
        setup = description.get("setup", [])
        try:
            self._hermes = Forked(target, self._stack, network=description.get("network", False))
            plugin = install(
                target, self._hermes, [setup] if isinstance(setup, str) else setup, description.get("config", {})
            )
            self._hermes.save()
        except BaseException:
            self.close()
            raise
        self._ways = Ways(plugin, description, description.get("wait", 0))

    def greet(self) -> Greeting:
        self._greeting = self._greeting or self._probe()
        return self._greeting

    def play(self, case: Case) -> Trace:
        """Shrinking tries some cases more than once."""
        if (key := repr(case)) not in self._played:
            self._played[key] = self.play_afresh(case)
        return self._played[key]

    def play_afresh(self, case: Case) -> Trace:
        return self._world_after(case).trace

    def close(self) -> None:
        self._stack.close()

    def draft(self) -> str:
        """A description, for `init`."""
        is_needed = True
        with suppress(Trouble):  # The draft is where its user will say what the plugin needs.
            is_needed = "recalls" not in self.greet().capabilities
        return draft(self._tools, is_needed=is_needed)

    def _world_after(self, case: Case) -> World:
        self._hermes.restore()
        world = World(self._hermes, self._ways, case)
        for step in case.steps:
            world.do(step)
            if self._greeting is None:
                self._require_loaded(world)
        world.finish()
        return world

    def _require_loaded(self, world: World) -> None:
        plugin, opened = self._ways.plugin, world.opened
        self._tools = opened["tools"]
        errors = [*opened["complaints"], *(call.error for call in view(world.trace).calls if call.error)]
        is_unavailable = bool(world.trace.named(f"{PLUGIN}is_available")) and not opened["provider"]
        has_hooks = any(opened["registered"]) if plugin.is_provider else bool(opened["registered"])
        if opened["provider"] or (has_hooks and not is_unavailable):
            return self._require_tools()
        if lacking := next((error["lacks"] for error in errors if error["lacks"]), None):
            raise Trouble(f"the plugin needs the module {lacking!r}; install it in Hermes's environment")
        if (is_unavailable and not errors) or world.reached:
            raise Trouble(
                "the plugin is not available as installed; give `setup` or `config` in a --sample, or use --env"
            )
        said = (
            f"{error['code']}: {error['message']}{''.join(f' ({place})' for place in error['stack'][:1])}"
            for error in errors
        )
        why = next(iter([*plugin.refusals, *said]), "it registers nothing, and has no subclass of MemoryProvider")
        raise LoadFailed(world.trace.original(f"Hermes goes on without the plugin: {why}"))

    def _require_tools(self) -> None:
        names = [tool["name"] for tool in self._tools]
        for call in (call for key in SLOTS if isinstance(call := self._ways.description.get(key), dict)):
            if call["tool"] not in (*names, "memory"):
                raise Trouble(f"the plugin has no tool named {call['tool']!r}; it has {', '.join(names) or 'none'}")

    def _probe(self) -> Greeting:
        ways = self._ways
        worlds = {name: self._world_after(Case("probe", _PROBE, {"language": name})) for name in TEXTS["languages"]}
        if not any(map(_distances, worlds.values())) and "wait" not in ways.description:
            ways.wait = LIMITS["patient_wait_ms"] / 1000
            worlds["en"] = self._world_after(Case("probe", _PROBE[:2]))
            ways.wait *= bool(_distances(worlds["en"]))
        ways.language = max(worlds, key=lambda name: len(_distances(worlds[name])))
        world = worlds[ways.language]
        found = {
            "recalls": _distances(world),
            "lasting": "user" in _distances(world),
            "turns": not isinstance(ways.description.get("teach"), dict),
            "injects": any(turn.params["marker"] in turn.result["injected"] for turn in world.trace.named("ask")),
            "provider": world.opened["provider"],
            "hooks": not world.opened["provider"],
            "tools": tools_to_try(self._tools, ways.description),
            "claims": world.trace.setup["claims"],
        }
        ways.capabilities = frozenset(name for name, shown in found.items() if shown)
        about = {"host": f"real Hermes {self._hermes.about['version']}", "package": ways.plugin.version}
        network = "left" if ways.description.get("network") else "cut" if self._hermes.about["cutOff"] else "open"
        tried = [f"It tried to reach {', '.join(world.reached)}."] * bool(world.reached)
        notes = (*_measures(worlds, world), _NETWORK[network], *tried)
        greeting = Greeting(ways.capabilities, {key: value for key, value in about.items() if value}, notes=notes)
        return greeting if found["recalls"] else self._without_recall(greeting)

    def _without_recall(self, greeting: Greeting) -> Greeting:
        """It would pass every "must not"."""
        calls = (line for key, line in call_lines(self._tools).items() if key not in self._ways.description)
        advice = (
            "The plugin recalled nothing. Say how it is set up, taught and asked in a file, and give it as --sample. "
            "Markers cannot judge a plugin that needs a model or a service to learn.",
            *calls,
        )
        unjudged = dict.fromkeys(("MEM-KEEP-01", "MEM-CLAIM-01"), (Status.NOT_EXERCISED, "the plugin recalled nothing"))
        return greeting._replace(excused=unjudged, notes=(*advice, *greeting.notes))


def _distances(world: World) -> set[str]:
    return {question.distance for question in view(world.trace).questions if question.recalled}


def _measures(worlds: dict[str, World], world: World) -> list[str]:
    turns = [turn for turn in view(world.trace).turns if turn.params["life"] > 1]
    sizes = [len(turn.result["injected"].encode(errors="replace")) for turn in turns]
    held = median(sum(turn.facts["held"].values()) for turn in turns)
    languages = [TEXTS["languages"][name]["name"] for name, each in worlds.items() if _distances(each)]
    reach = "after a restart" if "user" in _distances(world) else "only in the session that taught them"
    return [
        *[f"It recalls facts in {' and '.join(languages)}, {reach}."] * bool(languages),
        f"Measured with two facts stored: at most {max(sizes):,} bytes injected in a turn, {sum(sizes):,} in a session "
        f"of {len(turns)} turns; {held:.0f} ms added to the median turn.",
    ]
