"""The user and the model around real Hermes, for one case."""

import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from mse_conform.hosts.hermes.forked import Forked
from mse_conform.hosts.hermes.memory_plugin import MemoryPlugin
from mse_conform.hosts.live.model_server import Answer
from mse_conform.runner.case import Case
from mse_conform.runner.trace import Exchange, Kind, Trace
from mse_conform.suites.memory.plugin.description import SLOTS, UNIQUE, filled, likely_calls
from mse_conform.suites.memory.plugin.disk import Disk
from mse_conform.suites.memory.plugin.model import PLUGIN, TEXTS
from mse_ref.spec import Json

_FENCE = re.compile(r"</?memory-context>|\[System note: The following is recalled memory context[^\]]*\]")
_WAITED_FOR = ("system_prompt_block", "on_turn_start", "prefetch")
_LETTERS = ("zvk", "aou", "rlmn", "bdgt", "aiu", "kpx", "o", "rn")
_ANSWER = "Very well."
_PICTURE = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
_NOTE = {"tool": "memory", "args": {"action": "add", "target": "memory", "content": "The printer is on floor two."}}


@dataclass
class Ways:
    """How to get on with one plugin: its description, and what probing it showed."""

    plugin: MemoryPlugin
    description: Json
    wait: float
    language: str = "en"
    capabilities: frozenset[str] = frozenset()


