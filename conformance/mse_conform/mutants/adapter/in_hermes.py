"""Faults that only a Hermes plugin can have. Each changes the example plugin as it registers."""

import importlib
import json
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


def with_core(example: Any, ctx: Any, run: Callable[[list[str], Json, float], bytes]) -> None:
    def core(command: list[str], config: Json) -> Any:
        return lambda op, input, timeout: json.loads(
            run(command, {"config": config, "op": op, "input": input}, timeout)
        )

    example.process_core = core
    example.register(ctx)


@mutant.warns("MSE-HOST-04")
def misspells_a_hook(example: Any, ctx: Any) -> None:
    """Also registers a hook that Hermes does not have."""
    example.register(ctx)
    ctx.register_hook("on_session_finalise", print)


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


@mutant.warns("MSE-REFLECT-07")
def crashes_in_every_reflection(example: Any, ctx: Any) -> None:
    """Takes a ticket, and then imports a function that Hermes does not have."""
    example.ask_model = lambda *_: importlib.import_module("hermes_cli.config").split_model_config_default
    example.register(ctx)


@mutant.fails("MSE-GOV-01")
def shares_one_state_root(example: Any, ctx: Any) -> None:
    """Keeps its state in the user's home, whichever Hermes profile runs it."""
    example.get_hermes_home = Path.home
    example.register(ctx)


def on_refusal(example: Any, ctx: Any, code: str, act: Callable[[Path], object]) -> None:
    def run(command: list[str], request: Json, timeout: float) -> bytes:
        sent = json.dumps(request, ensure_ascii=False).encode()
        reply = subprocess.run(command, input=sent, capture_output=True, timeout=timeout).stdout
        if f'"code":"{code}"'.encode() in reply:
            act(Path(request["config"]["stateRoot"]))
        return reply

    with_core(example, ctx, run)


@mutant.fails("MSE-GOV-05")
def breaks_the_cores_lock(example: Any, ctx: Any) -> None:
    """Deletes the lock file of a busy core."""
    on_refusal(example, ctx, "lock_busy", lambda root: (root / "lessons-v1.lock").unlink(missing_ok=True))


@mutant.warns("MSE-HOST-02")
def needs_a_turn_id_at_exit(example: Any, ctx: Any) -> None:
    """Raises on the on_session_end that Hermes fires, with no turn_id, when it exits in mid-turn."""
    example.register(ctx)
    ctx.register_hook("on_session_end", lambda turn_id, **_: None)


mutant.declared = [through_hermes(plain) for plain in mutant.declared]
