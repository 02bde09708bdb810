"""The ledger adapter, with the sample that the kit judges it by."""

from mse_ref.harness2 import LedgerAdapter, ledger_job
from mse_ref.harness2.ledger import PARAMS, SKILL
from mse_ref.spec import Json


class Ledger(LedgerAdapter):
    def sample(self) -> Json:
        hints = {
            "improved": {PARAMS: '{"include":"signed"}'},
            "accepted": [{PARAMS: '{"include":"absolute"}'}, {PARAMS: '{"include":"negative-only"}'}],
            "rejected": [{PARAMS: '{"include":"all"}'}, {SKILL: "No front matter.\n"}],
        }
        return {**ledger_job(), "conformance": hints}
