import pytest

from mse_ref import Engine
from mse_ref.base.clock import VirtualClock


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def engine(clock):
    return Engine(clock=clock, evaluation_tokens_per_day=10_000, evaluation_calls_per_day=8)


@pytest.fixture
def on_disk(tmp_path, clock):
    return Engine(tmp_path, clock=clock)
