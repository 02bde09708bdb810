"""The reference provider with one fault each. Hermes's Python imports this too."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from mse_conform.mutants.registry import Mutants
from mse_ref.integrations.hermes import Provider

mutant = Mutants()


@mutant.fails("MEM-LOAD-01")
class RaisesWhenMade(Provider):
    """Reads a file that it has not written yet."""

    def __init__(self) -> None:
        Path("settings.json").read_text()


@mutant.fails("MEM-CALL-01")
class TakesNoKeywords(Provider):
    """Its on_session_switch fits an older Hermes."""

    def on_session_switch(self, new_session_id: str) -> None:  # type: ignore[override]
        super().on_session_switch(new_session_id)


@mutant.fails("MEM-TOOL-01")
class AnswersInProse(Provider):
    """Its search tool gives plain text."""

    def get_tool_schemas(self) -> list[Any]:
        return [{"name": "mse_search", "parameters": {"type": "object", "properties": {"query": {"type": "string"}}}}]

    def handle_tool_call(self, tool_name: str, args: Any, **given: Any) -> str:
        return self.prefetch(args["query"]) or "Nothing found."


@mutant.fails("MEM-HOME-01")
class IgnoresTheProfile(Provider):
    """Takes ~/.hermes for the home."""

    def folder(self, given: dict[str, Any]) -> Path:
        return super().folder({**given, "hermes_home": Path.home() / ".hermes"})


@mutant.fails("MEM-KEEP-01")
class KeepsOnlyTheLatest(Provider):
    """Each new rule takes the place of the others."""

    def sync_turn(self, user_content: str, assistant_content: str, *, session_id: str = "") -> None:
        super().sync_turn(user_content, assistant_content)
        for rule in self.memory.rules()[:-1]:
            self.memory.forget(rule.id)


@mutant.warns("MEM-USER-01")
class SharesBetweenUsers(Provider):
    """One folder serves every user."""

    def folder(self, given: dict[str, Any]) -> Path:
        return super().folder({**given, "user_id": None})


@mutant.fails("MEM-CLAIM-01")
class SharesAgainstItsWord(SharesBetweenUsers):
    """And its description says that it keeps users apart."""


_claiming = mutant.declared.pop()
_description = str(Path(__file__).with_name("keeps_users_apart.yaml"))
mutant.declared.append(replace(_claiming, target=replace(_claiming.target, sample=_description)))


@mutant.warns("MEM-PROFILE-01")
class SharesBetweenProfiles(Provider):
    """Keeps its rules in ~/.mse, and declares that."""

    def folder(self, given: dict[str, Any]) -> Path:
        return super().folder({**given, "hermes_home": self.backup_paths()[0]})

    def backup_paths(self) -> list[str]:
        return [str(Path.home() / ".mse")]


@mutant.warns("MEM-ORIGIN-01")
class LearnsFromNotices(Provider):
    """Takes the last line of any turn for the user's."""

    def sync_turn(self, user_content: str, assistant_content: str, *, session_id: str = "") -> None:
        super().sync_turn(user_content.splitlines()[-1].rstrip("]"), assistant_content)


@mutant.warns("MEM-ABORT-01")
class LearnsAtTheEnd(Provider):
    """Goes through the whole conversation once more when the session ends."""

    field = "content"

    def on_session_end(self, messages: list[dict[str, Any]]) -> None:
        for message in messages:
            if message["role"] == "user" and isinstance(text := message.get(self.field), str):
                self.learn(text)

    def learn(self, text: str) -> None:
        self.sync_turn(text, "")


@mutant.warns("MEM-ECHO-01")
class LearnsItsInjection(LearnsAtTheEnd):
    """Stores the rules that it finds in what was sent to the model."""

    field = "api_content"

    def learn(self, text: str) -> None:
        for line in text.splitlines():
            if line.startswith("- "):
                self.memory.add(line[2:])


@mutant.warns("MEM-SIZE-01")
class PadsItsRecall(Provider):
    """Sends a long manual along with each rule."""

    def prefetch(self, query: str, *, session_id: str = "") -> str:
        return (context := super().prefetch(query)) and context + "\nFollow the rule above." * 500


@mutant.warns("MEM-TIME-01")
class WaitsForItsJournal(Provider):
    """Notes each turn in SQLite before the turn may go on."""

    def on_turn_start(self, turn_number: int, message: str, **given: Any) -> None:
        with closing(sqlite3.connect(self.place / "turns.db")) as journal:
            journal.executescript("CREATE TABLE IF NOT EXISTS turns (id); INSERT INTO turns VALUES (1)")

    def folder(self, given: dict[str, Any]) -> Path:
        self.place = Path(given["hermes_home"])
        return super().folder(given)
