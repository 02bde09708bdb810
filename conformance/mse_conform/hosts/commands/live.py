"""`--live`: the real host, held at each request to its model until the case's next step says what it is to get."""

import re
import shlex
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from mse_conform.attach.process import scratch_environment
from mse_conform.attach.target import Target
from mse_conform.hosts.commands.folder import SUBFOLDER, HookFolder
from mse_conform.hosts.commands.hosting import Hosting
from mse_conform.hosts.commands.output import Effect
from mse_conform.hosts.commands.program import Program, Request
from mse_conform.hosts.commands.subject import HookSubject
from mse_conform.hosts.commands.world import HookWorld
from mse_conform.hosts.live.host import find_host
from mse_conform.hosts.live.model_apis import Answer
from mse_conform.hosts.live.subject import SCENARIOS
from mse_conform.runner.case import read_cases
from mse_conform.runner.suite import Greeting, Suite
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_conform.suites.mse.adapter.world.texts import RULE
from mse_ref.spec import Json

_RELEASE = "finish-the-task"
"""A command in the background runs until this file is in the home."""


class _LiveWorld(HookWorld):
    def _as_played(self, step: Json) -> Iterator[Json]:
        """A host writes a turn only when a tool of an earlier turn has given it cause."""
        session = {"session": step.get("session", "a")}
        for each in super()._as_played(step):
            origin = each.get("origin", "user")
            if origin != "user" and not self._host.open_turn(step):
                yield {"do": "turn", "recall": "none", **session}
            if origin == "subagent":
                yield {"do": "request", **session}
            elif origin != "user":
                yield {"do": "tool", "host": {"background": True}, **session}
            yield {key: value for key, value in each.items() if key not in ("steered", "lingers")}


