"""`--dsh CHECKOUT`, on the kit's side."""

import json
from dataclasses import replace
from pathlib import Path

from mse_conform.attach.copy import mirror
from mse_conform.attach.driven import Driven
from mse_conform.attach.node import node_command
from mse_conform.attach.target import Target
from mse_conform.hosts import profile
from mse_conform.hosts.dsh.layout import BRIDGE, layout_of
from mse_conform.hosts.dsh.probe import Probed, probe
from mse_conform.hosts.dsh.world import DshWorld
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.adapter.model.facts import BOUNDS, OPERATIONS
from mse_ref.spec import Json


class Scripted(Driven):
    def __init__(self, suite: Suite, target: Target) -> None:
        folder = target.value[0]
        layout = layout_of(folder)
        if not Path(folder, BRIDGE).is_file():
            advice = "; judge its entry with --live" if layout.entry else ""
            raise Trouble(f"{folder} is not the checkout of a DSH bridge: it has no {BRIDGE}{advice}")
        super().__init__(replace(suite, world=DshWorld), target, ())
        self._greeting: Greeting | None = None
        try:
            self._driver = node_command(Path(__file__).parent / "driver.mjs")
            self._driver += [str(mirror(folder, self.scratch / "copy")), str(Path(folder).resolve())]
        except BaseException:
            self.close()
            raise
        self._use(
            {
                **profile("dsh").facts,
                **{name: value for name, value in layout._asdict().items() if value is not None},
                "operations": sorted(OPERATIONS),
                "reflectionDeadlineMs": BOUNDS["reflection_deadline_ms"],
                "kind": "plugin:mse-learning",
            }
        )

    def greet(self) -> Greeting:
        if self._greeting is None:
            probed = probe(self)
            # A bridge that knows its message only by the kind that DSH refuses gets that kind, and fails for it.
            if not (probed.has_entry or probed.accepted):
                probed = self._try({"kind": "plugin"}, probed, "accepted")
            # DSH numbers its turns and the core names them, so a bridge's own methods may take either.
            if not probed.took_checks:
                probed = self._try({"textTurnIds": True}, probed, "took_checks")
            if not probed.shows_reviews:
                probed = self._try({"kitReviews": True}, probed, "shows_reviews")
            self._greeting = probed.greeting
        return self._greeting

    def _try(self, change: Json, before: Probed, aim: str) -> Probed:
        """Keep the change only if the probe then shows `aim`."""
        facts = self._facts
        self._use(facts | change)
        if getattr(probed := probe(self), aim):
            return probed
        self._use(facts)
        return before

    def _use(self, facts: Json) -> None:
        self._drop()
        self._facts = facts
        self.command = [*self._driver, json.dumps(facts, default=str)]
