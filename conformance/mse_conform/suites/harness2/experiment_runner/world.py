"""Plays host, adapter, model, memory and sources to an experiment runner."""

import json
from dataclasses import dataclass

from mse_conform.attach.link import Answer, Link
from mse_conform.runner.trace import Exchange
from mse_conform.runner.trouble import Trouble
from mse_conform.suites.harness2.experiment_runner import evidence
from mse_conform.suites.harness2.experiment_runner.jobs import ADAPTER, EVIDENCE, SESSION, job_with
from mse_conform.suites.harness2.experiment_runner.model.admission import flaw_in, objection_to
from mse_conform.suites.harness2.experiment_runner.ports import Ports
from mse_conform.suites.harness2.reading import fields, is_number, limit, returned
from mse_conform.suites.harness2.sample import declaration
from mse_conform.suites.harness2.surroundings import Listing, Surroundings, listing
from mse_ref.harness2 import artifact_hash
from mse_ref.spec import Json, load

_PATIENCE_MS: int = load("driver").limits["patience_ms"]
_AFTER_CANCEL_MS = 2000
_WATCHED = ("adapter.execute", "model.generate", "memory.remember")
_ORDINARY_FIELDS = {"id", "sessionId", "mode", "k"}


@dataclass
class _Running:
    ports: Ports
    step: Json
    before: Listing
    event: Exchange | None = None
    interruption: tuple[Exchange, Answer, Json] | None = None
    """A call that is held until the world has done what its fault says."""


