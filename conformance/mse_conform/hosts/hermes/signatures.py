"""Stand-ins that take just the arguments that Hermes's own functions take."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from mse_conform.child.binding import Json


def taking(name: str, parameters: str, work: Callable[[Json], Any] = lambda given: None) -> Callable[..., Any]:
    """`parameters` is written as in the profile. `work` gets the arguments by name."""

    def call(*arguments: Any, **options: Any) -> Any:
        try:
            given = signature_of(parameters).bind(*arguments, **options).arguments
        except TypeError as error:
            raise TypeError(f"{name}() {error}") from None
        return work(given)

    return call


def signature_of(parameters: str) -> Signature:
    words, listed = parameters.split(), []
    for place, word in enumerate(words):
        default = None if word.endswith("=") else Parameter.empty
        if word.startswith("**"):
            listed.append(Parameter(word[2:], Parameter.VAR_KEYWORD))
        elif word != "*":
            kind = Parameter.KEYWORD_ONLY if "*" in words[:place] else Parameter.POSITIONAL_OR_KEYWORD
            listed.append(Parameter(word.removesuffix("="), kind, default=default))
    return Signature(listed)
