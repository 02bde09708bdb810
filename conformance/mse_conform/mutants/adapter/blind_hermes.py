"""Faults written without sight of the checks, which misread what Hermes's hooks say."""

from typing import Any

from mse_conform.mutants.adapter.in_hermes import settling_on, through_hermes
from mse_conform.mutants.registry import Mutants

mutant = Mutants(blind=True)


@mutant.fails("MSE-SETTLE-05")
def blind_gives_up_on_a_rate_limit(example: Any, ctx: Any) -> None:
    """Takes every 4xx status for the provider's last word."""
    settling_on(example, ctx, lambda error: 400 <= (error["status_code"] or 0) < 500)


@mutant.fails("MSE-SETTLE-05")
def blind_counts_errors_by_turn(example: Any, ctx: Any) -> None:
    """Counts the errors of all a turn's requests against one request's retries."""
    errors: list[str] = []

    def is_final(error: Any) -> bool:
        errors.append(error["turn_id"])
        return bool(errors.count(error["turn_id"]) >= error["max_retries"])

    settling_on(example, ctx, is_final)


@mutant.fails("MSE-EVID-03")
def blind_takes_delegation_for_a_read(example: Any, ctx: Any) -> None:
    """Keeps its checks while a subagent writes."""
    ran = example.Hooks.post_tool_call

    def post_tool_call(own: Any, tool_name: str, **given: Any) -> None:
        ran(own, tool_name="read_file" if tool_name == "delegate_task" else tool_name, **given)

    example.Hooks.post_tool_call = post_tool_call
    example.register(ctx)


@mutant.fails("MSE-ORIGIN-01")
def blind_expects_short_notices(example: Any, ctx: Any) -> None:
    """Takes any long prompt for the user's."""
    typed = example.hooks.typed_text
    example.hooks.typed_text = lambda text, platform: text if len(text) > 2000 else typed(text, platform)
    example.register(ctx)


mutant.declared = [through_hermes(plain) for plain in mutant.declared]
