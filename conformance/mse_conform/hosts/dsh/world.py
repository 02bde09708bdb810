"""The adapter's world, kept to what can happen in DSH."""

from mse_conform.attach.link import Answer, Link
from mse_conform.hosts import profile
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_conform.suites.mse.adapter.world.world import AdapterWorld
from mse_ref.spec import Json

_FACTS = profile("dsh").facts
_NEAREST = {
    # An engine in the bridge's own process gives no malformed offer.
    ("offer", "no-lessons"): "empty",
    ("offer", "no-receipt"): "empty",
    ("offer", "not-text"): "empty",
    # A resumed session goes on counting its turns.
    ("reuse", "turn"): "session",
}


class DshWorld(AdapterWorld):
    def __init__(self, link: Link, setup: Json) -> None:
        super().__init__(link, {**setup, "sharedTurnIds": True})

    def do(self, step: Json) -> None:
        if step["do"] != "session-end" or "close" in self._link.capabilities:
            super().do({field: _NEAREST.get((field, str(value)), value) for field, value in step.items()})

    def finish(self) -> None:
        super().finish()
        trace = self._link.trace
        for event in trace.named("turn.start"):
            event.facts["inParts"] = True
        hooks = as_list(as_object(trace.named("start")[0].result).get("hooks"))
        for method, hook in _FACTS["hooks"].items():
            for event in trace.named(method) if hook not in hooks else ():
                event.facts |= {"cause": f"no {hook} hook", "fix": f"Listen to {hook} in the entry's apply."}

    def _start(self, anew: bool = False) -> None:
        self._link.ports = self._serve
        super()._start(anew)

    def _serve(self, call: Exchange) -> Answer | None:
        if call.method.startswith("host."):
            call.facts |= _FACTS["refusals"].get(call.params.pop("cause", None), {})
        return self._tap.serve(call)