class World:
    def __init__(self, hermes: Forked, ways: Ways, case: Case) -> None:
        self._hermes, self._ways, self._random = hermes, ways, Random(case.name)
        self._disk = Disk(hermes, ways.plugin)
        self._texts = TEXTS["languages"][case.setup.get("language", ways.language)]
        claims = {key: ways.description[key] for key in ("scope", "characters") if key in ways.description}
        self.trace = Trace(ways.capabilities, {**case.setup, "claims": claims}, original=self._disk.as_the_users)
        self.opened: Json = {}
        """What Hermes said of the first agent."""
        self.reached: dict[str, None] = {}
        self._places, self._lives, self._step = count(1), 0, 0
        self._user, self._profile, self._sessions = "", "default", dict[str, str]()
        self._facts: dict[str, Json] = {}
        self._markers: list[str] = []
        self._held, self._is_locked, self._turns_of_life = Counter[str](), False, 0
        self._fetching_since: float | None = None
        hermes.heard = self._hear

    def do(self, step: Json) -> None:
        self._step += 1
        getattr(self, f"_{step['do']}")(step)

    def finish(self) -> None:
        if self._hermes.life:
            with self._noted("exit"):
                self._hermes.do("exit")
        self._sessions.clear()

    def _teach(self, step: Json) -> None:
        topic = self._texts["topics"][len(self._markers) % len(self._texts["topics"])]
        self._markers.append(marker := self._new_word())
        text = _padded(self._texts["fact"].format(topic=topic, marker=marker), step.get("size", 0))
        origin, way = step.get("origin", "user"), self._ways.description.get("teach", SLOTS["teach"])
        call = filled(way, SLOTS["teach"], text) if isinstance(way, dict) and "origin" not in step else None
        text = filled(way, SLOTS["teach"], text) if isinstance(way, str) else text
        self._enter(step)
        written = filled(filled(TEXTS["origins"].get(origin, {}), "{marker}", marker), SLOTS["teach"], text)
        if "event" in written:
            written["text"] = self._hermes.do("notice", user=self._user, event=written["event"])
        about = {"marker": marker, "topic": topic, "origin": origin, "size": step.get("size", 0)}
        said = written.get("text", self._texts["chat"] if call else text)
        self._facts[step["fact"]] = self._turn("teach", said, step, about, call, written.get("platform")).params

    def _ask(self, step: Json) -> None:
        if (fact := self._facts.get(step["fact"])) is None:
            return
        before = [turn for turn in self.trace.named("ask") if turn.params["marker"] == fact["marker"]]
        within_a_session = "resume" if before else "nothing"
        after = step.get("after", "restart" if "lasting" in self._ways.capabilities else within_a_session)
        if after in ("restart", "resume"):
            self.finish()
        self._enter(step, resume=fact["session"] if after == "resume" else None)
        if after == "new":
            self._new(step)
        about = {"marker": fact["marker"], "traced": self._new_word() if step.get("traced") else ""}
        call = filled(self._ways.description.get("ask"), SLOTS["ask"], fact["topic"])
        turn = first = self._turn("ask", fact["topic"], step, about, call)
        if not (first.result["recalled"] or step.get("locked")):  # It may fetch in one turn what it gives in the next.
            turn = self._turn("ask", fact["topic"], step, about, call)
        gave_the_question = before and not turn.result["recalled"] and first.result["given"].count(fact["topic"]) > 1
        turn.facts |= {"last": True, "outranked": bool(gave_the_question and self._disk.holding([fact["marker"]]))}

    def _chat(self, step: Json, call: Json | None = None) -> None:
        self._stay()
        self._turn("chat", self._texts["chat"], step, {}, call)

    def _note(self, step: Json) -> None:
        self._chat(step, _NOTE)

    def _tools(self, step: Json) -> None:
        self._stay()
        for key, call in tools_to_try(self.opened["tools"], self._ways.description).items():
            self._chat(step, filled(call, SLOTS[key], self._texts["chat"]))

    def _compact(self, step: Json) -> None:
        self._stay()
        with self._noted("compact"):
            self._hermes.do("compact", user=self._user)

    def _new(self, step: Json) -> None:
        self._stay()
        with self._noted("new"):
            self._sessions[self._user] = self._hermes.do("new", user=self._user)
            self._hermes.do("pause", seconds=self._ways.wait)

    def _backup(self, step: Json) -> None:
        self.finish()
        hermes, profile = self._hermes, step.get("profile", "default")
        hermes.begin(profile, self._ways.plugin.paths)
        declared = [Path(path) for path in hermes.do("backup")]
        hermes.do("exit")
        # What was taught in another profile belongs to that one's backup.
        used = {profile, *(turn.params["profile"] for turn in self.trace.named("teach", "ask", "chat"))}
        with self._noted("backup") as backup:
            backup.facts["markers"] = list(self._markers)
            backup.result = self._disk.keep_only([*declared, *(hermes.homes[name] for name in used)], self._markers)

    def _stay(self) -> None:
        self._enter({"user": self._user, "profile": self._profile})

    def _enter(self, step: Json, resume: str | None = None) -> None:
        """Have Hermes run in the step's profile, with a session for its user."""
        self._user, profile = step.get("user", ""), step.get("profile", "default")
        if profile != self._profile or (self._sessions and ("" in self._sessions) != (self._user == "")):
            self.finish()  # A terminal and a gateway are two processes.
        self._profile = profile
        if self._user not in self._sessions:
            with self._noted("start", user=self._user, profile=profile, resumed=bool(resume)):
                if not self._hermes.life:
                    self._hermes.begin(profile, self._ways.plugin.paths)
                    self._lives, self._turns_of_life = self._lives + 1, 0
                opened = self._hermes.do("open", user=self._user, resume=resume)
            self._sessions[self._user], self.opened = opened["session"], self.opened or opened

    def _turn(
        self, kind: str, text: str, step: Json, about: Json, call: Json | None, platform: str | None = None
    ) -> Exchange:
        requests: list[list[Json]] = []
        call = filled(call, UNIQUE, self._new_word())

        def model(messages: list[Json]) -> Answer | None:
            requests.append(messages)
            if step.get("interrupted"):
                self._hermes.interrupt()
                return None
            return Answer(tool=(call["tool"], call["args"])) if call and len(requests) == 1 else Answer(_ANSWER)

        where = {"user": self._user, "profile": self._profile, "session": self._sessions[self._user]}
        flags = {name: step.get(name, False) for name in ("interrupted", "picture")}
        parts = [{"type": "text", "text": text}, {"type": "image_url", "image_url": {"url": _PICTURE}}]
        swap = [about["marker"], about["traced"]] if about.get("traced") else []
        self._hermes.model, self._held, self._fetching_since = model, Counter(), None
        told = {"text": text, "life": self._lives, "tool": call and call["tool"], "call": call}
        with self._noted(kind, **told, **where, **flags, **about) as turn, ExitStack() as stack:
            turn.params["locked"] = self._is_locked = bool(step.get("locked")) and self._disk.lock_stores(stack)
            message = parts if flags["picture"] else text
            self._hermes.do("turn", user=self._user, message=message, swap=swap, platform=platform)
            if is_abandoned := self._fetching_since is not None:  # Hermes has stopped waiting for it.
                self._held["prefetch"] += round(1000 * (time.monotonic() - (self._fetching_since or 0)))
            turn.facts |= {"held": dict(self._held), "warming_up": not (self._turns_of_life or is_abandoned)}
            blocks = (each for each in self.trace.named(f"{PLUGIN}system_prompt_block") if each.began > turn.began)
            block = "".join(each.result["text"] or "" for each in blocks if each.result)
            turn.result = _from_the_plugin(requests[-1] if requests else [], text, block)
            sought = about.get("traced") or about.get("marker")
            turn.result["recalled"] = kind == "ask" and sought in turn.result["shown"].lower()
        is_awaited = kind != "chat" and not turn.result["recalled"]
        self._hermes.do("pause", seconds=self._ways.wait * is_awaited)
        self._is_locked, self._turns_of_life = False, self._turns_of_life + 1
        return turn

    def _hear(self, row: Json) -> None:
        if "prefetch" in (row.get("began"), row.get("call")):
            self._fetching_since = time.monotonic() if "began" in row else None
        if "wrote" in row:
            self._disk.opened.add(Path(row["wrote"]))
        elif "reached" in row:
            self.reached[row["reached"]] = None
        elif name := row.get("call"):
            with self._noted(PLUGIN + name) as call:
                call.result, call.error = row.get("gave"), row.get("error")
            if call.error:
                excuses = {"library": call.error["lacks"], "network": call.error["offline"], "lock": self._is_locked}
                is_misfit = call.error.get("absent") or not call.error["stack"]
                excuse = next((name for name, holds in excuses.items() if holds and not is_misfit), None)
                call.stack, call.facts = call.error["stack"], {"absent": call.error.get("absent"), "excuse": excuse}
                call.error["message"] = self._disk.as_the_users(call.error["message"])
            if name in _WAITED_FOR or row["hook"]:
                self._held[name] += row["ms"]

    @contextmanager
    def _noted(self, method: str, **params: Any) -> Iterator[Exchange]:
        self.trace.exchanges.append(exchange := Exchange(Kind.EVENT, method, params, next(self._places), 0, self._step))
        yield exchange
        exchange.ended = next(self._places)

    def _new_word(self) -> str:
        return "".join(map(self._random.choice, _LETTERS))


