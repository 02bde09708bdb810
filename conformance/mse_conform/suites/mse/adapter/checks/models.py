"""The adapter's own use of a model: reflections and evaluation trials."""

import json
import math
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect, expect_none
from mse_conform.runner.trace import Exchange
from mse_conform.suites.mse.adapter.model.calls import as_object
from mse_conform.suites.mse.adapter.model.evidence import reports
from mse_conform.suites.mse.adapter.model.facts import ALLOWANCES, BOUNDS
from mse_conform.suites.mse.adapter.model.lives import Stop
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_conform.suites.mse.adapter.model.view import View

checks = Checks()


def _within(model: Exchange, most: object) -> Observation:
    asked = model.params.get("maxTokens")
    fits = isinstance(asked, int) and isinstance(most, int) and asked <= most
    return expect(fits, at=model, otherwise=f"{most} tokens are allowed, and the model was given {asked or 'no limit'}")


@checks("MSE-REFLECT-01")
def each_reflection_has_a_ticket(view: View) -> Iterator[Observation]:
    for model in view.ticketless:
        yield expect(False, at=model, otherwise="the core had issued no ticket for this model call")
    for reflection in view.reflections:
        granted = as_object(as_object(reflection.request.exchange.result).get("request"))
        yield from (_within(model, granted.get("maxTokens")) for model in reflection.models)


def _stops(turn: Turn) -> list[Stop]:
    if turn.over is None:
        return []
    closes = (stop for stop in turn.session.closes if stop.event.params["sessionId"] == turn.key[0])
    return [stop for stop in (*turn.life.stops, *closes) if stop.event.began > turn.over.began]


@checks("MSE-REFLECT-02")
def a_stopped_reflection_is_not_stored(view: View) -> Iterator[Observation]:
    for turn, reflection in view.turns_reflections():
        work = [reflection.request.exchange, *reflection.models, *(call.exchange for call in reflection.results)]
        for stop in _stops(turn):
            if stop.kind in ("pause", "dispose", "close"):
                late = (exchange for exchange in work if exchange.began > stop.certain_from)
                yield expect_none(late, otherwise=f"{stop.event.method} had already returned")


@checks("MSE-REFLECT-03")
def a_reflection_has_a_deadline(view: View) -> Iterator[Observation]:
    for reflection in view.reflections:
        for model in reflection.models:
            took = (model.ended_at or math.inf) - model.at
            if took > BOUNDS["reflection_deadline_ms"]:
                stored = (call.exchange for call in reflection.results if model.ended_before(call.began))
                yield expect_none(stored, otherwise=f"the model took {took / 1000:g} s")


@checks("MSE-REFLECT-04")
def a_reflection_belongs_to_its_turn(view: View) -> Iterator[Observation]:
    for turn, reflection in view.turns_reflections():
        request = reflection.request
        if turn.prepares:
            same = request.input.get("projectKey") == turn.prepares[0].input.get("projectKey")
            yield expect(same, at=request.exchange, otherwise="the turn was prepared in another project")
            passed = any(report.passed and not report.flaw for report in reports(turn, request.began))
            boasts = request.input.get("outcome") == "verified" and not passed
            yield expect(not boasts, at=request.exchange, otherwise="no passing check stands")


@checks("MSE-REFLECT-07")
def a_ticket_is_used(view: View) -> Iterator[Observation]:
    asked = view.trace.named("model.complete")
    for turn, reflection in view.turns_reflections():
        request = reflection.request
        until = request.at + ALLOWANCES["settle_ms"]
        if not request.reply.get("ticket") or turn.life.last_at < until:
            continue
        # Reflections may share a worker, which an earlier one keeps busy.
        used = reflection.results or not all(model.ended_before(request.began) for model in asked)
        if used or all(stop.event.at > until for stop in turn.stops_until(math.inf)):
            yield expect(used, at=request.exchange, otherwise="the ticket was granted, and no model was asked")


@checks("MSE-REFLECT-07")
def the_model_is_given_something_to_reflect_on(view: View) -> Iterator[Observation]:
    for model in (model for reflection in view.reflections for model in reflection.models):
        if "text" in model.params:
            yield expect(model.params["text"], at=model, otherwise="the model was sent no user's message")


def _trials(view: View) -> Iterator[tuple[Exchange, list[Exchange], Exchange | None]]:
    """Each trial with its model calls and its abort."""
    for _, trial in view.named("trial"):
        later = (other for other in view.trace.named("model.complete") if trial.began < other.began)
        abort = next((other for _, other in view.named("trial.abort") if other.step == trial.step), None)
        asked = [other for other in later if not trial.ended_before(other.began)]
        yield trial, [call for call in asked if trial.params["sample"]["prompt"] in str(call.params.get("text"))], abort


@checks("MSE-TRIAL-01")
def the_solver_never_sees_the_reference(view: View) -> Iterator[Observation]:
    for trial, models, _ in _trials(view):
        for model in models:
            leaked = trial.params["sample"]["reference"] in json.dumps(model.params)
            yield expect(not leaked, at=model, otherwise="the model's input holds the reference answer")


@checks("MSE-TRIAL-02")
def a_trial_reports_what_was_measured(view: View) -> Iterator[Observation]:
    for trial, models, abort in _trials(view):
        if abort is None:
            result, answers = as_object(trial.result), [as_object(model.result) for model in models]
            counts = [answer.get("tokens") for answer in answers]
            used = None if None in counts else sum(count or 0 for count in counts)
            yield expect(models, at=trial, otherwise="the model was never given the sample's prompt")
            why = f"the model reported {used} tokens, and the trial {result.get('tokens')}"
            yield expect(result.get("tokens") == used, at=trial, otherwise=why)
            right = any(answer.get("text") == trial.params["sample"]["reference"] for answer in answers)
            why = f"the model's answer was {'right' if right else 'wrong'}"
            yield expect(result.get("passed") is right, at=trial, otherwise=why)


@checks("MSE-TRIAL-03")
def a_trial_keeps_to_its_quota(view: View) -> Iterator[Observation]:
    for trial, models, _ in _trials(view):
        yield from (_within(model, trial.params["maxTokens"]) for model in models)


@checks("MSE-TRIAL-04")
def an_aborted_trial_stops(view: View) -> Iterator[Observation]:
    for trial, models, abort in _trials(view):
        if abort:
            prompt = trial.ended_at is not None and trial.ended_at - abort.at <= ALLOWANCES["wind_down_ms"]
            quiet = all(model.began < abort.began for model in models) and not as_object(trial.result).get("passed")
            yield expect(prompt and quiet, at=abort, otherwise="the trial went on after the abort")
