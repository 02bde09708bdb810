"""The settings, with the defaults and ranges of the specs."""

import re
from dataclasses import dataclass

from mse_ref.evolution.contract import SPEC, EvolutionError, require
from mse_ref.spec import Json


@dataclass(frozen=True)
class Settings:
    database_path: str
    evaluation_window: int
    min_sample: int
    adopt_failure_rate: float
    retire_failure_rate: float
    max_candidates: int
    max_evidence_samples: int
    max_injected_rules: int
    max_guidance_bytes: int
    max_rule_guidance_bytes: int
    default_proposal_ttl_ms: int
    reconcile_interval_ms: int
    reconcile_limit: int
    autonomous_rollback: bool

    @classmethod
    def read(cls, given: Json) -> "Settings":
        require("settings", given)
        fields: Json = {}
        for name, schema in SPEC.schemas.get("settings")["properties"].items():
            value = given.get(name, schema.get("default"))
            if value != value:
                raise EvolutionError("invalid-input", f"{name} is not a number")
            fields[snake_case(name)] = int(value) if schema.get("type") == "integer" else value
        return cls(**fields)


def snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)