class World:
    def __init__(self, link: Link, setup: Json, around: Surroundings | None = None) -> None:
        self.link, self.around, self.setup = link, around or Surroundings(), setup
        self._directory = link.home / EVIDENCE
        self._directory.mkdir(parents=True)
        self._identity = {"model": "model-1", "version": "1"}
        idle = [job_with({"id": "never-run"}), job_with({"id": "theirs", "sessionId": f"{SESSION}0"})]
        self._configured = {(job["sessionId"], job["id"]): job for job in idle}
        self._source_rows: dict[str, list[Json] | None] = {}
        link.ports = self._serve
        self._restart({})

    def do(self, step: Json) -> None:
        in_lab = step.get("via") == "lab" or step["do"] in ("register", "dispose", "close")
        if self._has_lab or not in_lab:
            getattr(self, f"_{step['do']}")(step)

    def finish(self) -> None:
        self._release({})

    def _restart(self, step: Json) -> None:
        self._runs: list[_Running] = []
        self._heeding: list[Exchange] = []
        self._has_lab = False
        self._identity |= {name: step[name] for name in self._identity if name in step}
        params = {
            "directory": str(self._directory),
            "model": {"id": self._identity["model"]},
            "adapter": {"id": ADAPTER, "version": self._identity["version"], "isolated": True},
            "memory": self.setup.get("memory", True),
            "scribble": self.setup.get("scribble", False),
        }
        self._offers = declaration(self.link.start(self.around.start | params))

    def _run(self, step: Json) -> None:
        faults, changes = step.get("faults", []), step.get("job", {})
        job = job_with(changes, step.get("cases", 1))
        job = dict(reversed(job.items())) if step.get("reordered") else job
        if not flaw_in(job):
            self._configured[job["sessionId"], job["id"]] = job
        params = {name: True for name in ("cancelled", "twin") if step.get(name)}
        params |= {"reportWrites": True} if any(fault["port"] == "write" for fault in faults) else {}
        self._runs.append(run := _Running(Ports(job, faults), step, listing(self.link.home)))
        facts = {"job": job, "ordinary": not faults and changes.keys() <= _ORDINARY_FIELDS}
        if step.get("via") == "lab":
            names = {"sessionId": job.get("sessionId"), "jobId": job.get("id")}
            run.event = self.link.send("lab.run", names | params, **facts)
        else:
            run.event = self.link.send("run", {"job": job, **params}, **facts)
        self._drive(run)

    def _release(self, step: Json) -> None:
        if self._runs and (held := (run := self._runs[-1]).interruption):
            run.interruption = None
            self.link.answer(*held[:2])
            self._drive(run)

    def _drive(self, run: _Running) -> None:
        """Until the run ends, is paused, or is killed."""
        link, event = self.link, run.event
        assert event is not None
        wall = fields(event.facts["job"], "budget").get("wallMs", 0)
        end = event.at + _PATIENCE_MS + (min(int(wall), limit("wall_ms_max")) if is_number(wall) else 0)
        while True:
            link.wait(max(0, end - link.now), until=lambda: event.answered or run.interruption is not None)
            if run.interruption is None or event.answered:
                break
            call, answer, fault = run.interruption
            if fault.get("does") == "pause":
                return
            if fault.get("does") == "kill":
                link.note("kill", during=call.method)
                self._restart({})
                return
            run.interruption = None
            self._interrupt(call, fault)
            link.answer(call, answer)
        link.wait(limit("view_cache_ms"))
        self._require_its_parts(event)
        self._runs.remove(run)
        event.facts["touched"] = evidence.touched(run.before, listing(link.home))
        event.facts["files"] = evidence.survey(self._directory)
        self._look(run.step)

    def _require_its_parts(self, run: Exchange) -> None:
        """A runner that asked for what the kit does not have, and then could not begin, has shown nothing."""
        trace = self.link.trace
        lacking = trace.named("host.lacks")
        owed = (
            run.method == "run"
            and run.facts["ordinary"]
            and not objection_to(run.facts["job"], "cancelled" in run.params)
        )
        if lacking and owed and not trace.named(*_WATCHED):
            name = lacking[0].params.get("name")
            raise Trouble(
                f"the runner needs a `{name}`: export one from its module, or put it in the sample's `config`"
            )

    def _interrupt(self, call: Exchange, fault: Json) -> None:
        if fault.get("does") == "cancel":
            self.link.send("cancel", {})
            self.link.wait(_AFTER_CANCEL_MS * (call.method in _WATCHED), until=lambda: call.answered)
        else:
            self.link.wait(limit("view_cache_ms"))
            self._look({})

    def _serve(self, call: Exchange) -> Answer | None:
        if call.method == "source.snapshot":
            is_own = call.params.get("sessionId") == SESSION
            rows = self._source_rows.get(str(call.params.get("id")), []) if is_own else []
            return Answer(rows) if rows is not None else Answer(error={"code": "port_error"})
        if call.method == "port.cancelled":
            heeding, self._heeding = self._heeding, []
            for held in heeding:
                self.link.answer(held, Answer(error={"code": "cancelled"}))
            return Answer()
        if call.method in ("host.changed", "host.lacks"):
            return Answer()
        if not self._runs:
            return Ports(job_with({}), []).serve(call)[0]
        run = self._runs[-1]
        answer, fault = run.ports.serve(call)
        does = fault.get("does")
        if does in ("hang", "pause", "cancel") and not fault.get("deaf"):
            self._heeding.append(call)
        stops = does in ("pause", "cancel", "kill") or (run.step.get("watch") and call.method in _WATCHED and not fault)
        if stops and run.interruption is None:
            run.interruption = (call, answer, fault)
            return None
        return None if does == "hang" else answer

    def _look(self, step: Json) -> None:
        session, before = step.get("session", SESSION), listing(self.link.home)
        if step.get("via") == "lab":
            look = self.link.request("lab.snapshot", {"sessionId": session})
        elif self._offers.get("monitor"):
            look = self.link.request("snapshot", {"sessionId": session, "jobs": list(self._configured.values())})
        else:
            return
        look.facts["touched"] = evidence.touched(before, listing(self.link.home))

    def _unlock(self, step: Json) -> None:
        if not self._runs and (removed := evidence.remove(self._directory, "lock")):
            self.link.note("unlock", files=removed)

    def _damage(self, step: Json) -> None:
        if not self._runs:
            name = step.get("remove")
            if files := evidence.remove(self._directory, name) if name else evidence.cut_short(self._directory):
                self.link.note("damage", how="removed" if name else "cut short", files=files)

    def _wait(self, step: Json) -> None:
        self.link.wait(step["ms"])

    def _hash(self, step: Json) -> None:
        try:
            right = artifact_hash(json.loads(step["json"]))
        except ValueError as error:
            raise Trouble(f"a hash step needs JSON text: {error}") from None
        if self._offers.get("hash"):
            self.link.request("hash", {"json": step["json"]}, hash=right)

    def _lab(self, step: Json) -> None:
        if self._offers.get("lab") and not self._runs:
            params = {"jobs": list(map(job_with, step.get("jobs", [{}]))), "enabled": not step.get("disabled")}
            self._has_lab = returned(self.link.request("lab.open", params))

    def _register(self, step: Json) -> None:
        entry = {"kind": step["kind"], "id": step.get("id", ADAPTER), "isolated": step.get("isolated", True)}
        self.link.request("lab.register", entry)

    def _dispose(self, step: Json) -> None:
        entry = {"kind": step["kind"], "id": step.get("id", ADAPTER)}
        if any(entry.items() <= made.params.items() and returned(made) for made in self._since_open("lab.register")):
            self.link.request("lab.dispose", entry)

    def _rows(self, step: Json) -> None:
        source, rows = step.get("id", ADAPTER), None
        if "rows" in step:
            rows = [dict(row) for row in step["rows"]]
            for row in rows:
                if "age" in row:
                    row["updatedAt"] = self.link.now - row.pop("age")
        self._source_rows[source] = rows
        self.link.note("rows", id=source, rows=rows)

    def _close(self, step: Json) -> None:
        self.link.request("lab.close", {})

    def _since_open(self, method: str) -> list[Exchange]:
        opened = self.link.trace.named("lab.open")[-1]
        return [exchange for exchange in self.link.trace.named(method) if exchange.began > opened.began]
