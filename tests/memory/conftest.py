import pytest

from mse_ref import Memory, VirtualClock


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def memory(tmp_path, clock):
    return Memory(tmp_path / "rules", clock=clock)
