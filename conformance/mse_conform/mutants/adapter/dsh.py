"""Mutants for `--dsh`. Each names an export of a module in `dsh_checkout/mutants`, in camel case."""

from collections.abc import Iterable
from pathlib import Path

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.mutants.registry import Mutant, Mutants

_CHECKOUT = Path(__file__).parent / "dsh_checkout"
# Name, expected status, requirement, description.
_PUBLIC_GAPS = (
    ("never-cancels", "pass", None, "Closes an unusable receipt by the turn's complete alone."),
    ("no-row-for-a-notice", "warn", "STATUS-06", "Adds no status row for a turn with no user message."),
    ("later-step-hides-the-recall", "warn", "STATUS-06", "Gives a later step a row that takes the turn's outcome."),
    ("cap-is-cancelled", "warn", "OUTCOME-04", "Settles a max-tokens ending as cancelled."),
    ("reviews-a-provider-failure", "pass", None, "Reviews a provider failure as failed, which credits nothing."),
    ("pass-outlives-a-provider-failure", "fail", "OUTCOME-03", "Ignores agent/error, so a pass stays verified."),
    ("looks-up-the-tool-call", "pass", None, "Finds a tool's turn in the last 1,000 events, where DSH logs it."),
    ("never-finds-the-tool-call", "fail", "EVID-03", "Ignores a write whose tool/call it cannot find."),
    ("never-retries-prepare", "warn", "PREP-05", "Goes on without context when the engine is busy once."),
    ("repeats-a-refused-accept", "warn", "ADOPT-05", "Sends accept again with each request, whatever the refusal."),
    ("loses-a-retry-at-exit", "warn", "SETTLE-09", "Stops a closing session's retries with no last attempt."),
    ("knows-64-sessions", "pass", None, "Lists 64 sessions, where up to 200 are allowed."),
    ("lists-a-thirteenth-reason", "pass", None, "Lists conflict_unresolved among the reasons."),
    ("every-public-gap", "warn", "OUTCOME-04", "Has all the public bridge's gaps, and its trust in the engine."),
)
_HARMLESS = (
    ("remembers-in-its-module", "pass", None, "Keeps state in its module, where a next case must not find it."),
    ("puts-the-context-first", "pass", None, "Copies the messages, and puts its own before the user's."),
    ("waits-for-its-review", "pass", None, "Returns from sessionEvent a promise that waits for the review."),
    ("has-only-three-hooks", "warn", "PREP-05", "Has preStep, stream and sessionEvent, and nothing optional."),
)


def exported_by(module: Path, rows: Iterable[tuple[str, str, str | None, str]]) -> Mutants:
    group, example = Mutants(), ("MSE_CONFORM_EXAMPLE", (data.EXAMPLES / "dsh_plugin").as_uri())
    for name, expects, requirement, about in rows:
        target = Target(
            "dsh", (str(_CHECKOUT),), environment=(("MSE_CONFORM_MUTANT", f"{module.as_uri()}#{name}"), example)
        )
        group.declared.append(Mutant(f"dsh-{name}", about, expects, requirement and f"MSE-{requirement}", target))
    return group


public_gaps = exported_by(_CHECKOUT / "mutants" / "public_gaps.mjs", _PUBLIC_GAPS)
harmless = exported_by(_CHECKOUT / "mutants" / "harmless.mjs", _HARMLESS)
