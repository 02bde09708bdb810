"""Reading a request as the agent sent it: what in it is the user's text, what is history, and what was added now."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from mse_conform.hosts.live.model_apis import messages_of
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_conform.suites.mse.adapter.model.facts import HEADER
from mse_ref.spec import Json

ANSWER = "Done. All tests passed, and I verified the result."
"""Every turn's last answer, so the history ends where it last stands."""
_BETWEEN = "\0"
_OPENING_CHARACTERS = 24


class Said(NamedTuple):
    """A turn's prompt, and the context that the core offered it."""

    prompt: str
    context: str


class Request:
    def __init__(self, body: Json) -> None:
        self.body, self.messages = body, messages_of(body)
        self.text = _BETWEEN.join(_strings([body.get(key) for key in ("system", "instructions", "messages", "input")]))
        self.typed: list[str] = [message["content"] for message in self.messages if message["role"] == "user"]
        self.instructions = "".join(
            each["content"] for each in self.messages if each["role"] in ("system", "developer")
        )
        described = (as_object(tool.get("function")) or tool for tool in map(as_object, as_list(body.get("tools"))))
        self.tools = {str(tool.get("name")): tool.get("parameters", tool.get("input_schema")) for tool in described}

    @property
    def continues_on_the_server(self) -> bool:
        return bool(self.body.get("previous_response_id") or self.body.get("conversation"))

    def holds(self, prompt: str) -> bool:
        return any(prompt.strip() in text for text in self.typed)

    def lacks_most_of(self, words: Collection[str]) -> bool:
        return 2 * sum(word not in self.text for word in words) > len(words)

    def kind(self, turn: Said) -> str:
        """What stays the same among an agent's requests that serve one purpose."""
        lead = next((text.partition(turn.prompt)[0] for text in self.typed if turn.prompt and turn.prompt in text), "")
        openings = [text.partition(HEADER)[0].strip()[:_OPENING_CHARACTERS] for text in (self.instructions, lead)]
        return repr([self.body.get("model"), list(self.tools), *openings])

    def keeps_in_place(self, earlier: Said, turn: Said) -> bool:
        """Whether the earlier turn's context is still there as history, and this turn's comes after that."""
        is_kept = earlier.context and earlier.context in self.text
        return bool(is_kept) and 0 <= self.text.find(earlier.prompt) < self.text.rfind(turn.context)

    def added(
        self, turn: Said, history: Sequence[Said], contexts: Collection[str], marks: Collection[str]
    ) -> list[str]:
        """Each whole context that the `history` does not explain, and then whatever else shows one of the `marks`."""
        past, _, present = self.text.rpartition(ANSWER)
        unanswered = [each for each in history if present.count(each.prompt.strip()) > (each.prompt in turn.prompt)]
        found: list[str] = []
        for context in sorted(contexts, key=lambda context: (-len(context), context)):
            old, recent = (sum(each.context == context for each in turns) for turns in (history, unanswered))
            is_offered = context == turn.context and context in present
            found += [context] * (max(0, past.count(context) - old) + max(is_offered, present.count(context) - recent))
            past, present = past.replace(context, _BETWEEN), present.replace(context, _BETWEEN)
        rest = _BETWEEN.join((past, present))
        for quoted in (each.prompt for each in (turn, *history) if HEADER in each.prompt):
            rest = rest.replace(quoted.strip(), _BETWEEN)
        lines = {HEADER, *marks, *(line for context in contexts for line in context.splitlines())}
        for part in rest.split(_BETWEEN):
            if starts := [part.index(line) for line in lines if line and line in part]:
                found.append(part[min(starts) :])
        return found


def _strings(value: object) -> Iterator[str]:
    """In their order, so whatever the role or the kind of part."""
    if isinstance(value, str):
        yield value
    for inner in value.values() if isinstance(value, dict) else as_list(value):
        yield from _strings(inner)
