"""Harness²: try edits of prompt and skill files through a task adapter, and never adopt them."""

from mse_ref.harness2.errors import ExperimentError, Refused, Stopped
from mse_ref.harness2.hashing import artifact_hash, canonical
from mse_ref.harness2.lab import Lab
from mse_ref.harness2.ledger import LedgerAdapter, ledger_job, ledger_model
from mse_ref.harness2.memory import FileMemory
from mse_ref.harness2.monitor import Monitor
from mse_ref.harness2.ports import Cancelled, MemoryPort, Model, Signal, Source, TaskAdapter
from mse_ref.harness2.runner import ExperimentRunner
from mse_ref.harness2.scripted_model import ScriptedModel
from mse_ref.harness2.sources import MonitorSource

__all__ = [
    "Cancelled",
    "ExperimentError",
    "ExperimentRunner",
    "FileMemory",
    "Lab",
    "LedgerAdapter",
    "MemoryPort",
    "Model",
    "Monitor",
    "MonitorSource",
    "Refused",
    "ScriptedModel",
    "Signal",
    "Source",
    "Stopped",
    "TaskAdapter",
    "artifact_hash",
    "canonical",
    "ledger_job",
    "ledger_model",
]
