"""A user's file of cases, which names its own role."""

from pathlib import Path

from mse_conform.runner.case import Case, cases_in
from mse_conform.runner.suite import Suite
from mse_conform.suites import ROLES, suite_for
from mse_ref.spec import load, strict_yaml
from mse_ref.spec.schemas import nearest
from mse_ref.spec.strict_yaml import Document


def require_role(document: Document) -> None:
    if (role := document.value["role"]) not in ROLES:
        raise document.error(["role"], f"{role!r} is not a role; {nearest(role, ROLES)}")


def read_case_file(file: Path) -> tuple[Suite, list[Case]]:
    document = strict_yaml.read(file)
    load("driver").schemas.require("cases", document)
    require_role(document)
    suite = suite_for(document.value["role"])
    return suite, cases_in(document, suite.spec, suite.role)
