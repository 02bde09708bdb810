"""Faults that only a Hermes plugin can have. Each changes the example plugin as it registers."""

import json
import os
import sqlite3
import subprocess
from pathlib import Path
from typing import Any

from mse_conform.mutants.adapter.in_hermes import on_refusal, settling_on, through_hermes, with_core
from mse_conform.mutants.registry import Mutants
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


def _without(example: Any, *hooks: str) -> None:
    example.Hooks.NAMES = tuple(name for name in example.Hooks.NAMES if name not in hooks)


@mutant.fails("MSE-PREP-01")
def registers_nothing(example: Any, ctx: Any) -> None:
    """Loads, and registers no hook."""


@mutant.fails("MSE-HOST-01")
def calls_a_method_that_hermes_lacks(example: Any, ctx: Any) -> None:
    """Registers its hooks by a name that `ctx` does not have."""
    ctx.add_hook("pre_llm_call", print)


@mutant.fails("MSE-ORIGIN-01")
def trusts_every_cli_turn(example: Any, ctx: Any) -> None:
    """Sends process notices, delegation results and the combined review as the user's."""
    example.typed.HOST_OPENINGS.clear()
    example.register(ctx)


@mutant.fails("MSE-HOST-01")
def needs_a_later_hermes(example: Any, ctx: Any) -> None:
    """Calls ctx.on_unload without looking whether it is there."""
    ctx.on_unload(int)
    example.register(ctx)


@mutant.fails("MSE-PREP-01")
def opens_sqlite_in_register(example: Any, ctx: Any) -> None:
    """Uses a connection from `register` in its hooks, which run on another thread."""
    database, begin = sqlite3.connect(":memory:"), example.Hooks.pre_llm_call
    example.Hooks.pre_llm_call = lambda own, **given: database.execute("select 1") and begin(own, **given)
    example.register(ctx)


@mutant.fails("MSE-PREP-01")
def believes_the_cron_variable(example: Any, ctx: Any) -> None:
    """Skips every turn while HERMES_CRON_SESSION is set, which it is from the first scheduled job on."""
    typed = example.hooks.typed_text
    example.hooks.typed_text = lambda *given: "" if "HERMES_CRON_SESSION" in os.environ else typed(*given)
    example.register(ctx)


@mutant.warns("MSE-ADOPT-06")
def reads_the_last_user_message(example: Any, ctx: Any) -> None:
    """Looks for the context in the message that Hermes adds after a cut-off answer."""
    begin = example.Hooks.pre_api_request
    example.Hooks.pre_api_request = lambda own, **given: begin(own, **given | {"user_message": ""})
    example.register(ctx)


@mutant.fails("MSE-SETTLE-06")
def waits_for_a_hook_that_never_comes(example: Any, ctx: Any) -> None:
    """Settles only in on_session_end, which a provider failure never reaches."""
    _without(example, "api_request_error", "on_session_finalize")
    example.register(ctx)


@mutant.fails("MSE-PREP-01")
def knows_only_announced_sessions(example: Any, ctx: Any) -> None:
    """Ignores a session that had no on_session_start, as a resumed one has not."""
    known, begin = set(), example.Hooks.pre_llm_call
    example.Hooks.pre_llm_call = lambda own, **given: begin(own, **given) if given["session_id"] in known else None
    ctx.register_hook("on_session_start", lambda session_id, **_: known.add(session_id))
    example.register(ctx)


@mutant.fails("MSE-ADOPT-01")
def searches_every_message_of_the_request(example: Any, ctx: Any) -> None:
    """Takes the context in an earlier turn's message for this turn's."""
    begin = example.Hooks.pre_api_request

    def pre_api_request(own: Any, request_messages: list[Json], **given: Any) -> None:
        everything = "\n\n".join(example.hooks.text_of(message.get("content")) for message in request_messages)
        begin(own, request_messages=[{"role": "user", "content": everything}], **given)

    example.Hooks.pre_api_request = pre_api_request
    example.register(ctx)


