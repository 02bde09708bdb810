from bridge import Bridge

from mse_conform.testing import conformance

# One test for each requirement. The subject and the options are in mse-conform.yaml.
test_conforms = conformance()


def test_a_correction_is_recalled_in_the_next_session(mse_faulty_core):
    bridge = Bridge(mse_faulty_core)
    bridge.start_turn("monday", "1", "From now on, round invoice totals to two decimals")
    mse_faulty_core.fail("prepare", "lock_busy")
    assert "two decimals" in bridge.start_turn("tuesday", "1", "Export the invoice totals")
