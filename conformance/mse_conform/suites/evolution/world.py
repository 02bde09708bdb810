"""One case: the steps that start, stop and stretch the service, and its last chance to do what it owes."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from mse_conform.attach.link import Link
from mse_conform.suites.evolution import cast
from mse_conform.suites.evolution.model.terms import LIMITS, OWNER, compact, with_defaults
from mse_conform.suites.evolution.old_data import old_data
from mse_conform.suites.evolution.request_steps import RequestSteps
from mse_conform.suites.evolution.stage import DATABASE, PORTS, Stage
from mse_ref.spec import Json

_TRIALS = "trials"
_BACKOFFS_MS = (60_000, 3_600_000)


class World(RequestSteps):
    def __init__(self, link: Link, setup: Json) -> None:
        super().__init__(Stage(link, setup))
        if "legacy" in setup and "legacy" in link.capabilities:
            document, receipts = old_data(self.stage, setup["legacy"])
            self.stage.start(legacy=document, receipts=receipts)
        else:
            self.stage.start()

    def do(self, step: Json) -> None:
        if self.stage.up:
            getattr(self, f"do_{step['do']}")(step)

    def finish(self) -> None:
        stage = self.stage
        if stage.closed:
            stage.start()
        if not stage.up:
            return
        if stage.sink is None:
            stage.register()
        self.link.note("finish")
        asked = {call.params["idempotencyKey"] for call in self.link.trace.named("policy.recoverOrCreateProposal")}
        unseen = sum("killed" in event.facts or event.error is not None for event in self.link.trace.exchanges)
        # Enough passes for a queue in which every proposal needs one turn for its card and one for its decision.
        for _ in range(2 * ((len(asked) + min(unseen, 4)) // with_defaults(stage.settings)["reconcileLimit"] + 1)):
            self.do_reconcile({})
        self.do_flush({})
        for milliseconds in _BACKOFFS_MS:
            if self._owes_a_retry():
                stage.wait(milliseconds)
                self.do_reconcile({})
                self.do_reconcile({})
                self.do_flush({})
        for scope in list(stage.rules):
            self.do_review({"scope": scope})
            if stage.rules[scope]:  # However a rule came or went, the next session has to show it.
                self.do_session({"scope": scope, "session": f"last-{next(stage.serial)}"})
        self.link.note("files", names=sorted(file.name for file in self.link.home.iterdir() if file.name != _TRIALS))

    def _owes_a_retry(self) -> bool:
        """Whether a card or a receipt was asked for in vain. The protocol does not say how soon to try again."""
        tried: dict[str, bool] = {}
        for call in self.link.trace.named("policy.recoverOrCreateProposal", "delivery.publish"):
            is_receipt = call.method == "delivery.publish"
            key = call.params["message"]["presentationKey"] if is_receipt else call.params["idempotencyKey"]
            tried[key] = tried.get(key, False) or (call.answered and not call.error)
        return not all(tried.values())

    def do_wait(self, step: Json) -> None:
        self.stage.wait(step["ms"])

    def do_restart(self, step: Json) -> None:
        self.stage.start(sink=not step.get("sinkless"))

    def do_close(self, step: Json) -> None:
        self.stage.closed, self.stage.sink = True, None
        self.stage.ask("close", {})

    def do_describe(self, step: Json) -> None:
        self.stage.ask("describe", {})

    def do_sink(self, step: Json) -> None:
        if name := self.stage.sink:
            self.stage.sink = None
            self.stage.ask("disposeSink", {"sink": name})
        if "then" in step:
            self.stage.register(None if step["then"] == "register" else step["then"])

    def do_load(self, step: Json) -> None:
        database = self.link.home / _TRIALS / str(next(self.stage.serial)) / DATABASE
        database.parent.mkdir(parents=True)
        settings = {"databasePath": str(database), **step.get("settings", {})}
        params = {"settings": settings, "ports": [port for port in PORTS if port not in step.get("without", ())]}
        damage = step.get("damage") if "storage" in self.link.capabilities else None
        if damage:
            self.stage.launch(params, trial=True)
            self.link.stop()
            _spoil(database, damage)
        before = database.read_bytes() if damage else None
        started = self.stage.launch(params, trial=True, damage=damage, own_settings=list(step.get("settings", ())))
        self.link.stop()
        started.facts["untouched"] = damage and database.exists() and database.read_bytes() == before
        self.stage.start()

    def do_edge(self, step: Json) -> None:
        limit, edge = step["limit"], "over" if step.get("over") else "at"
        length = LIMITS[limit] + (edge == "over")
        text = "" if limit == "version_max" else "é" * (length // 2) + "x" * (length % 2)
        episode = self._episode(cast.SITUATION, "F", f"key-{next(self.stage.serial)}")
        params: Json = {"agent": cast.agent({}, "edge"), "request": {}}
        match limit:
            case "reason_bytes_max":
                retire = {"retire": True, "situation": f"automation:{cast.AUTOMATION}", "via": "service"}
                self.do_propose({**retire, "reason": text}, edge=edge)
            case "identity_bytes_max":
                request = {"scope": cast.scope_token("a", None), "principal": OWNER, "operationId": text}
                self.stage.ask("hostListRules", {"request": request}, edge=edge)
            case "scope_key_bytes_max":
                params["agent"]["workspace"] = "/" + "w" * (length - len(compact(["/", params["agent"]["preset"]])))
                self.stage.ask("listRules", params, edge=edge)
            case "version_max":
                request = episode | self._place({}) | {"guidanceVersion": length}
                self.stage.ask("recordAutomationOutcome", {"request": request}, edge=edge)
            case _:
                field = {"situation_bytes_max": "situation", "detail_bytes_max": "detail"}.get(limit, "idempotencyKey")
                self.stage.ask("recordEpisode", params | {"request": episode | {field: text}}, edge=edge)


def _spoil(database: Path, damage: str) -> None:
    with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 9999")
    if damage == "garbage":
        database.write_bytes(b"This is not a database.\n" * 200)
