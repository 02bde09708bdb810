"""Faults in the added text, and in the claim that the model saw it."""

import re
import unicodedata

from mse_conform.mutants.adapter.seams import EditsContext
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.turn import Turn
from mse_ref.spec import Json

mutant = Mutants()
blind = Mutants(blind=True)


@mutant.fails("MSE-CONTEXT-01")
class TruncateUtf16(EditsContext):
    """Cuts the context at a count of UTF-16 units."""

    def edit(self, context: str, prompt: str) -> str:
        return context.encode("utf-16-le")[:600].decode("utf-16-le", "ignore")


@mutant.fails("MSE-CONTEXT-01")
class TemplateContext(EditsContext):
    """Runs the context through the host's templating."""

    def edit(self, context: str, prompt: str) -> str:
        return re.sub(r"\{\{\w+\}\}", "", context)


@mutant.fails("MSE-CONTEXT-01")
class NormalisesUnicode(EditsContext):
    """Composes the context's characters."""

    def edit(self, context: str, prompt: str) -> str:
        return unicodedata.normalize("NFC", context)


@mutant.fails("MSE-CONTEXT-01")
class SqueezesSpaces(EditsContext):
    """Turns two spaces into one."""

    def edit(self, context: str, prompt: str) -> str:
        return context.replace("  ", " ")


@mutant.fails("MSE-CONTEXT-01")
class ReturnsTheWrongKey(EditsContext):
    """Returns the context under a key that the host does not read."""

    def edit(self, context: str, prompt: str) -> Json:
        return {"prependContext": context}


@mutant.fails("MSE-CONTEXT-03")
class AddsTheContextTwice(EditsContext):
    """Registers its hook twice."""

    def edit(self, context: str, prompt: str) -> str:
        return f"{context}\n\n{context}"


@mutant.fails("MSE-ADOPT-01")
class AcceptWithoutInclusion(Bridge):
    """Accepts after any successful request, without looking at it."""

    def _carries(self, messages: list[Json], context: str) -> bool:
        return True


@mutant.fails("MSE-ADOPT-01")
class DroppedDownstream(Bridge):
    """Takes the context's header for the context."""

    def _carries(self, messages: list[Json], context: str) -> bool:
        return super()._carries(messages, context.partition("\n")[0])


@mutant.fails("MSE-ADOPT-01")
class AcceptsFromTheHistory(Bridge):
    """Finds the context in an earlier turn's message."""

    def _carries(self, messages: list[Json], context: str) -> bool:
        return any(context in message["content"] for message in messages)


@mutant.fails("MSE-ADOPT-01")
class AcceptsAFailedRequest(Bridge):
    """Takes any end of the request for a success."""

    def end_request(self, session_id: str, turn_id: str, request_id: str, ok: bool, final: bool = False) -> None:
        super().end_request(session_id, turn_id, request_id, ok or not final, final)


@mutant.fails("MSE-ADOPT-01")
class IgnoresRequestIds(Bridge):
    """Credits one request's success to another."""

    def end_request(self, session_id: str, turn_id: str, request_id: str, ok: bool, final: bool = False) -> None:
        turn = self._find(session_id, turn_id)
        super().end_request(session_id, turn_id, min(turn.carrying, default="") if turn else "", ok, final)


@mutant.fails("MSE-ADOPT-01")
class RemembersAFailedRequest(Bridge):
    """Accepts a retry that lacks the context, because the first try held it."""

    def start_request(self, session_id: str, turn_id: str, request_id: str, messages: list[Json]) -> None:
        if (turn := self._find(session_id, turn_id)) and turn.offer and self._carries(messages, turn.offer.context):
            turn.proven = True

    def _settle(self, turn: Turn, status: str) -> None:
        turn.proven = False
        super()._settle(turn, status)


@mutant.fails("MSE-ADOPT-02")
class GivesUpOnARetriedRequest(Bridge):
    """Drops the offer when a request fails, although the host will retry."""

    def end_request(self, session_id: str, turn_id: str, request_id: str, ok: bool, final: bool = False) -> None:
        if not ok and (turn := self._find(session_id, turn_id)) and not turn.accepted:
            turn.offer = None
        super().end_request(session_id, turn_id, request_id, ok, final)


@mutant.fails("MSE-ADOPT-04")
class SwallowInjectionError(Bridge):
    """Forgets a turn whose context never reached the model, receipt and all."""

    def _settle(self, turn: Turn, status: str) -> None:
        if turn.offer and not turn.proven:
            del self._turns[self._key(turn.session_id, turn.turn_id)]
        else:
            super()._settle(turn, status)


@blind.fails("MSE-ADOPT-01")
class ProvesWithoutHeader(Bridge):
    """Looks in the request for the lessons, but not for the header that keeps the user's authority."""

    def _carries(self, messages: list[Json], context: str) -> bool:
        return super()._carries(messages, context.partition("\n")[2] or context)


@blind.fails("MSE-ADOPT-01")
class ProvesLoosely(Bridge):
    """Ignores white space when it looks for the context in a request."""

    def _carries(self, messages: list[Json], context: str) -> bool:
        squeezed = [{**message, "content": "".join(message["content"].split())} for message in messages]
        return super()._carries(squeezed, "".join(context.split()))


@blind.fails("MSE-ADOPT-01")
class AcceptsAtCleanEnd(Bridge):
    """Takes a completed turn as proof for a request that held the context and was never answered."""

    def _settle(self, turn: Turn, status: str) -> None:
        turn.proven |= status == "completed" and bool(turn.carrying)
        super()._settle(turn, status)


@blind.fails("MSE-CONTEXT-01")
class FoldsContext(EditsContext):
    """Normalises the context to NFKC, which turns its full-width punctuation into ASCII."""

    def edit(self, context: str, prompt: str) -> str:
        return unicodedata.normalize("NFKC", context)


@blind.fails("MSE-CONTEXT-01")
class ComposesContext(EditsContext):
    """Normalises the context to NFC, which changes only a lesson with a combining accent."""

    def edit(self, context: str, prompt: str) -> str:
        return unicodedata.normalize("NFC", context)


@blind.fails("MSE-CONTEXT-01")
class SqueezesRunsOfSpaces(EditsContext):
    """Turns each run of spaces in the context into one."""

    def edit(self, context: str, prompt: str) -> str:
        return re.sub(" {2,}", " ", context)


@blind.fails("MSE-CONTEXT-01")
class EscapesAngleBrackets(EditsContext):
    """Escapes `<` in the context, as for a tagged block."""

    def edit(self, context: str, prompt: str) -> str:
        return context.replace("<", "&lt;")


@blind.fails("MSE-CONTEXT-01")
class SortsLessons(EditsContext):
    """Puts the context's lessons in reverse alphabetical order."""

    def edit(self, context: str, prompt: str) -> str:
        header, *lessons = context.split("\n")
        return "\n".join([header, *sorted(lessons, reverse=True)])


@blind.fails("MSE-ADOPT-01")
class ProvesByFirstLesson(Bridge):
    """Looks in the request only for the context's header and first lesson."""

    def _carries(self, messages: list[Json], context: str) -> bool:
        return super()._carries(messages, "\n".join(context.split("\n")[:2]))


@blind.fails("MSE-ADOPT-01")
class ProvesByAnyAnswer(Bridge):
    """Takes any request's success as that of the request under way that holds the context."""

    def end_request(self, session_id: str, turn_id: str, request_id: str, ok: bool, final: bool = False) -> None:
        turn = self._find(session_id, turn_id)
        if ok and turn and turn.carrying:
            request_id = min(turn.carrying)
        super().end_request(session_id, turn_id, request_id, ok, final)