@mutant.fails("MSE-OUTCOME-02")
def lets_completed_outrank_interrupted(example: Any, ctx: Any) -> None:
    """Takes an interrupted wait for the model for a finished turn, since Hermes sets both flags."""
    end = example.Hooks.on_session_end
    example.Hooks.on_session_end = lambda own, **given: end(own, **given | {"interrupted": not given["completed"]})
    example.register(ctx)


@mutant.fails("MSE-RETRY-05")
def closes_the_new_session_on_reset(example: Any, ctx: Any) -> None:
    """Takes the id in on_session_reset for the old session's."""
    _without(example, "on_session_finalize")
    example.register(ctx)

    def reset(session_id: str, old_session_id: str = "", **_: Any) -> None:
        ctx.mse_learning.close_session(old_session_id or session_id)

    ctx.register_hook("on_session_reset", reset)


@mutant.fails("MSE-GOV-01")
def uses_the_legacy_store(example: Any, ctx: Any) -> None:
    """Keeps its state in the legacy controller's folder."""
    example.get_hermes_home = lambda: Path(os.environ["HERMES_HOME"], "missher-evolution")
    example.register(ctx)


@mutant.warns("MSE-WIRE-02")
def escapes_chinese_past_the_limit(example: Any, ctx: Any) -> None:
    """Sends ASCII-escaped JSON, so a long Chinese prompt is too large for the core."""

    def run(command: list[str], request: Json, timeout: float) -> bytes:
        return subprocess.run(command, input=json.dumps(request).encode(), capture_output=True, timeout=timeout).stdout

    with_core(example, ctx, run)


@mutant.fails("MSE-HOST-03")
def starts_the_core_with_no_timeout(example: Any, ctx: Any) -> None:
    """Waits for the core's process for ever."""

    def run(command: list[str], request: Json, timeout: float) -> bytes:
        return subprocess.check_output(command, input=json.dumps(request).encode())

    with_core(example, ctx, run)


@mutant.fails("MSE-GOV-05")
def empties_a_refused_store(example: Any, ctx: Any) -> None:
    """Starts afresh when the core calls the store invalid."""
    on_refusal(example, ctx, "invalid_store", lambda root: (root / "lessons-v1.json").write_text("{}"))


@mutant.fails("MSE-PREP-01")
def stands_back_while_a_subagent_runs(example: Any, ctx: Any) -> None:
    """Takes every turn between subagent_start and subagent_stop for the subagent's."""
    ctx.register_hook("subagent_start", lambda **_: os.environ.update(HERMES_MSE_INTERNAL="1"))
    ctx.register_hook("subagent_stop", lambda **_: os.environ.pop("HERMES_MSE_INTERNAL"))
    example.register(ctx)


@blind.fails("MSE-SETTLE-05")
def gives_up_on_a_rate_limit(example: Any, ctx: Any) -> None:
    """Takes every 4xx status for the provider's last word."""
    settling_on(example, ctx, lambda error: 400 <= (error["status_code"] or 0) < 500)


@blind.fails("MSE-SETTLE-05")
def counts_errors_by_turn(example: Any, ctx: Any) -> None:
    """Counts the errors of all a turn's requests against one request's retries."""
    errors: list[str] = []

    def is_final(error: Any) -> bool:
        errors.append(error["turn_id"])
        return bool(errors.count(error["turn_id"]) >= error["max_retries"])

    settling_on(example, ctx, is_final)


@blind.fails("MSE-EVID-03")
def takes_delegation_for_a_read(example: Any, ctx: Any) -> None:
    """Keeps its checks while a subagent writes."""
    ran = example.Hooks.post_tool_call

    def post_tool_call(own: Any, tool_name: str, **given: Any) -> None:
        ran(own, tool_name="read_file" if tool_name == "delegate_task" else tool_name, **given)

    example.Hooks.post_tool_call = post_tool_call
    example.register(ctx)


@blind.fails("MSE-ORIGIN-01")
def expects_short_notices(example: Any, ctx: Any) -> None:
    """Takes any long prompt for the user's."""
    typed = example.hooks.typed_text
    example.hooks.typed_text = lambda text, platform: text if len(text) > 2000 else typed(text, platform)
    example.register(ctx)


mutant.declared = [through_hermes(plain) for plain in mutant.declared]
blind.declared = [through_hermes(plain) for plain in blind.declared]
