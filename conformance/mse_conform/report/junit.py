"""JUnit XML: one test case for each requirement, and one more if the run itself went wrong."""

from collections import Counter
from xml.etree import ElementTree

from mse_conform.report import text
from mse_conform.report.outcomes import WHOLE_RUN, Kind, outcomes
from mse_conform.runner.report import Report

_TAGS = {Kind.FAILED: "failure", Kind.ERROR: "error", Kind.SKIPPED: "skipped", Kind.KNOWN: "skipped"}


def as_junit(report: Report) -> str:
    each = outcomes(report)
    if each[WHOLE_RUN].kind is Kind.PASSED:
        del each[WHOLE_RUN]
    tags = Counter(_TAGS.get(outcome.kind) for outcome in each.values())
    counts = {"tests": len(each), "failures": tags["failure"], "errors": tags["error"], "skipped": tags["skipped"]}
    totals = {key: str(value) for key, value in {**counts, "time": report.seconds}.items()}
    root = ElementTree.Element("testsuites", {"name": "mse-conform", **totals})
    suite = ElementTree.SubElement(root, "testsuite", {"name": f"mse-conform {report.role}", **totals})
    properties = ElementTree.SubElement(suite, "properties")
    facts = {**report.about, "target": report.subject, "verdict": report.verdict, "partial": "; ".join(report.left_out)}
    for name, value in facts.items():
        ElementTree.SubElement(properties, "property", name=name, value=text.printable(str(value), one_line=True))
    titles = {result.id: f"{result.id} {result.title}" for result in report.requirements}
    for name, outcome in each.items():
        case = ElementTree.SubElement(suite, "testcase", classname=report.role, name=titles.get(name, name))
        if tag := _TAGS.get(outcome.kind):
            ElementTree.SubElement(case, tag, message=outcome.summary, type=outcome.kind).text = outcome.detail
        elif outcome.detail:
            ElementTree.SubElement(case, "system-out").text = outcome.detail
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'
