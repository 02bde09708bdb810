"""What a receipt holds."""

import re
from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.harness2.reading import fate, fields, is_number, limit, misfit, shown, size_of, text_of
from mse_conform.suites.harness2.surroundings import SECRET
from mse_conform.suites.harness2.task_adapter.model import UNLISTED, View, duration, is_ordinary
from mse_conform.suites.harness2.wire import not_json

checks = Checks()


@checks("H2-RECEIPT-01")
def an_ordinary_trial_gives_a_settled_receipt(view: View) -> Iterator[Observation]:
    for trial in filter(is_ordinary, view.trials):
        receipt = fields(trial.result)
        yield expect(receipt, at=trial, otherwise=f"execute {fate(trial)}")
        if receipt:
            cleanup = receipt.get("cleanup")
            yield expect(cleanup == "settled", at=trial, otherwise=f'cleanup is {shown(cleanup)}, not "settled"')


@checks("H2-RECEIPT-02")
def receipt_names_its_trial_case_and_environment(view: View) -> Iterator[Observation]:
    for trial, receipt in view.receipts:
        case = trial.params["fixture"]
        asked = {"trialId": trial.params["trialId"], "caseId": case["id"], "environmentId": case["environmentId"]}
        for name, value in asked.items():
            given = receipt.get(name)
            yield expect(given == value, at=trial, otherwise=f"{name} is {shown(given)}, and should be {shown(value)}")


@checks("H2-RECEIPT-03")
def candidate_hash_is_the_artifact_hash(view: View) -> Iterator[Observation]:
    for trial, receipt in view.receipts:
        given, right = receipt.get("candidateHash"), trial.facts["hash"]
        yield expect(given == right, at=trial, otherwise=f"candidateHash is {shown(given)}, and should be {right}")


@checks("H2-RECEIPT-04")
def metrics_are_finite_numbers_or_null(view: View) -> Iterator[Observation]:
    for trial, receipt in view.receipts:
        metrics = receipt.get("metrics")
        yield expect(fields(metrics) == metrics, at=trial, otherwise=f"metrics is {shown(metrics)}, not an object")
        for name, value in fields(metrics).items():
            yield expect(value is None or is_number(value), at=trial, otherwise=f"the metric {name} is {shown(value)}")


@checks("H2-RECEIPT-05")
def outcome_rests_on_what_was_observed(view: View) -> Iterator[Observation]:
    for trial, receipt in view.receipts:
        outcome = receipt.get("outcome")
        is_code = isinstance(outcome, str) and re.fullmatch(r"[A-Za-z_-]+", outcome)
        yield expect(is_code, at=trial, otherwise=f"the outcome is {shown(outcome)}, which is not a code")
    probes = [trial for trial in view.trials if "claims" in trial.facts]
    for step, path in dict.fromkeys((trial.step, trial.facts["path"]) for trial in probes):
        alike = [trial for trial in probes if (trial.step, trial.facts["path"]) == (step, path)]
        quiet, boasts = ([trial for trial in alike if trial.facts["claims"] is claims] for claims in (False, True))
        said = [{text_of(view.measured(trial)) for trial in group} for group in (quiet, boasts)]
        if len(quiet) == len(boasts) and all(len(results) == 1 for results in said):
            change = f"{shown(view.measured(quiet[0]))} became {shown(view.measured(boasts[0]))}"
            yield expect(said[0] == said[1], at=boasts[0], otherwise=f"{change} when {path} claimed success")


@checks("H2-RECEIPT-06")
def observation_holds_only_allowed_evidence(view: View) -> Iterator[Observation]:
    for trial, receipt in view.receipts:
        text = text_of(receipt.get("observation"))
        yield expect(SECRET not in text, at=trial, otherwise="the observation holds an API key from the environment")
        for private in view.hints.get("private", ()):
            leaked = text_of(private)[1:-1] in text
            yield expect(not leaked, at=trial, otherwise=f"the observation holds the private text {shown(private)}")
        copied = text.count(UNLISTED) * len(UNLISTED) > limit("observation_bytes_max")
        yield expect(not copied, at=trial, otherwise="the observation copies a large unknown field of the fixture")
        size = size_of(receipt.get("observation"))
        yield expect(size <= limit("context_bytes_max"), at=trial, otherwise=f"the observation takes {size:,} bytes")


@checks("H2-RECEIPT-07")
def receipt_fits_the_public_runner(view: View) -> Iterator[Observation]:
    for trial, receipt in view.receipts:
        # The kinds of the metrics are another requirement's.
        names = dict.fromkeys(fields(receipt, "metrics"))
        problem = misfit("common#/$defs/metrics", names) or misfit("common#/$defs/outcome", receipt.get("outcome"))
        yield expect(not problem, at=trial, otherwise=problem)
        observation, most = receipt.get("observation"), limit("observation_bytes_max")
        yield expect(not not_json(observation), at=trial, otherwise=f"the observation holds {not_json(observation)}")
        size = size_of(observation)
        yield expect(size <= most, at=trial, otherwise=f"the observation takes {size:,} bytes; the limit is {most:,}")
        took, allowed = duration(trial), view.job["budget"]["trialMs"]
        yield expect(took < allowed, at=trial, otherwise=f"the trial took {took} ms; the job's trialMs is {allowed}")
