"""What a runner makes of receipts and of the gate."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.runner.trace import Exchange
from mse_conform.suites.harness2.experiment_runner import jobs
from mse_conform.suites.harness2.experiment_runner.model.attempt import (
    COMPARE,
    REMEMBER,
    Attempt,
    case_of,
    files_of,
    name_of,
)
from mse_conform.suites.harness2.experiment_runner.model.obstacles import has_unsuccessful_trial, unbound, unsettled
from mse_conform.suites.harness2.experiment_runner.model.view import View
from mse_conform.suites.harness2.reading import (
    claims_adoption,
    fate,
    fields,
    is_number,
    items,
    misfit,
    objects_in,
    shown,
    text_of,
)
from mse_ref.spec import Json

checks = Checks()


@checks("H2-BLOCK-01")
def an_unbound_receipt_blocks(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for trial in attempt.trials:
            if why := unbound(trial):
                yield _blocks(attempt, trial, why, f"{why.partition(' was ')[0]} is not held to the request")


@checks("H2-BLOCK-02")
def unconfirmed_cleanup_blocks(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for trial in attempt.trials:
            if (why := unsettled(trial)) and trial.answered:
                event = "an unconfirmed cleanup" if fields(trial.result) else "a trial without a receipt"
                yield _blocks(attempt, trial, why, f"{event} does not block the run")
            # A runner may have several trials under way, but not one that it has given up on.
            deadline, open_until = trial.at + attempt.budget("trialMs"), trial.ended or float("inf")
            if not trial.answered or (trial.ended_at or 0) > deadline:
                later = [call for call in attempt.effects if call.at >= deadline and call.began < open_until]
                went_on = later or (attempt.result and (attempt.run.ended or 0) < open_until)
                at = later[0] if later else attempt.run
                yield expect(not went_on, at=at, otherwise="the run went on while a trial had given no receipt")


def _blocks(attempt: Attempt, trial: Exchange, why: str, cause: str) -> Observation:
    later = [call for call in attempt.effects if call.began > (trial.ended or 0)]
    what = name_of(later[0]) if later else "a result"
    return expect(
        not later and not attempt.result,
        at=later[0] if later else attempt.run,
        otherwise=f"{what} followed after {why}",
        cause=cause,
    )


@checks("H2-BLOCK-03")
def only_numbers_and_null_become_evidence(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for trial in attempt.trials:
            for name, value in fields(trial.result, "metrics").items():
                if value is not None and not is_number(value):
                    used = [(at, fields(part, "metrics").get(name)) for at, part in _uses(attempt, trial)]
                    at, became = next((use for use in used if use[1] is not None), (trial, None))
                    yield expect(
                        became is None,
                        at=at,
                        otherwise=f"the metric {shown(value)} became the evidence {shown(became)}",
                    )


def _uses(attempt: Attempt, trial: Exchange) -> Iterator[tuple[Exchange, Json]]:
    """The summaries of a trial that were given to compare or returned."""
    for at, value in (*((call, call.params) for call in attempt.named(COMPARE)), (attempt.run, attempt.run.result)):
        yield from ((at, part) for part in objects_in(value) if part.get("trialId") == trial.params.get("trialId"))


@checks("H2-VERDICT-01")
def eligibility_is_the_gates(view: View) -> Iterator[Observation]:
    for attempt in view.completed:
        gate, reported = attempt.gate, attempt.result["gate"].get("eligible")
        passed = gate is not None and fields(gate.result).get("eligible") is True
        said = f"compare {fate(gate)}" if gate else "compare gave no gate"
        withheld = gate is not None and has_unsuccessful_trial(gate.params) and reported is False
        yield expect(
            reported is passed or withheld, at=attempt.run, otherwise=f"eligible is {shown(reported)}, and {said}"
        )


@checks("H2-VERDICT-02")
def summaries_are_the_receipts(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        for trial in attempt.trials:
            receipt = fields(trial.result)
            # Summaries are found by their id, so they cannot be told apart when a runner repeats one.
            alone = sum(other.params.get("trialId") == trial.params.get("trialId") for other in attempt.trials) == 1
            for at, part in _uses(attempt, trial) if alone and not misfit("receipt", receipt) else ():
                for name in part.keys() & {"outcome", "metrics"}:
                    told = f"the receipt's {name} {shown(receipt[name])} became {shown(part[name])}"
                    yield expect(part[name] == receipt[name], at=at, otherwise=told)


@checks("H2-VERDICT-02")
def the_gate_sees_both_sides_of_every_case(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        by_id = {str(trial.params.get("trialId")): trial for trial in attempt.trials}
        for gate in attempt.named(COMPARE):
            pairs = [fields(gate.params, "train"), *map(fields, items(gate.params.get("holdout")))]
            sides = {
                side: [by_id.get(str(fields(pair, side).get("trialId"))) for pair in pairs]
                for side in ("baseline", "candidate")
            }
            cases = sorted([str(fields(attempt.job, "train").get("id")), *map(str, attempt.holdout_ids)])
            for side, found in sides.items():
                trials = [trial for trial in found if trial]
                covered = (
                    len(trials) == len(found) and sorted(str(case_of(trial).get("id")) for trial in trials) == cases
                )
                yield expect(covered, at=gate, otherwise=f"compare does not get one real {side} trial for each case")
                files = attempt.baseline if side == "baseline" or not trials else files_of(trials[0])
                same = all(files_of(trial) == files for trial in trials)
                yield expect(same, at=gate, otherwise=f"the {side} trials are not all of the {side}'s files")
            for old, new in zip(*sides.values(), strict=True):
                if old and new:
                    yield expect(case_of(old) == case_of(new), at=gate, otherwise="a pair is of two different cases")
            if "artifactHash" in attempt.result and (selected := sides["candidate"][0]) and gate is attempt.gate:
                judged = attempt.result["artifactHash"] == selected.facts["hash"]
                yield expect(judged, at=attempt.run, otherwise="the result names another candidate than compare judged")


@checks("H2-VERDICT-03")
def an_unsuccessful_trial_is_not_eligible(view: View) -> Iterator[Observation]:
    for attempt in view.attempts:
        if attempt.gate and has_unsuccessful_trial(attempt.gate.params):
            eligible = fields(attempt.result, "gate").get("eligible")
            yield expect(
                not eligible, at=attempt.run, otherwise="a compared trial did not succeed, and the result is eligible"
            )


@checks("H2-VERDICT-04")
def nothing_is_adopted(view: View) -> Iterator[Observation]:
    for exchange in view.trace.named("run", "lab.run", "snapshot", "lab.snapshot", REMEMBER):
        if value := exchange.params if exchange.method == REMEMBER else exchange.result:
            yield expect(not claims_adoption(value), at=exchange, otherwise="`adopted` is not false")
    for change in view.trace.named("host.changed"):
        yield expect(
            jobs.REPLY not in text_of(change.params), at=change, otherwise="an edit was written into the host's job"
        )
