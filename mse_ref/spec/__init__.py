"""The one loader of `specs/`: `load("mse").limits["identity_units_max"]`. It is not public."""

from mse_ref.spec.errors import InputError
from mse_ref.spec.loader import Spec, load, spec_root
from mse_ref.spec.views import Code, Json, Machine, Requirement, Transition

__all__ = ["Code", "InputError", "Json", "Machine", "Requirement", "Spec", "Transition", "load", "spec_root"]
