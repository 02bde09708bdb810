"""The kit as a core's adapter: it sends each step's request, and looks at the lessons after any that may move one."""

import json
import time
from contextlib import suppress
from typing import Any

from mse_conform.attach.link import Answer, Link
from mse_conform.runner.trace import Exchange
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.mse.core.drafting import Drafter, Unnamed
from mse_conform.suites.mse.core.folder import Folder, changes, newly_kept
from mse_conform.suites.mse.core.model.call import LIMITS, SPEC
from mse_conform.suites.mse.core.model.naming import EXIT_KEY, private_values
from mse_conform.suites.mse.core.seeding import SEEDED_RECEIPT, SEEDED_TICKET, Seed
from mse_conform.suites.mse.core.shapes import trials_of
from mse_ref.spec import Json

USUAL_NUMBERING = "usual_numbering"
_JOB_PATIENCE_MS = 5 * LIMITS["evaluation_deadline_ms"]


class World:
    def __init__(self, link: Link, setup: Json) -> None:
        self._link, self._drafter, self._folder = link, Drafter(), Folder(link.home / "state")
        root = self._folder.root
        if setup.get("stateRoot") == "belowAFile":
            root.touch()
            root /= "inner"
        self._config: Json = {"adapterId": "kit", **setup.get("config", {}), "stateRoot": str(root)}
        self._sent: dict[str, tuple[Json, Json]] = {}
        self._unlooked: dict[str | None, None] = {}
        self._step: Json = {}
        self._arms = 0
        self._trusts_new_lessons = USUAL_NUMBERING in link.capabilities
        if "clock" not in link.capabilities:  # What the kit writes into a store must look recent to the core.
            link.now = time.time_ns() // 1_000_000
        link.ports = self._serve
        self._start()

    def do(self, step: Json) -> None:
        match step["do"]:
            case "wait":
                self._wait(step["ms"])
            case "restart":
                self._link.note("restart")
                self._start()
            case "seed" | "write" | "lock":
                self._prepare_files(step)
            case "probeStore":
                self._link.note("store", usual=self._folder.has_usual_store(self._config))
            case "raw":
                self._send_text(step)
            case "again":
                if earlier := self._sent.get(step.get("of", "")):
                    plain = {key: value for key, value in earlier[0].items() if key != "as"}
                    reordered = step.get("reorder", False)
                    self._send(plain, _reversed(earlier[1]) if reordered else earlier[1], reordered=reordered)
            case _:
                with suppress(Unnamed):
                    self._send(step, self._drafter.draft(step))

    def finish(self) -> None:
        for project in list(self._unlooked):
            self._look(project)

    def _start(self) -> None:
        started = self._link.start({})
        if started.error or not started.answered:
            raise Trouble(f"the core did not start: {(started.error or {}).get('message', 'no answer')}")

    def _wait(self, milliseconds: int) -> None:
        if "clock" in self._link.capabilities:
            self._link.note("wait", ms=milliseconds)
            self._link.wait(milliseconds)

    def _send(self, step: Json, input: Json, **facts: bool) -> None:
        op, row = step["do"], SPEC.operation(step["do"])
        if row["via"] == "library" and "library" not in self._link.capabilities:
            return
        self._step, self._arms = step, 0
        self._sent[""] = self._sent[step.get("as", "")] = (step, input)
        config = {key: value for key, value in {**self._config, **step.get("config", {})}.items() if value is not None}
        params = {"config": config, "input": input, **({"aborted": True} if step.get("aborted") else {})}
        before = self._folder.contents()
        event = self._ask(op, params, edge=step.get("edge", False), **facts)
        after = self._folder.contents()
        event.facts.update(changed=changes(before, after), kept=newly_kept(private_values(input), before, after))
        self._drafter.remember(step, input, event.result)
        # A one-shot core pays a process for every look, so calls that move no lesson get none.
        may_move = row["changes"] in ("scope", "anywhere") or "calls" in row
        if may_move and isinstance(event.result, dict):
            self._follow_up(step, input, event.result)

    def _follow_up(self, step: Json, input: Json, reply: Json) -> None:
        is_refused_twin = bool(step.get("edge")) and not reply.get("ok")
        project = None if is_refused_twin else _project_of(input)
        self._unlooked[project] = None
        if step["do"] == "prepare":
            has_learned = reply.get("learned") or reply.get("reason") == "correction_learned"
            can_wait = input.get("origin") == "user" and not has_learned
        elif step["do"] == "record" and isinstance(reply.get("id"), str):
            is_plain = input.keys().isdisjoint(("supersedes", "topicKey"))
            can_wait = is_plain and self._trusts_new_lessons and not self._drafter.has_seen(reply["id"])
            self._drafter.saw(reply["id"], {"version": 1, "generation": 1})
        else:
            can_wait = is_refused_twin
        if not can_wait:
            others = self._projects() if SPEC.operation(step["do"])["changes"] == "anywhere" else []
            for each in dict.fromkeys((project, *others)):
                self._look(each)

    def _projects(self) -> list[str | None]:
        events = (each for each in self._link.trace.exchanges if each.method != "list" and "input" in each.params)
        served = (each for each in events if isinstance(each.result, dict) and each.result.get("ok"))
        return [_project_of(each.params["input"]) for each in served]

    def _look(self, project: str | None) -> None:
        self._unlooked.pop(project, None)
        input = {"limit": LIMITS["list_limit_default"], **({} if project is None else {"projectKey": project})}
        event = self._ask("list", {"config": self._config, "input": input}, look=True)
        self._drafter.remember({"do": "list"}, input, event.result)

    def _ask(self, method: str, params: Json, **facts: Any) -> Exchange:
        event = self._link.wait_for(self._link.send(method, params, **facts), _JOB_PATIENCE_MS)
        if isinstance(event.result, dict) and EXIT_KEY in event.result:
            event.facts["exit"] = event.result.pop(EXIT_KEY)
        return event

    def _send_text(self, step: Json) -> None:
        if "transport" not in self._link.capabilities:
            return
        config = json.dumps(self._config)
        filler = "[" * (step["depth"] - 2) + "]" * (step["depth"] - 2) if "depth" in step else "0"
        text = step.get("text", f'{{"config":$CONFIG,"op":"status","input":{{"filler":{filler}}}}}')
        text = text.replace("$CONFIG", config)
        self._ask("raw", {"text": text[:-1] + " " * (step.get("bytes", 0) - len(text.encode())) + text[-1]}, edge=True)

    def _prepare_files(self, step: Json) -> None:
        if "store_format" not in self._link.capabilities:
            return
        self._link.stop()
        if step["do"] == "lock":
            self._folder.lock(step["holder"], self._link.now)
            self._link.note("lock", holder=step["holder"])
        else:
            files = self._seed(step) if step["do"] == "seed" else {step["file"]: step["text"]}
            self._link.note("files", files=self._folder.write(files), step=step)
        self._start()

    def _seed(self, step: Json) -> dict[str, str]:
        seed = Seed(step, self._config, self._link.now)
        for wanted, row in zip(step.get("lessons", ()), seed.lessons, strict=True):
            handle = {"id": row["id"], **{key: wanted[key] for key in ("projectKey",) if key in wanted}}
            self._drafter.saw(row["id"], row)
            for name in ("<lesson>", wanted.get("as", "<lesson>")):
                self._drafter.name(name, handle)
        if "receipt" in step and seed.lessons:
            self._drafter.name(step["receipt"], {"receipt": SEEDED_RECEIPT, "lessons": [seed.lessons[0]["id"]]})
        if "reflection" in step:
            self._drafter.name(step["reflection"], {"ticket": SEEDED_TICKET})
        return seed.files()

    def _serve(self, call: Exchange) -> Answer:
        if call.method == "host.action":
            return Answer({"saved": True})
        if call.method != "host.runner":
            raise Trouble(f"the core called {call.method}; its only ports are host.action and host.runner")
        self._arms += 1
        runner, sample = self._step.get("runner", {}), call.params.get("sample")
        wanted = sample.get("caseId") if isinstance(sample, dict) else None
        shape = self._step.get("cases", {})
        trials = trials_of(shape if isinstance(shape, dict) else {})
        trial = next((each for each in trials if each["caseId"] == wanted), None)
        if trial is None or call.params.get("arm") not in ("baseline", "candidate"):
            told = "the job names no arm, or no case of the request"
            return Answer(error={"code": "unknown_sample", "message": told})
        result = runner.get("returns", {**trial[call.params["arm"]], "guardPassed": trial["guardPassed"]})
        abort = {"abort": True} if runner.get("abortAtArm") == self._arms else {}
        # Every arm takes a moment, so that two at once would overlap.
        delay = runner.get("firstArmMs", 1) if self._arms == 1 else 1
        call.facts.update(result=result, delay=delay, **abort)
        return Answer({**result, **abort}, delay=delay)


def _project_of(input: Json) -> str | None:
    return key if isinstance(key := input.get("projectKey"), str) else None


def _reversed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _reversed(value[key]) for key in reversed(value)}
    return [_reversed(item) for item in value] if isinstance(value, list) else value
