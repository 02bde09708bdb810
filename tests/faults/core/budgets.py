"""Cores that overspend a turn's or a session's bytes."""

import time
from contextlib import suppress

from mse_conform.mutants.core.wrapper import Wrapper
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

blind = Mutants(blind=True)


@blind.fails("CORE-BUDGET-01")
class LineFeedIsFree(Wrapper):
    """Lets a default context run one byte over."""

    def prepare(self, input: Json) -> Json:
        return self.ask("prepare", input, maxContextBytes=self.config.get("maxContextBytes", 769))


@blind.fails("CORE-BUDGET-05")
class CancelRefundsBytes(Wrapper):
    """Gives a cancelled receipt's bytes back, and keeps its lessons marked as offered."""

    def cancel(self, input: Json) -> Json:
        with self.store() as store, self.ledgers() as ledgers:
            size = sum(
                len(each["context"].encode()) for each in store["receipts"] if each["id"] == input.get("receipt")
            )
            for ledger in ledgers:
                ledger["bytes"] = max(0, ledger["bytes"] - size)
        return self.ask("cancel", input)


@blind.fails("CORE-BUDGET-03")
class LedgerPerProject(Wrapper):
    """Keeps a ledger for each project of a session."""

    def call(self, op: str, input: Json) -> Json:
        if isinstance(input.get("sessionId"), str) and "projectKey" in input:
            input = {**input, "sessionId": f"{input['sessionId']}/{input['projectKey']}"}
        return self.ask(op, input)


@blind.fails("CORE-BUDGET-06")
class LedgerLastsADay(Wrapper):
    """Clears the ledgers when a day has passed since the last turn."""

    def prepare(self, input: Json) -> Json:
        stamp = self.root.parent / "last-turn"
        with suppress(FileNotFoundError):
            if time.time() - float(stamp.read_text()) >= 86400:
                self.forget_sessions()
        stamp.write_text(str(time.time()))
        return self.ask("prepare", input)
