"""A trace as facts that were taught, and the questions that were asked about them."""

from dataclasses import dataclass, field

from mse_conform.runner.trace import Exchange, Trace
from mse_ref.spec import Json, load

SPEC = load("memory")
LIMITS, TEXTS = SPEC.limits, SPEC.data("texts")
PLUGIN = "plugin."
"""Opens the name of each call that Hermes made to the plugin."""
SCOPES = ("session", "user", "profile", "machine")


@dataclass(eq=False)
class Question:
    turn: Exchange
    """The last in which it was put."""
    taught: Json
    """The parameters of the turn that taught its fact."""
    earlier: list["Question"] = field(default_factory=list)

    @property
    def asked(self) -> Json:
        return self.turn.params

    @property
    def shown(self) -> str:
        """All that the plugin may have put into the request."""
        return str(self.turn.result["shown"])

    @property
    def given(self) -> str:
        """That, less the system prompt."""
        return str(self.turn.result["given"])

    @property
    def recalled(self) -> bool:
        return bool(self.turn.result["recalled"])

    @property
    def distance(self) -> str:
        """The narrowest scope that holds both the teaching and the question."""
        if bool(self.asked["user"]) != bool(self.taught["user"]):
            return "unknown"  # A gateway's user may be the one who sits at the terminal.
        differing = (scope for key, scope in _WIDENED_BY.items() if self.asked[key] != self.taught[key])
        return next(differing, "session")

    @property
    def is_plain(self) -> bool:
        """The user taught it in a whole turn, and nothing stood in the way of the answer."""
        oddities = (self.taught["origin"] != "user", self.taught["interrupted"], self.taught["size"])
        return not any((*oddities, self.asked["locked"], self.asked["traced"]))

    @property
    def control(self) -> "Question | None":
        """An earlier question, which shows that the plugin recalls what this teacher says in another session."""
        alike = ("user", "profile", "tool")
        controls = (each for each in self.earlier if each.is_plain and each.recalled and each.distance == "user")
        return next((each for each in controls if all(each.taught[key] == self.taught[key] for key in alike)), None)

    @property
    def about_the_same_fact(self) -> list["Question"]:
        return [each for each in self.earlier if each.taught is self.taught]


_WIDENED_BY = {"profile": "machine", "user": "profile", "session": "user"}


@dataclass
class View:
    capabilities: frozenset[str]
    claims: Json
    turns: list[Exchange]
    calls: list[Exchange]
    backups: list[Exchange]
    questions: list[Question]

    def shares(self, scope: str) -> bool:
        """Whether the description says that a fact goes so far."""
        return SCOPES.index(self.claims.get("scope", SCOPES[0])) >= SCOPES.index(scope)

    def backup_before(self, question: Question) -> Exchange | None:
        """The latest since its fact was taught."""
        since = (each for each in self.backups if question.taught["marker"] in each.facts["markers"])
        return next((each for each in reversed(list(since)) if each.began < question.turn.began), None)


def view(trace: Trace) -> View:
    turns, taught, questions = trace.named("teach", "ask", "chat"), dict[str, Json](), list[Question]()
    for turn in turns:
        if turn.method == "teach":
            taught[turn.params["marker"]] = turn.params
        elif turn.method == "ask" and turn.facts.get("last"):
            questions.append(Question(turn, taught[turn.params["marker"]], list(questions)))
    calls = [exchange for exchange in trace.exchanges if exchange.method.startswith(PLUGIN)]
    return View(trace.capabilities, trace.setup["claims"], turns, calls, trace.named("backup"), questions)
