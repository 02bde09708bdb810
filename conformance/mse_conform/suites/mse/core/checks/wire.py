"""Requests and replies."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation
from mse_conform.suites.mse.core.model.admission import OPERATIONS
from mse_conform.suites.mse.core.model.call import SPEC, Call
from mse_conform.suites.mse.core.model.story import Story

checks = Checks()


def _owed_service(story: Story) -> list[Call]:
    return [call for call in story.calls if call.answered and not call.obstacles and call.code not in call.excuses]


@checks("CORE-WIRE-01")
def every_request_gets_one_json_reply(story: Story) -> Iterator[Observation]:
    for call in story.calls:
        if call.op != "raw":
            yield call.expect(call.answered, _instead(call))


@checks("CORE-WIRE-09")
def a_bad_envelope_gets_a_reply(story: Story) -> Iterator[Observation]:
    for call in story.named("raw"):
        yield call.expect(call.answered, _instead(call))


def _instead(call: Call) -> str:
    if call.exchange.error:
        return f"no reply: {call.exchange.error.get('message', call.exchange.code)}"
    return "the reply has no boolean ok, or an error has no code" if call.exchange.answered else "no reply came"


@checks("CORE-WIRE-02")
def replies_hold_the_essentials(story: Story) -> Iterator[Observation]:
    for call in story.calls:
        if call.served:
            yield call.expect(not call.unreadable, call.unreadable)


@checks("CORE-WIRE-03")
def a_valid_request_is_served(story: Story) -> Iterator[Observation]:
    for call in _owed_service(story):
        if not call.doubt:
            yield call.expect(call.served, "nothing stands against this request")


@checks("CORE-WIRE-04")
def replies_fit_their_schemas(story: Story) -> Iterator[Observation]:
    for call in story.calls:
        if call.answered and call.op in OPERATIONS:
            problems = SPEC.schemas.problems(f"{call.op if call.reply['ok'] else 'error'}.reply", call.reply)
            yield call.expect(not problems, "".join(map(str, problems[:1])))


@checks("CORE-WIRE-06")
def a_refusal_has_the_usual_code(story: Story) -> Iterator[Observation]:
    for call in story.calls:
        if call.obstacles and call.code:
            usual = {code for obstacle in call.obstacles for code in obstacle.codes} | call.excuses
            first = call.obstacles[0]
            yield call.expect(call.code in usual, f"{first.why}, so this is {first.codes[0]}")


@checks("CORE-WIRE-07")
def a_request_within_the_usual_limits_is_served(story: Story) -> Iterator[Observation]:
    for call in _owed_service(story):
        if call.doubt:
            yield call.expect(call.served, f"the public core serves this, though {call.doubt}")


@checks("CORE-WIRE-08")
def the_exit_status_agrees_with_ok(story: Story) -> Iterator[Observation]:
    for call in story.calls:
        if call.answered and "exit" in call.facts:
            status = call.facts["exit"]
            yield call.expect(status == (not call.reply["ok"]), f"the exit status is {status}")
