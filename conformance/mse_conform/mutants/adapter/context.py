"""Faults in the added text, and in the claim that the model saw it."""

from mse_conform.mutants.adapter.seams import EditsCalls, EditsContext
from mse_conform.mutants.registry import Mutants
from mse_ref.bridge import Bridge
from mse_ref.bridge.turn import Offer, Turn
from mse_ref.spec import Json

mutant = Mutants()


@mutant.fails("MSE-CONTEXT-01")
class DropsAContextAtTheLimit(Bridge):
    """Refuses a context of exactly 768 bytes."""

    def _fits(self, context: str) -> bool:
        return super()._fits(context) and super()._fits(context + " ")


@mutant.fails("MSE-CONTEXT-02")
class RecallAsUser(EditsContext):
    """Puts the context in front of the user's words, as part of them."""

    def edit(self, context: str, prompt: str) -> Json:
        return {"prompt": f"{context}\n{prompt}"}


@mutant.fails("MSE-CONTEXT-03")
class ReinjectUnbudgeted(Bridge):
    """Adds its last context to turns that were offered none."""

    last: str | None = None

    def start_turn(
        self, session_id: str, turn_id: str, prompt: str, origin: str = "user", project_key: str | None = None
    ) -> str | None:
        self.last = super().start_turn(session_id, turn_id, prompt, origin, project_key) or self.last
        return self.last if self._find(session_id, turn_id) else None


@mutant.fails("MSE-CONTEXT-04")
class CountsCharactersAsBytes(Bridge):
    """Measures the context in characters."""

    def _fits(self, context: str) -> bool:
        return 0 < len(context) <= self._max_context_bytes


@mutant.warns("MSE-CONTEXT-05")
class WrapsTheContext(EditsContext):
    """Puts tags around the context."""

    def edit(self, context: str, prompt: str) -> str:
        return f"<memory>\n{context}\n</memory>"


@mutant.fails("MSE-GOV-03")
class ListsCandidatesInThePrompt(EditsContext):
    """Adds what list returns, unvalidated methods included."""

    def edit(self, context: str, prompt: str) -> str:
        return "\n".join([context, *(row["instruction"] for row in self._call("list", {}).get("lessons", ()))])


@mutant.fails("MSE-ADOPT-01")
class AcceptsEarly(Bridge):
    """Accepts as soon as the request is sent."""

    def start_request(self, session_id: str, turn_id: str, request_id: str, messages: list[Json]) -> None:
        super().start_request(session_id, turn_id, request_id, messages)
        self.end_request(session_id, turn_id, request_id, ok=True)


@mutant.fails("MSE-ADOPT-02")
class NeverAccepts(Bridge):
    """Never calls accept."""

    def _accept(self, turn: Turn) -> None:
        del turn


@mutant.fails("MSE-ADOPT-03")
class AcceptsOneLessonOfTwo(EditsCalls):
    """Names only the first lesson."""

    op = "accept"

    def edit(self, input: Json) -> Json:
        return {**input, "lessonIds": input["lessonIds"][:1]}


@mutant.fails("MSE-ADOPT-04")
class LeavesAnOversizeReceiptOpen(Bridge):
    """Drops a 769-byte offer and its turn, with no word to the core."""

    def _give_up(self, receipt: str) -> None:
        self._turns.popitem()


@mutant.warns("MSE-ADOPT-07")
class TrustsAMalformedOffer(Bridge):
    """Adds and accepts whatever came with a receipt or a context."""

    def _take_offer(self, turn: Turn, reply: Json) -> None:
        context, lessons = str(reply.get("context") or ""), {row["id"]: row for row in reply.get("lessonVersions", ())}
        if (reply.get("receipt") or context) and len(context.encode()) <= self._max_context_bytes:
            turn.offer, turn.expires_at = Offer(reply["receipt"], context, lessons), reply.get("receiptExpiresAt")
        else:
            super()._take_offer(turn, reply)


@mutant.warns("MSE-ADOPT-05")
class AcceptsAfterEveryRequest(Bridge):
    """Repeats accept for each request that held the context."""

    def _accept(self, turn: Turn) -> None:
        if turn.accepted and turn.offer and self.is_enabled() and self._find(turn.session_id, turn.turn_id):
            self._call("accept", {"receipt": turn.offer.receipt, "lessonIds": list(turn.offer.lessons)})
        super()._accept(turn)


@mutant.warns("MSE-ADOPT-06")
class WantsTheContextLast(Bridge):
    """Misses the context when another plugin's text follows it."""

    def _carries(self, messages: list[Json], context: str) -> bool:
        last = [message for message in messages if message["role"] == "user"][-1]
        return bool(last["content"].endswith(context))


@mutant.warns("MSE-ADOPT-08")
class AcceptsAgainAfterTheSettlement(Bridge):
    """Makes up for a busy accept only once the turn is settled."""

    def _settle(self, turn: Turn, status: str) -> None:
        proven, turn.proven = turn.proven, False
        super()._settle(turn, status)
        turn.proven = proven
        self._accept(turn)
