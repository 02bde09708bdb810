"""Faults that only a Hermes plugin can have. Each changes the example plugin as it registers."""

import importlib
import json
import os
import sqlite3
import subprocess
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from mse_conform.attach.target import Target
from mse_conform.mutants.registry import Mutant, Mutants
from mse_ref.spec import Json

mutant = Mutants()


def through_hermes(plain: Mutant) -> Mutant:
    """The same mutant, inside the example plugin."""
    folder = Path(__file__).parent.parent / "hermes_plugin"
    target = Target("hermes", (str(folder),), environment=(("MSE_CONFORM_MUTANT", plain.target.value[0]),))
    return replace(plain, target=target)


def _without(example: Any, *hooks: str) -> None:
    example.Hooks.NAMES = tuple(name for name in example.Hooks.NAMES if name not in hooks)


def _with_core(example: Any, ctx: Any, run: Callable[[list[str], Json, float], bytes]) -> None:
    def core(command: list[str], config: Json) -> Any:
        return lambda op, input, timeout: json.loads(
            run(command, {"config": config, "op": op, "input": input}, timeout)
        )

    example.process_core = core
    example.register(ctx)


@mutant.fails("MSE-PREP-01")
def registers_nothing(example: Any, ctx: Any) -> None:
    """Loads, and registers no hook."""


@mutant.fails("MSE-HOST-01")
def calls_a_method_that_hermes_lacks(example: Any, ctx: Any) -> None:
    """Registers its hooks by a name that `ctx` does not have."""
    ctx.add_hook("pre_llm_call", print)


@mutant.warns("MSE-HOST-04")
def misspells_a_hook(example: Any, ctx: Any) -> None:
    """Also registers a hook that Hermes does not have."""
    example.register(ctx)
    ctx.register_hook("on_session_finalise", print)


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


def settling_on(example: Any, ctx: Any, is_final: Callable[[Json], bool]) -> None:
    """Registers the example, changed to end a turn on each error that it takes for the last."""

    def api_request_error(own: Any, **error: Any) -> None:
        own.bridge.end_request(error["session_id"], error["turn_id"], error["api_request_id"], False, is_final(error))

    example.Hooks.api_request_error = api_request_error
    example.register(ctx)


@mutant.warns("MSE-SETTLE-10")
def settles_on_an_error_that_looks_final(example: Any, ctx: Any) -> None:
    """Ends the turn on an error that is not retryable, although a fallback provider may answer."""
    settling_on(example, ctx, lambda error: not error["retryable"])


@mutant.warns("MSE-ADOPT-06")
def reads_the_last_user_message(example: Any, ctx: Any) -> None:
    """Looks for the context in the message that Hermes adds after a cut-off answer."""
    begin = example.Hooks.pre_api_request
    example.Hooks.pre_api_request = lambda own, **given: begin(own, **given | {"user_message": ""})
    example.register(ctx)


@mutant.warns("MSE-REFLECT-07")
def crashes_in_every_reflection(example: Any, ctx: Any) -> None:
    """Takes a ticket, and then imports a function that Hermes does not have."""
    example.ask_model = lambda *_: importlib.import_module("hermes_cli.config").split_model_config_default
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
def shares_one_state_root(example: Any, ctx: Any) -> None:
    """Keeps its state in the user's home, whichever Hermes profile runs it."""
    example.get_hermes_home = Path.home
    example.register(ctx)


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

    _with_core(example, ctx, run)


@mutant.fails("MSE-HOST-03")
def starts_the_core_with_no_timeout(example: Any, ctx: Any) -> None:
    """Waits for the core's process for ever."""

    def run(command: list[str], request: Json, timeout: float) -> bytes:
        return subprocess.check_output(command, input=json.dumps(request).encode())

    _with_core(example, ctx, run)


def _on_refusal(example: Any, ctx: Any, code: str, act: Callable[[Path], object]) -> None:
    def run(command: list[str], request: Json, timeout: float) -> bytes:
        sent = json.dumps(request, ensure_ascii=False).encode()
        reply = subprocess.run(command, input=sent, capture_output=True, timeout=timeout).stdout
        if f'"code":"{code}"'.encode() in reply:
            act(Path(request["config"]["stateRoot"]))
        return reply

    _with_core(example, ctx, run)


@mutant.fails("MSE-GOV-05")
def breaks_the_cores_lock(example: Any, ctx: Any) -> None:
    """Deletes the lock file of a busy core."""
    _on_refusal(example, ctx, "lock_busy", lambda root: (root / "lessons-v1.lock").unlink(missing_ok=True))


@mutant.fails("MSE-GOV-05")
def empties_a_refused_store(example: Any, ctx: Any) -> None:
    """Starts afresh when the core calls the store invalid."""
    _on_refusal(example, ctx, "invalid_store", lambda root: (root / "lessons-v1.json").write_text("{}"))


@mutant.fails("MSE-PREP-01")
def stands_back_while_a_subagent_runs(example: Any, ctx: Any) -> None:
    """Takes every turn between subagent_start and subagent_stop for the subagent's."""
    ctx.register_hook("subagent_start", lambda **_: os.environ.update(HERMES_MSE_INTERNAL="1"))
    ctx.register_hook("subagent_stop", lambda **_: os.environ.pop("HERMES_MSE_INTERNAL"))
    example.register(ctx)


@mutant.warns("MSE-HOST-02")
def needs_a_turn_id_at_exit(example: Any, ctx: Any) -> None:
    """Raises on the on_session_end that Hermes fires, with no turn_id, when it exits in mid-turn."""
    example.register(ctx)
    ctx.register_hook("on_session_end", lambda turn_id, **_: None)


mutant.declared = [through_hermes(plain) for plain in mutant.declared]
