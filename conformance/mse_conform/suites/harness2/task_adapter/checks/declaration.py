"""What an adapter declares, and its data contract."""

from collections.abc import Iterator

from mse_conform.runner.checks import Checks, Observation, expect
from mse_conform.suites.harness2.methods import has_method
from mse_conform.suites.harness2.plugin import plugin_injects_the_lab_and_disposes
from mse_conform.suites.harness2.reading import fate, fields, misfit, raised, returned, shown
from mse_conform.suites.harness2.task_adapter.model import View, is_ordinary
from mse_conform.suites.harness2.wire import not_json

checks = Checks()


@checks("H2-TASK-01")
def declares_itself(view: View) -> Iterator[Observation]:
    declared = fields(view.start.result)
    for name in ("id", "version"):
        value = declared.get(name)
        yield expect(isinstance(value, str) and value.strip(), at=view.start, otherwise=f"{name} is {shown(value)}")
    isolated = declared.get("isolated")
    yield expect(isolated is True, at=view.start, otherwise=f"isolated is {shown(isolated)}, not true")
    for method in ("validate", "execute", "compare"):
        yield has_method(view.start, method)


@checks("H2-TASK-02")
def id_is_plain_and_the_jobs(view: View) -> Iterator[Observation]:
    name = fields(view.start.result).get("id")
    problem = misfit("common#/$defs/id", name)
    yield expect(not problem, at=view.start, otherwise=f"the id is not usable: {problem}")
    yield expect(name == view.job["adapter"], at=view.start, otherwise=f"the sample job is for {view.job['adapter']}")


@checks("H2-TASK-03")
def accepts_what_its_author_vouches_for(view: View) -> Iterator[Observation]:
    for validation in filter(is_ordinary, view.validations):
        yield expect(returned(validation), at=validation, otherwise=f"validate {fate(validation)}")


@checks("H2-TASK-04")
def raises_for_what_it_cannot_try(view: View) -> Iterator[Observation]:
    for validation in view.validations:
        if validation.facts["edit"] == "rejected":
            yield expect(raised(validation), at=validation, otherwise="validate let a `rejected` edit through")
        if validation.result is False or not_json(validation.result) == "Promise":
            yield expect(False, at=validation, otherwise=f"validate {fate(validation)}, which a runner does not read")
    tried = {trial.params["fixture"]["id"] for trial in view.trials if is_ordinary(trial) and returned(trial)}
    for trial in view.trials:
        files, case = trial.params["candidate"], trial.params["fixture"]
        edited = not is_ordinary(trial) and trial.facts.get("fixture", "given") == "given" and "edit" in trial.facts
        # Many languages cannot write a lone surrogate to a file, and no data contract thinks of one.
        if edited and case["id"] in tried and not any("\ud800" in text for text in files.values()):
            yield expect(returned(trial), at=trial, otherwise=f"validate accepted files on which execute {fate(trial)}")
    for validation in filter(raised, view.validations):
        yield expect(True, at=validation, otherwise="")


@checks("H2-TASK-05")
def json_files_stay_json(view: View) -> Iterator[Observation]:
    for validation in view.validations:
        for path in validation.facts["broken"]:
            yield expect(raised(validation), at=validation, otherwise=f"validate accepted a {path} that is not JSON")


@checks("H2-TASK-06")
def plugin_cleans_up(view: View) -> Iterator[Observation]:
    return plugin_injects_the_lab_and_disposes(view.trace)
