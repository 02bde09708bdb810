"""Reference implementations of the protocols in the specs. `Engine` is the MSE learning core."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mse_ref.core.engine import Engine
    from mse_ref.core.errors import MseError

__all__ = ["Engine", "MseError"]

_HOMES = {"Engine": "engine", "MseError": "errors"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Lazy, because every part of the package is imported through here, the one-shot core included.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(f"mse_ref.core.{_HOMES.get(name, 'results')}", fromlist=[name]), name)
