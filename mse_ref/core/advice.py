"""Asking an application's extractor and matcher about a prompt. No lock is held meanwhile, since they may be slow."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from mse_ref.base.js_json import trim
from mse_ref.core.core import Core
from mse_ref.core.state import is_withheld


class Advice(NamedTuple):
    extracted: str | None = None
    """The extractor's rule, or empty text if it found none. None leaves it to the built-in capture."""
    scores: Mapping[str, float] = {}
    """By their text, the rules that the matcher recalls."""
    failure: str | None = None


def consult(core: Core, prompt: str, scope: str, *, learning: bool) -> Advice:
    extractor, matcher = core.options.extractor, core.options.matcher
    questions: dict[str, Callable[[], Any]] = {}
    if extractor and learning:
        questions["extractor"] = lambda: _rule(extractor(prompt))
    if matcher and (texts := _texts_on_offer(core, scope)):
        questions["matcher"] = lambda: _scores(texts, matcher(prompt, texts))
    if not questions:
        return Advice()
    answers, failures = _ask_at_once(questions, core.options.port_timeout)
    return Advice(answers.get("extractor"), answers.get("matcher", {}), "; ".join(failures) or None)


def _texts_on_offer(core: Core, scope: str) -> list[str]:
    """The matcher may be a remote model, so it sees nothing that the application's own model could not."""
    state = core.read()
    rows = (row for row in state.in_reach(scope) if state.is_active(row) and row["status"] != "candidate")
    return list(dict.fromkeys(row["instruction"] for row in rows if not is_withheld(row)))


def _rule(answer: object) -> str:
    if not isinstance(answer, str | None):
        raise TypeError(f"it must return text or None, not {type(answer).__name__}")
    return trim(answer or "")


def _scores(texts: list[str], answer: Any) -> dict[str, float]:
    if len(scores := list(map(float, answer))) != len(texts):
        raise ValueError(f"it must return one score for each rule, not {len(scores)} for {len(texts)}")
    return {text: score for text, score in zip(texts, scores, strict=True) if score > 0}


def _ask_at_once(questions: dict[str, Callable[[], Any]], seconds: float) -> tuple[dict[str, Any], list[str]]:
    from concurrent.futures import wait

    from mse_ref.base.background import in_background

    pending = {port: in_background(question) for port, question in questions.items()}
    wait(pending.values(), seconds)
    answers, failures = {}, []
    for port, outcome in pending.items():
        if not outcome.done():
            failures.append(f"the {port} gave no answer in {seconds:g} s")
        elif error := outcome.exception():
            failures.append(f"the {port} failed: {error!r}")
        else:
            answers[port] = outcome.result()
    return answers, failures
