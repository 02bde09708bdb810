"""Playing one case on a subject and judging it."""

from collections.abc import Collection

from mse_conform.runner.case import Case
from mse_conform.runner.events import CaseJudged
from mse_conform.runner.judge import judge
from mse_conform.runner.narration import Line, tell
from mse_conform.runner.report import Finding, Status
from mse_conform.runner.suite import Subject, Suite
from mse_conform.runner.trace import Trace
from mse_conform.runner.trouble import Hung, LoadFailed, Trouble
from mse_ref.spec import Requirement


def play(suite: Suite, subject: Subject, case: Case, scope: Collection[str]) -> CaseJudged:
    try:
        return judged(suite, case, subject.play(case), scope)
    except LoadFailed as failure:
        if suite.load_requirement not in scope:
            return CaseJudged(case, error=str(failure))
        requirement = suite.requirements[str(suite.load_requirement)]
        return CaseJudged(case, broken={requirement.id: finding(requirement, str(failure), case=case)})
    except Trouble as trouble:
        return CaseJudged(case, error=str(trouble), hung=isinstance(trouble, Hung))


def judged(suite: Suite, case: Case, trace: Trace, scope: Collection[str]) -> CaseJudged:
    judgement = judge(suite, trace, scope, case)
    if suite.load_requirement in scope:
        judgement.exercised[str(suite.load_requirement)] += 1
    broken = {
        name: finding(suite.requirements[name], breach.otherwise, tell(trace, breach.at, suite.narrate), case)
        for name, breach in judgement.broken.items()
    }
    return CaseJudged(case, judgement.exercised, broken, frozenset(judgement.marks))


def finding(requirement: Requirement, message: str, lines: tuple[Line, ...] = (), case: Case | None = None) -> Finding:
    status = Status.FAIL if requirement.level == "MUST" else Status.WARN
    return Finding(requirement.id, status, requirement.title, message, requirement.fix, lines, case)
