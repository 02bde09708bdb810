"""The tests of a capability that the subject lacks are counted, and not reported one by one."""

import pytest
from _pytest.runner import runtestprotocol

from mse_conform.report.outcomes import Outcome

_LEFT_OUT = pytest.StashKey[int]()


def leave_out(session: pytest.Session, outcome: Outcome) -> bool:
    if outcome.applies or session.config.getoption("mse_verbose"):
        return False
    session.config.stash[_LEFT_OUT] = session.config.stash.get(_LEFT_OUT, 0) + 1
    session.testscollected -= 1
    return True


class Hooks:
    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item, nextitem: pytest.Item | None) -> bool | None:
        """The first test of a run makes its outcomes, so that one is always reported."""
        if not isinstance(item, pytest.Function) or not (judged := getattr(item.function, "mse_judged", None)):
            return None
        if not leave_out(item.session, judged[item.callspec.params["requirement"]]):
            return None
        runtestprotocol(item, log=False, nextitem=nextitem)  # Its teardown may be the module's.
        return True

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter, config: pytest.Config) -> None:
        if count := config.stash.get(_LEFT_OUT, 0):
            terminalreporter.write_line(f"mse-conform: {count} not applicable; --mse-verbose lists them as skipped")
