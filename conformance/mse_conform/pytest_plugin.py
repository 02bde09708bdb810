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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_finish(session: pytest.Session) -> None:
    if hasattr(session.config, "workerinput") and "mse_conform.testing" in sys.modules:
        from mse_conform.testing.distributed import split

        split(session)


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

            gather(self.session, self.parts, report)
