"""The duties of a plugin whose `apply(ctx)` registers the subject. Two roles cite them."""

from collections.abc import Iterator

from mse_conform.runner.checks import Observation, expect
from mse_conform.runner.trace import Trace
from mse_conform.suites.harness2.reading import fields


def plugin_injects_the_lab_and_disposes(trace: Trace) -> Iterator[Observation]:
    for unload in trace.named("unload"):
        seen = fields(unload.result)
        yield expect(seen.get("injects"), at=unload, otherwise="the plugin's `inject` does not name harness2")
        yield expect(seen.get("disposed"), at=unload, otherwise="the registration outlived the plugin")
