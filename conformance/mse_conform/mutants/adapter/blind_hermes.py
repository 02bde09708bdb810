"""Faults written without sight of the checks, which misread what Hermes's hooks say."""

from typing import Any

from mse_conform.mutants.adapter.in_hermes import through_hermes
from mse_conform.mutants.registry import Mutants

mutant = Mutants(blind=True)


@mutant.fails("MSE-SETTLE-05")
def blind_gives_up_on_a_rate_limit(example: Any, ctx: Any) -> None:
    """Takes every 4xx status for the provider's last word."""
    fail = example.Hooks.api_request_error

    def api_request_error(own: Any, retryable: bool, **given: Any) -> None:
        fail(own, retryable=retryable and not 400 <= (given["status_code"] or 0) < 500, **given)

    example.Hooks.api_request_error = api_request_error
    example.register(ctx)


@mutant.fails("MSE-SETTLE-05")
def blind_counts_errors_by_turn(example: Any, ctx: Any) -> None:
    """Counts the errors of all a turn's requests against one request's retries."""
    fail = example.Hooks.api_request_error
    errors: list[str] = []

    def api_request_error(own: Any, **given: Any) -> None:
        fail(own, **given | {"retry_count": errors.count(given["turn_id"])})
        errors.append(given["turn_id"])

    example.Hooks.api_request_error = api_request_error
    example.register(ctx)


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
    origin = example.Hooks.origin
    example.Hooks.origin = lambda own, prompt, platform: origin(own, "" if len(prompt) > 2000 else prompt, platform)
    example.register(ctx)


mutant.declared = [through_hermes(plain) for plain in mutant.declared]
