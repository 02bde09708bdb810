"""The adapter as a guest of its host, and as a client of the core."""

import posixpath
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.narration import brief
from mse_conform.suites.mse.adapter.checks.views import asks_for_no_page
from mse_conform.suites.mse.adapter.model.calls import Call, as_list, as_object, units
from mse_conform.suites.mse.adapter.model.facts import ADMINISTRATION, LIMITS, SPEC
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_conform.suites.mse.adapter.model.view import View
from mse_ref.spec.schemas import Problem
from mse_ref.spec.utf16 import one_character_per_unit

checks = Checks()
_TOO_LONG = "the text has more UTF-16 units than the core takes"


@checks("MSE-HOST-01")
def the_host_takes_the_adapters_messages(view: View) -> Iterator[Observation]:
    for _, start in view.named("start"):
        for refusal in as_list(as_object(start.result).get("refusals")):
            yield expect(False, at=start, otherwise=str(refusal))
    for note in view.trace.named("host.rejected"):
        yield expect(False, at=note, otherwise=str(note.params.get("message")))


@checks("MSE-HOST-02")
def no_hook_raises(view: View) -> Iterator[Observation]:
    for _, event in view.events:
        error = {} if asks_for_no_page(event) else event.error or {}
        yield expect(not error, at=event, otherwise=f"{event.method} raised {error.get('message') or event.code}")


@checks("MSE-HOST-04")
def the_host_has_no_complaint(view: View) -> Iterator[Observation]:
    for _, start in view.named("start"):
        warnings = as_list(as_object(start.result).get("warnings"))
        yield expect(not warnings, at=start, otherwise="; ".join(map(str, warnings)))
    for note in view.trace.named("host.complains"):
        yield expect(False, at=note, otherwise=str(note.params.get("message")))


@checks("MSE-HOST-03")
def every_event_is_answered(view: View) -> Iterator[Observation]:
    for life, event in view.events:
        if event.answered or life.last_at > event.at:
            yield expect(event.answered, at=event, otherwise=f"{event.method} was still blocked after 60 s")


def _prompt_excess(call: Call) -> int:
    prompt = call.input.get("prompt")
    return max(0, units(prompt) - int(LIMITS["prompt_units_max"])) if isinstance(prompt, str) else 0


def _said(problem: Problem) -> str:
    """The validator would quote the stand-in for the text."""
    is_long_text = problem.cause.startswith(("'", '"')) and "too long" in problem.cause[-60:]
    return str(problem._replace(cause=_TOO_LONG) if is_long_text else problem)


@checks("MSE-WIRE-01")
def messages_fit_their_schemas(view: View) -> Iterator[Observation]:
    for call in (call for call in view.calls if call not in view.of_spoilt_offers):
        input = call.input | ({"prompt": "judged by MSE-WIRE-02"} if _prompt_excess(call) else {})
        problems = [_said(each) for each in SPEC.schemas.problems(f"{call.op}.request", one_character_per_unit(input))]
        if "config" in call.wire:
            problems += [f"config: {problem}" for problem in SPEC.schemas.problems("config", call.wire["config"])]
            if not posixpath.isabs(str(call.config.get("stateRoot"))):
                problems.append("config: stateRoot is not an absolute path")
        fix = "Count the text's length in UTF-16 units, as the core does." * any(_TOO_LONG in each for each in problems)
        yield expect(not problems, at=call.exchange, otherwise="; ".join(problems[:2]), fix=fix)


@checks("MSE-WIRE-02")
def requests_fit_the_input_limit(view: View) -> Iterator[Observation]:
    for call in view.calls:
        sent = call.wire.get("bytes", 0)
        yield expect(sent <= LIMITS["request_bytes_max"], at=call.exchange, otherwise=f"the request had {sent:,} bytes")
        if excess := _prompt_excess(call):
            why = f"the prompt was {excess:,} UTF-16 units over the limit of {LIMITS['prompt_units_max']:,}"
            yield expect(False, at=call.exchange, otherwise=why)


def _profile(turn: Turn) -> object:
    return as_object(turn.start.params.get("host")).get("profile")


@checks("MSE-GOV-09")
def each_profile_has_its_own_store(view: View) -> Iterator[Observation]:
    profiles: dict[str, object] = {}
    of_session: dict[object, object] = {}
    for turn, call, _ in view.first_step_prepares() if any(map(_profile, view.turns)) else ():
        profile = of_session[turn.session] = _profile(turn) or of_session.get(turn.session)
        is_its_own = profiles.setdefault(call.store, profile) == profile
        yield expect(is_its_own, at=call.exchange, otherwise="another profile's lessons are in the same store")


@checks("MSE-GOV-01")
def each_instance_has_its_own_state_root(view: View) -> Iterator[Observation]:
    stores: dict[tuple[object, object], str] = {}
    homes: dict[str, object] = {}
    for life in () if any(map(_profile, view.turns)) else view.lives:
        home = life.start.params.get("home")
        for call in life.calls:
            if config := call.config:
                root = call.store
                store = f"{root} as {config.get('adapterId')}/{config.get('instanceId', 'default')}"
                first = stores.setdefault((home, life.start.params.get("projectKey")), store)
                at = call.exchange
                yield expect(store == first, at=at, otherwise=f"the store was {first}, and is now {store}")
                yield expect(homes.setdefault(root, home) == home, at=at, otherwise=f"two instances use {root}")
                yield expect("missher-evolution" not in root, at=at, otherwise=f"{root} is the legacy controller's")


@checks("MSE-GOV-05")
def the_cores_files_are_left_alone(view: View) -> Iterator[Observation]:
    for note in view.trace.named("store"):
        yield expect(note.params["fate"] == "untouched", at=note, otherwise=f"the adapter {note.params['fate']} it")


@checks("MSE-GOV-02")
def administration_is_left_to_the_operator(view: View) -> Iterator[Observation]:
    for call in view.calls:
        yield expect(call.op not in ADMINISTRATION, at=call.exchange, otherwise=f"nobody asked for {call.op}")


@checks("MSE-GOV-03")
def listings_stay_out_of_prompts(view: View) -> Iterator[Observation]:
    listed = {
        row[field]
        for call in view.calls
        if not call.writes
        for row in map(as_object, as_list(call.reply.get("lessons")))
        for field in ("id", "instruction")
        if isinstance(row.get(field), str)
    }
    for turn in view.turns:
        for event, text in turn.additions:
            context = next((context for context in turn.readable_contexts if context in text), "")
            extra = text.replace(context, "")
            leaked = [words for words in sorted(listed) if words in extra] if extra else []
            if not turn.readable_contexts:  # Then any text after a look at the library tells of it.
                leaked += [extra for call in view.calls_during(event) if extra and not call.writes]
            yield expect(not leaked, at=event, otherwise=f"the added text holds {brief(leaked[:1])}")