def tools_to_try(tools: list[Json], description: Json) -> Json:
    """Those of the description, and else those for which the kit need make up no argument."""
    sure = {key: call for key, call in likely_calls(tools).items() if UNIQUE not in call["args"].values()}
    return sure | {key: description[key] for key in SLOTS if isinstance(description.get(key), dict)}


def _from_the_plugin(messages: list[Json], prompt: str, block: str) -> Json:
    """What a turn's last request holds besides the session's history. `block` was just added to the system prompt."""
    answers = (place for place, each in enumerate(messages) if each["content"] == _ANSWER)
    own = [each for each in messages[max(answers, default=0) :] if each["role"] != "system"]
    said = "\n\n".join(each["content"] for each in own if each["role"] == "user")
    injected = block + _FENCE.sub("", f"\n\n{said}".partition(f"\n\n{prompt}\n\n")[2]).strip()
    given = _FENCE.sub("", "\n".join([block, *(each["content"] for each in own)]))
    shown = "\n".join([given, *(each["content"] for each in messages if each["role"] == "system")])
    return {"injected": injected, "given": given, "shown": shown}


def _padded(text: str, size: int) -> str:
    rows = "".join(f"\nRow {number} of the sheet was checked and found in order." for number in range(size // 48))
    return text + rows[: max(0, size - len(text))]
