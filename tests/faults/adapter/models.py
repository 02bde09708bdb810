"""Faults in reflection and in evaluation trials."""

from collections.abc import Callable

from mse_conform.mutants.adapter.seams import EditsCalls
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.reflection import Reflection, Reflections
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("MSE-REFLECT-01")
class IgnoresTheTokenCap(Bridge):
    """Gives the model no limit."""

    class _reflections_class(Reflections):
        def _consult(self, request: Json) -> Json | None:
            return super()._consult({**request, "maxTokens": None})


@mutant.fails("MSE-REFLECT-02")
class AResumeRevivesAReflection(Bridge):
    """Stores a result that a pause had made void."""

    def set_enabled(self, enabled: bool) -> None:
        reflections, self._reflections = self._reflections, None
        super().set_enabled(enabled)
        self._reflections = reflections


@blind.fails("MSE-REFLECT-02")
class ResumeRevivesReflection(Bridge):
    """Keeps a reflection that a pause made obsolete, if the pause ends before the model answers."""

    def set_enabled(self, enabled: bool) -> None:
        super().set_enabled(enabled)
        for job in self._reflections._running if enabled and self._reflections else ():
            job.void = False


class _StopsEveryone(Reflections):
    def stop(self, wanted: Callable[[Reflection], bool]) -> None:
        super().stop(lambda job: True)


@blind.fails("MSE-REFLECT-05")
class CloseStopsOthersReflection(Bridge):
    """Closing one session throws away another session's reflection."""

    _reflections_class = _StopsEveryone


@blind.fails("MSE-REFLECT-04")
class ReflectsWithoutProject(EditsCalls):
    """Asks for a reflection outside the turn's project, so that its method lands in the instance's scope."""

    op = "reflectionRequest"

    def edit(self, input: Json) -> Json:
        return {key: value for key, value in input.items() if key != "projectKey"}


@blind.fails("MSE-REFLECT-04")
class ReflectsAsVerified(EditsCalls):
    """Tells reflection that an unchecked turn was verified."""

    op = "reflectionRequest"

    def edit(self, input: Json) -> Json:
        return {**input, "outcome": "verified"} if input["outcome"] == "supported" else input
