"""The kit inside a project's own pytest suite."""

from mse_conform.testing.faulty_core import CoreCall, FaultyCore
from mse_conform.testing.requirements import ConformanceWarning, conformance
from mse_conform.testing.traces import trace_of

__all__ = ["ConformanceWarning", "CoreCall", "FaultyCore", "conformance", "trace_of"]
