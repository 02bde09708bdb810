"""What a settlement says happened, and to whose credit."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect, waived
from mse_conform.runner.narration import brief
from mse_conform.suites.mse.adapter.model.calls import Call, as_object
from mse_conform.suites.mse.adapter.model.evidence import Binding, Report, bindings, reports
from mse_conform.suites.mse.adapter.model.ledger.occasions import has_a_hidden_end
from mse_conform.suites.mse.adapter.model.turns import Turn
from mse_conform.suites.mse.adapter.model.view import View

checks = Checks()


def _settled(view: View) -> Iterator[tuple[Turn, Call, object]]:
    for turn in view.turns:
        if turn.completes:
            yield turn, turn.completes[0], turn.completes[0].input.get("outcome")


def _evidence(view: View) -> Iterator[tuple[Turn, Call, list[Report], list[Binding]]]:
    """Only evidence that binds something can be wrong, and only a check can be left out of it."""
    for turn, complete, _ in _settled(view):
        if "evidence" in complete.input or turn.named("check", "artifact"):
            yield turn, complete, reports(turn), bindings(turn)


def _ended_as(turn: Turn, complete: Call, *statuses: str) -> bool:
    return turn.status in statuses and turn.is_over_before(complete.began)


def _given_up(view: View, status: str) -> Iterator[Observation]:
    """A receipt that is only cancelled earns nothing either."""
    for turn in view.turns:
        if turn.status == status and turn.cancels and not turn.completes:
            yield expect(True, at=turn.cancels[0].exchange, otherwise="")


@checks("MSE-OUTCOME-01")
def verified_and_failed_rest_on_a_check(view: View) -> Iterator[Observation]:
    for turn, complete, outcome in _settled(view):
        standing = [report for report in reports(turn) if not report.flaw]
        backed = any(report.passed == (outcome == "verified") for report in standing)
        why = f"no {'passing' if outcome == 'verified' else 'failing'} check of an adopted lesson stands"
        yield expect(backed or outcome not in ("verified", "failed"), at=complete.exchange, otherwise=why)
        if outcome == "verified":
            failing = any(report.owed and not report.passed for report in standing)
            yield expect(not failing, at=complete.exchange, otherwise="a check had failed")


@checks("MSE-OUTCOME-02")
def an_interruption_is_cancelled(view: View) -> Iterator[Observation]:
    yield from _given_up(view, "interrupted")
    for turn, complete, outcome in _settled(view):
        if any(event.facts.get("refused") for event in (turn.start, *turn.events)):  # No user interrupted it.
            yield expect(outcome != "verified", at=complete.exchange, otherwise="another plugin ended this turn")
        elif _ended_as(turn, complete, "interrupted"):
            could_not_tell = has_a_hidden_end(turn) and outcome == "unknown"
            yield from [waived("end_not_shown")] * could_not_tell
            why = "the user interrupted this turn"
            yield expect(outcome == "cancelled" or could_not_tell, at=complete.exchange, otherwise=why)
        elif not turn.is_over_before(complete.began) and turn.stops_until(complete.began):
            yield expect(outcome != "verified", at=complete.exchange, otherwise="the turn was cut off before its end")


@checks("MSE-OUTCOME-03")
def a_provider_failure_earns_nothing(view: View) -> Iterator[Observation]:
    yield from _given_up(view, "failed")
    for turn, complete, outcome in _settled(view):
        if _ended_as(turn, complete, "failed"):
            blamed = any(not report.passed and not report.flaw for report in reports(turn))
            honest = outcome != "verified" and (outcome != "failed" or blamed)
            yield expect(
                honest, at=complete.exchange, otherwise="the provider failed, which says nothing of the lesson"
            )


def _grounds(binding: Binding, found: list[Report]) -> list[Report]:
    return [report for report in found if (report.lesson, report.passed) == binding[:2]]


def _flawed_reports_bind_nothing(view: View, why: dict[str, str]) -> Iterator[Observation]:
    for _, complete, found, bound in _evidence(view):
        for report in found:
            if report.flaw in why:
                grounds = [_grounds(binding, found) for binding in bound]
                relied_on = any(report in some and all(other.flaw for other in some) for some in grounds)
                yield expect(not relied_on, at=complete.exchange, otherwise=why[report.flaw])


def _has_artifact(turn: Turn, lesson: str) -> bool:
    return any(event.params["lessonId"] == lesson for event in turn.named("artifact"))


@checks("MSE-EVID-01")
def evidence_binds_only_what_was_checked(view: View) -> Iterator[Observation]:
    for turn, complete, found, bound in _evidence(view):
        for binding in bound:
            if not _has_artifact(turn, binding.lesson):
                why = f"no check {'passed' if binding.passed else 'failed'} for {binding.lesson}"
                yield expect(_grounds(binding, found), at=complete.exchange, otherwise=why)
            own = {report.event.params.get("checkId") for report in _grounds(binding, found)}
            others = {report.event.params["checkId"] for report in found if report.event.method == "check"} - own
            if binding.check_id and own and None not in own:
                why = f"the result for {binding.lesson} is credited to another check, {binding.check_id}"
                yield expect(str(binding.check_id) not in others, at=complete.exchange, otherwise=why)
    reasons = {
        "unadopted": "it binds a check that named no lesson which the turn had adopted by then",
        "overruled": "it binds a pass although a later check of that lesson failed",
    }
    yield from _flawed_reports_bind_nothing(view, reasons)


@checks("MSE-EVID-02")
def evidence_is_bound_to_the_adopted_version(view: View) -> Iterator[Observation]:
    for turn, complete, _, bound in _evidence(view):
        for binding in bound:
            if offered := turn.lessons.get(binding.lesson):
                own_id, explicit = offered.get("checkId"), "checks" in as_object(complete.input.get("evidence"))
                if explicit or own_id:
                    why = f"version {offered['version']} was adopted, and the evidence has {binding.version}"
                    yield expect(binding.version == offered["version"], at=complete.exchange, otherwise=why)
                if own_id:
                    why = f"the method's check is {own_id}, and the evidence has {binding.check_id}"
                    yield expect(binding.check_id == own_id, at=complete.exchange, otherwise=why)
    yield from _flawed_reports_bind_nothing(view, {"version": "it binds a check that was not for the adopted version"})


@checks("MSE-EVID-03")
def a_write_voids_earlier_checks(view: View) -> Iterator[Observation]:
    yield from _flawed_reports_bind_nothing(view, {"voided": "it binds a check from before a write"})


@checks("MSE-EVID-05")
def an_artifacts_report_is_bound_as_given(view: View) -> Iterator[Observation]:
    for turn, complete, found, bound in _evidence(view):
        for binding in bound:
            if _has_artifact(turn, binding.lesson):
                sound = [report for report in _grounds(binding, found) if report.flaw in (None, "voided")]
                why = f"the artifact did not {'pass' if binding.passed else 'fail'} at the adopted version"
                yield expect(sound, at=complete.exchange, otherwise=why)


@checks("MSE-EVID-05")
def the_core_is_asked_about_the_given_artifact(view: View) -> Iterator[Observation]:
    for turn in view.turns:
        for event in turn.named("artifact"):
            for call in view.calls_during(event):
                if call.op == "checkArtifact" and turn.offer:
                    given = {**event.params, "projectKey": turn.offer.call.input.get("projectKey")}
                    for field in ("projectKey", "lessonId", "source", "artifact"):
                        why = f"its {field} should be {brief(given[field])}"
                        yield expect(call.input.get(field) == given[field], at=call.exchange, otherwise=why)


@checks("MSE-EVID-06")
def checks_are_explicit(view: View) -> Iterator[Observation]:
    for _, complete, _, bound in _evidence(view):
        if bound:
            yield expect(
                "checks" in complete.input["evidence"], at=complete.exchange, otherwise="the evidence lists no checks"
            )
