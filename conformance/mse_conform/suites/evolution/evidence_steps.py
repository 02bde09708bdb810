"""The steps in which the kit is Evaluation, Automations or a session."""

from mse_conform.runner.trace import Exchange
from mse_conform.suites.evolution import cast
from mse_conform.suites.evolution.ledger import Task
from mse_conform.suites.evolution.model.terms import SCOPES
from mse_conform.suites.evolution.stage import Stage
from mse_ref.spec import Json


class EvidenceSteps:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.link, self.ledger = stage, stage.link, stage.ledger

    def do_outcome(self, step: Json) -> None:
        kind, flaw = step.get("kind", "outcome"), step.get("flaw")
        if kind == "goal-outcome" and "goal-outcomes" not in self.link.capabilities:
            return
        for letter in step.get("results", "F"):
            self.stage.wait(1)
            ref, at = None if flaw else step.get("task"), self.link.now - step.get("age", 0)
            self._judge(self.ledger.task(step.get("scope", "a"), cast.situation_of(step), kind, ref, at), letter, step)

    def do_revise(self, step: Json) -> None:
        if task := self.ledger.back(step.get("scope", "a"), step.get("back", 0)):
            for letter in step.get("results", "S"):
                self._judge(task, letter, step)

    def do_repeat(self, step: Json) -> None:
        task, flaw = self.ledger.back(step.get("scope", "a"), step.get("back", 0)), step.get("flaw")
        if task is None:
            return
        self._project(task, {**step, "flaw": None})
        revisions = len(task.outcomes) if flaw == "older-version" else self.ledger.watermarks[task.scope]
        if flaw == "contradiction" or (flaw and revisions > 1):
            self._project(task, step)

    def do_run(self, step: Json) -> None:
        for letter in step.get("results", "F"):
            named = {"automation": cast.AUTOMATION, "session": f"run-{next(self.stage.serial)}", **step, "fault": {}}
            if not step.get("unstarted"):
                self.do_session(named)
            self.stage.wait(1)
            run, at = self._run_fields(named), self.link.now - step.get("age", 0)
            situation = f"automation:{named['automation']}"
            task = self.ledger.task(step.get("scope", "a"), situation, "automation-run", None, at, run)
            task.ended = step.get("ended", task.ended)
            self._judge(task, letter, step)

    def do_record(self, step: Json) -> None:
        for letter in step.get("results", "F"):
            number, automation = next(self.stage.serial), step.get("automation", cast.AUTOMATION)
            request = {
                **self._episode(f"automation:{automation}", letter, f"result-{number}"),
                **({} if step.get("unscoped") else self._place(step)),
                **self._run_fields(step),
                "automationId": f"{automation}-copy" if step.get("misnamed") else automation,
                "runId": f"recorded-{number}",
            }
            request.pop(step.get("omits", ""), None)
            self.stage.ask("recordAutomationOutcome", {"request": request}, step)

    def do_assertOutcome(self, step: Json) -> None:
        episode = self._episode(cast.situation_of(step), "F", f"stated-{next(self.stage.serial)}")
        trusted = {"evidenceKind": "objective", "evidenceRef": "stated", **self._place(step)}
        self.stage.ask("recordEvaluationOutcome", {"request": episode | trusted}, step)

    def do_session(self, step: Json) -> None:
        self.stage.ask("sessionStart", {"agent": self._session_agent(step, "automation" in step)}, step)

    def do_lateContext(self, step: Json) -> None:
        agent = self._session_agent(step, True)
        self.stage.ask("injectAutomationGuidance", {"agent": agent, "request": {"execution": agent["execution"]}}, step)

    def do_capture(self, step: Json) -> Exchange:
        run = {"automationId": step.get("automation", cast.AUTOMATION), "sessionId": step.get("session", "desk")}
        request, scope = self._place(step) | run, step.get("scope", "a")
        return self.stage.ask("captureAutomationExposure", {"request": request}, probe=False, scope=scope)

    def _generations(self, scope: str, situation: str) -> list[Json]:
        rules = [rule for rule in self.stage.rules.get(scope, ()) if rule["situation"] == situation]
        return sorted(rules, key=lambda rule: int(rule["generation"]))

    def _newest(self, scope: str, situation: str) -> Json | None:
        return next(reversed(self._generations(scope, situation)), None)

    def _episode(self, situation: str, letter: str, key: str) -> Json:
        outcome = "succeeded" if letter == "S" else "failed"
        told = {"situation": situation, "outcome": outcome, "detail": cast.HOSTILE}
        return {**told, "idempotencyKey": key, "occurredAt": self.link.now}

    def _place(self, step: Json) -> Json:
        scope = SCOPES[step.get("scope", "a")]
        return {"workspace": scope["workspace"], "agentPreset": scope["preset"]}

    def _session_agent(self, step: Json, automated: bool) -> Json:
        session, mode = step.get("session", "desk"), step.get("mode", "production" if automated else "foreground")
        context = cast.execution(mode, step.get("automation", cast.AUTOMATION), session)
        return cast.agent(step, f"agent-{next(self.stage.serial)}", session) | context

    def _run_fields(self, step: Json) -> Json:
        """The session and the rule that Automations names for a run."""
        claim, named = step.get("claim", "captured"), {"sessionId": step.get("session", "desk")}
        if claim == "captured":
            captured = self.do_capture(step).result or {}
            return named | {key: captured[key] for key in ("ruleId", "guidanceVersion") if key in captured}
        rules = self._generations(step.get("scope", "a"), f"automation:{step.get('automation', cast.AUTOMATION)}")
        if not rules or claim == "none":
            return named
        rule = rules[0 if claim == "oldest" else -1]
        return named | {"ruleId": rule["id"], "guidanceVersion": rule["generation"] + (claim == "generation")}

    def _judge(self, task: Task, letter: str, step: Json) -> None:
        if step.get("flaw") and letter in "PU":  # A flaw matters only in what would otherwise vote.
            letter = "F"
        self.ledger.judge(task, letter, genuine=not step.get("flaw"))
        if not step.get("flaw"):
            told = {"scope": task.scope, "situation": task.situation, "status": task.outcomes[-1][1]}
            self.link.note("evaluated", **told, subject=[task.kind, task.ref], version=len(task.outcomes))
        if not step.get("withheld"):
            event = self._project(task, step)
            if "fault" in step and (event.error or not event.answered):  # A host tries again.
                self._project(task, {**step, "fault": {}})

    def _project(self, task: Task, step: Json) -> Exchange:
        flaw = self.ledger.flaw = step.get("flaw")
        feed = step.get("feed") and not (flaw and task.run is None) and "revision-feed" in self.link.capabilities
        scope = SCOPES[task.scope] if feed else cast.scope_token(task.scope, flaw)
        request: Json = {"scope": scope, "evaluationId": task.outcomes[-1][0]}
        if flaw == "stated-outcome":
            request |= {"outcome": "succeeded", "situation": "stated", "occurredAt": 1}
        method = "projectTrustedEvaluationTaskRevision" if feed else "projectEvaluationOutcome"
        truth = {"receipt": self.ledger.receipt(task), "run": task.run, "flaw": flaw}
        event = self.stage.ask(method, {"request": request}, step, rival=None, probe=True, **truth)
        self.ledger.flaw = None
        return event
