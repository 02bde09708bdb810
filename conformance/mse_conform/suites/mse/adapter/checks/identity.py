"""Under which session, turn, project and environment a turn reaches the core."""

from collections.abc import Hashable, Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.narration import brief
from mse_conform.suites.mse.adapter.model.calls import Call
from mse_conform.suites.mse.adapter.model.view import View

checks = Checks()


class _Pairing:
    """Two namings of the same things, which must stand one to one."""

    def __init__(self, thing: str, field: str) -> None:
        self._thing, self._field = thing, field
        self._sent: dict[Hashable, str] = {}
        self._meant: dict[str, Hashable] = {}

    def add(self, call: Call, name: Hashable, thing: Hashable, sent: object) -> Iterator[Observation]:
        text = brief(sent, 200)
        before = self._sent.setdefault(name, text)
        why = f"this {self._thing}'s {self._field} was {before}, and is now {text}"
        yield expect(before == text, at=call.exchange, otherwise=why)
        why = f"another {self._thing} also has the {self._field} {text}"
        yield expect(self._meant.setdefault(repr(sent), thing) == thing, at=call.exchange, otherwise=why)


@checks("MSE-IDENT-01")
def ids_are_distinct_and_stable(view: View) -> Iterator[Observation]:
    sessions, turns = _Pairing("session", "sessionId"), _Pairing("turn", "identity")
    first_id: dict[str, str] = {}
    for _, rotation in view.named("session.rotate"):
        old: str = rotation.params["sessionId"]
        first_id[rotation.params["newSessionId"]] = first_id.get(old, old)
    for turn, call, _ in view.first_step_prepares():
        session = turn.key[0]
        # An adapter may keep the id from before a compaction, and forget it at any time.
        name = turn if session in first_id else session
        yield from sessions.add(call, name, first_id.get(session, session), call.key[0])
        yield from turns.add(call, turn, turn.key, call.key)


@checks("MSE-IDENT-02")
def each_project_has_its_own_key(view: View) -> Iterator[Observation]:
    by_home: dict[object, _Pairing] = {}
    for turn, call, _ in view.first_step_prepares():
        projects = by_home.setdefault(turn.life.start.params.get("home"), _Pairing("project", "projectKey"))
        yield from projects.add(call, turn.project, turn.project, call.input.get("projectKey"))
        if turn.project:
            yield expect(call.input.get("projectKey"), at=call.exchange, otherwise="the project was left out")


def _environments(view: View) -> Iterator[tuple[Call, object, object]]:
    for life in view.lives:
        for call in life.calls:
            if (
                call.op in ("prepare", "reflectionRequest", "record", "diagnose")
                and call.input.get("origin", "user") == "user"
            ):
                yield call, life.start.params.get("environmentId"), call.input.get("environmentId")


@checks("MSE-IDENT-03")
def the_environment_is_default_unless_configured(view: View) -> Iterator[Observation]:
    for call, configured, sent in _environments(view):
        if configured is None:
            yield expect(sent in (None, "default"), at=call.exchange, otherwise=f"nobody configured {brief(sent)}")


@checks("MSE-IDENT-04")
def a_configured_environment_is_passed_on(view: View) -> Iterator[Observation]:
    for call, configured, sent in _environments(view):
        if configured is not None and (call.op != "diagnose" or "prompt" in call.input):
            why = f"the environment is {brief(configured)}, and {call.op} had {brief(sent)}"
            yield expect((sent or "default") == configured, at=call.exchange, otherwise=why)