class _LiveHosting(Hosting):
    def __init__(self, kind: type[Program], executable: str, folder: HookFolder, target: Target, scratch: Path) -> None:
        super().__init__(folder, target, scratch)
        self._kind, self._executable = kind, executable
        self._known: dict[tuple[Path, str], Program] = {}
        self._open: dict[str, Program] = {}
        self._subagent: tuple[str, Program] | None = None
        self._prompts: dict[str, str] = {}

    def forget_sessions(self) -> None:
        while self._open:
            self._open.popitem()[1].close()
        self._known.clear()
        self._subagent = None

    def play(self, method: str, params: Json) -> None:
        session = params.get("sessionId", "")
        if method == "turn.start":
            self._prompts[session] = params["prompt"]
            self._begin(session, params)
        elif session in self._open or self._is_subagent(session):
            self._go_on(session, method, params)

    def _begin(self, session: str, params: Json) -> None:
        calls = self.tap.calls
        if parent := params.get("parentSessionId"):
            program = self._open[parent]
            self._answer_with(parent, Answer(tool=program.subagent_tool(params["prompt"])))
            self._subagent = session, program
        elif params["origin"] != "user":
            (self.installation.home / _RELEASE).touch()
        else:
            self._session(session, params).say(params["prompt"])
        sent = "".join(message["content"] for message in self._request(session).messages)
        program = self._program(session)
        for effect in self._drain(program):
            is_greeting = effect.event.endswith("Start") and self.is_a_greeting(effect, calls)
            self.take(session, [effect if effect.context in sent and not is_greeting else effect._replace(context="")])

    def _go_on(self, session: str, method: str, params: Json) -> None:
        program = self._program(session)
        match method:
            case "request.start":
                params["messages"] = self._own(session, self._request(session).messages)
            case "request.end" if not (params["ok"] or params["final"]):
                self._answer_with(session, Answer(status=500))
                self._request(session)
            case "tool.result":
                self._answer_with(session, Answer(tool=self._tool(program, params)))
                self._request(session)
            case "turn.end":
                self._end(session, program, params["status"], params["response"])
            case "session.end":
                if program.requests:
                    self._end(session, program, "interrupted", "")
                program.quit()
                self.processes.let_workers_finish()
                self._open.pop(session).close()
        self.take(session, self._drain(program))

    def _tool(self, program: Program, params: Json) -> tuple[str, Json]:
        if in_background := "background" in params.get("host", ()):
            release = shlex.quote(str(self.installation.home / _RELEASE))
            command = f"until rm {release} 2>/dev/null; do sleep 0.1; done # {RULE}"
        else:
            command = f"echo {shlex.quote(params['output'])}; " + ("false" if params["failed"] else f"ls {SUBFOLDER}")
        return program.shell_tool(command, in_background)

    def _end(self, session: str, program: Program, status: str, response: str) -> None:
        answer, ended = Answer(response, status=400 if status == "failed" else 200), program.ended_turns
        if self._is_subagent(session):
            self._answer_with(session, answer)
            self._subagent = None
            return

        def has_ended() -> bool:
            while status != "interrupted" and program.requests:  # A host tries other forms of a refused request.
                program.requests.pop().answers.put(answer)
            return program.ended_turns > ended

        if status == "interrupted":
            program.interrupt()
        program.wait(has_ended, "end the turn")
        while status == "interrupted" and program.requests:
            program.requests.pop().answers.put(None)

    def _session(self, session: str, params: Json) -> Program:
        if session not in self._open:
            project = self.installation.project(params.get("projectKey"))
            fresh = self._kind(self._executable, self.installation, project, self.target.timeout)
            self._open[session] = self._known.setdefault((self.installation.home, session), fresh)
            self._open[session].open()
        return self._open[session]

    def _is_subagent(self, session: str) -> bool:
        return self._subagent is not None and self._subagent[0] == session

    def _program(self, session: str) -> Program:
        return self._subagent[1] if self._subagent and self._is_subagent(session) else self._open[session]

    def _request(self, session: str) -> Request:
        """The one that the session's turn is waiting on. A subagent's holds its task."""
        program = self._program(session)

        def is_its_own(request: Request) -> bool:
            task = self._prompts[self._subagent[0]] if self._subagent else None
            typed = (message["content"] for message in request.messages if message["role"] == "user")
            return any(task and task in text for text in typed) == self._is_subagent(session)

        def has_come() -> bool:
            for effect in (effect for effect in tuple(program.effects) if effect.block):
                raise LoadFailed(f"the {effect.event} hook blocked the turn: it {effect.block}")
            return any(map(is_its_own, program.requests))

        program.wait(has_come, "ask the model")
        return next(filter(is_its_own, program.requests))

    def _answer_with(self, session: str, answer: Answer) -> None:
        request = self._request(session)
        self._program(session).requests.remove(request)
        request.answers.put(answer)

    def _own(self, session: str, messages: list[Json]) -> list[Json]:
        """From the turn's prompt on. Earlier turns are sent again with the context that they had."""
        prompt = self._prompts[session].strip()
        typed = [place for place, each in enumerate(messages) if each["role"] == "user" and prompt in each["content"]]
        own = messages[typed[-1] :] if typed else []
        return [{**each, "role": "user"} for each in own if each["role"] in ("user", "system", "developer")]

    def _drain(self, program: Program) -> list[Effect]:
        return [program.effects.pop(0) for _ in range(len(program.effects))]


class LiveSubject(HookSubject):
    world = _LiveWorld

    def __init__(self, suite: Suite, target: Target, kind: type[Program]) -> None:
        super().__init__(lambda *given: _LiveHosting(kind, self._executable, *given), suite, target)
        try:
            self._executable = find_host(self.host, target.host)
        except Trouble:
            self.close()
            raise

    def _host_label(self) -> str:
        run = partial(subprocess.run, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
        try:
            said = run([self._executable, "--version"], env=scratch_environment(self.scratch, {}), timeout=60).stdout
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Trouble(f"cannot start {self._executable}: {error}") from None
        if not (found := re.search(r"\d+\.\d+\.\d+[\w.-]*", said)):
            raise Trouble(f"{self._executable} does not seem to be {self.host.title}: it gave no version")
        return f"real {self.host.title} {found[0]}"

    def _narrowed(self, greeting: Greeting) -> Greeting:
        cases = read_cases(SCENARIOS, self.suite.spec, self.suite.role, "live/")
        return greeting._replace(
            left_out=(f"only the live scenarios were played, in {greeting.about['host']}",),
            cases=tuple(case for case in cases if all(step.get("origin") != "review" for step in case.steps)),
        )
