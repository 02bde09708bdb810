"""The reference adapter: everything between a host's hooks and a core, for any host."""

from mse_ref.bridge.bridge import Bridge
from mse_ref.bridge.process import process_core

__all__ = ["Bridge", "process_core"]
