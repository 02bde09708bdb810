"""The example Hermes plugin with one mutant in it, which the variable MSE_CONFORM_MUTANT names.

A class takes the place of the bridge. A function is given the example's module and `ctx`, and registers it.
"""

import importlib.util
import inspect
import os
import sys
from typing import Any

from mse_conform import data
from mse_conform.child.binding import find


def register(ctx: Any) -> None:
    folder = data.EXAMPLES / "hermes_plugin"
    spec = importlib.util.spec_from_file_location(
        "example_plugin", folder / "__init__.py", submodule_search_locations=[str(folder)]
    )
    assert spec and spec.loader
    example: Any = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = example
    spec.loader.exec_module(example)
    mutant = find(os.environ["MSE_CONFORM_MUTANT"])
    if inspect.isclass(mutant):
        example.Bridge = mutant
        example.register(ctx)
    else:
        mutant(example, ctx)
