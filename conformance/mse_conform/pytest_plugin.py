"""What pytest loads in every project. Everything else waits until a test asks for it."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from syrupy.assertion import SnapshotAssertion

    from mse_conform.testing import FaultyCore
    from mse_ref import Engine
    from mse_ref.base.clock import VirtualClock
    from mse_ref.spec import Json


@pytest.fixture
def mse_clock() -> VirtualClock:
    """A clock that moves only by `advance(milliseconds)`."""
    from mse_ref.base.clock import VirtualClock

    return VirtualClock()


@pytest.fixture
def mse_engine(mse_clock: VirtualClock) -> Engine:
    """The reference core, in memory, on `mse_clock`, with the same ids on every run."""
    from mse_ref import Engine
    from mse_ref.base.ids import seeded_ids

    return Engine(clock=mse_clock, ids=seeded_ids())


@pytest.fixture
def mse_faulty_core(mse_engine: Engine, mse_clock: VirtualClock) -> FaultyCore:
    """A port to `mse_engine` that records each call, and fails the ones that you name."""
    from mse_conform.testing import FaultyCore

    return FaultyCore(mse_engine, mse_clock)


@pytest.fixture
def mse_snapshot(snapshot: SnapshotAssertion) -> SnapshotAssertion:
    """syrupy's `snapshot`, with ids and times normalised."""
    from mse_conform.testing.snapshots import TraceSnapshot

    return snapshot.use_extension(TraceSnapshot)


def pytest_addoption(parser: pytest.Parser) -> None:
    told = "report each requirement of a capability that the subject lacks as a skipped test"
    parser.getgroup("mse-conform").addoption("--mse-verbose", action="store_true", help=told)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_finish(session: pytest.Session) -> None:
    if "mse_conform.testing" not in sys.modules:
        return
    from mse_conform.testing.distributed import split

    if hasattr(session.config, "workerinput"):
        split(session)
    else:
        _count_what_does_not_apply(session.config)


def _count_what_does_not_apply(config: pytest.Config) -> None:
    from mse_conform.testing.not_applicable import Hooks

    if not config.pluginmanager.has_plugin("mse-not-applicable"):
        config.pluginmanager.register(Hooks(), "mse-not-applicable")


def pytest_sessionstart(session: pytest.Session) -> None:
    if session.config.pluginmanager.has_plugin("dsession"):
        session.config.pluginmanager.register(_Controller(session))


class _Controller:
    def __init__(self, session: pytest.Session) -> None:
        self.session = session
        self.parts: dict[str, dict[int, Json]] = {}

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "mse_part"):
            from mse_conform.testing.distributed import gather

            _count_what_does_not_apply(self.session.config)
            gather(self.session, self.parts, report)
