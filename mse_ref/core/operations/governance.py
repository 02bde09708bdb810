"""What an operator does to a store: suspend, resume and migrate."""

from mse_ref.base.machine import step
from mse_ref.core import hashes, lifecycle
from mse_ref.core.core import Core
from mse_ref.core.errors import MseError
from mse_ref.core.fields import Request
from mse_ref.core.state import State
from mse_ref.spec import Json


def serve_suspend(core: Core, request: Request) -> Json:
    with core.write() as state:
        lesson, restored = lifecycle.withdraw(state, state.look_up(request), "manual")
        return {"status": lesson["status"], "version": lesson["version"], "restored": restored}


serve_rollback = serve_suspend


def serve_resume(core: Core, request: Request) -> Json:
    with core.write() as state:
        lesson = state.look_up(request)
        if "resume" not in state.spec.machine("lesson").events(lesson["status"]):
            raise MseError("not_suspended")
        lesson = lifecycle.resume(state, lesson)
        return {"status": lesson["status"], "version": lesson["version"]}


def serve_migrate(core: Core, request: Request) -> Json:
    request.read("fromSchema")
    with core.write(migrating=True) as state:
        if state.schema == 2:
            return {"alreadyCurrent": True, "schema": 2}
        backup = f"before-schema2-r{state.revision}.json"
        core.store.back_up(backup)
        state.schema, state.receipts, state.experiments, state.jobs, state.spends = 2, [], [], [], []
        for lesson in list(state.lessons):
            _migrate_lesson(state, lesson)
        for event in [event for event in state.events if event.get("reflection")]:
            state.update(state.events, event, settled=state.closes("reflection_ticket", "open", "cancel"))
            state.add(state.spends, {"kind": "reflection", "at": event["at"], "tokens": 0})
        state.spends = state.spends_today()
        return {"schema": 2, "backup": backup, "lessons": len(state.lessons), "sessionBudgetsPreserved": True}


def _migrate_lesson(state: State, lesson: Json) -> None:
    machine, status = state.spec.machine("lesson"), lesson["status"]
    only_in_schema_1 = step(machine, machine.initial, "read_schema1")
    state.update(
        state.lessons,
        lesson,
        status=step(machine, status, "migrate") if status == only_in_schema_1 else status,
        legacyStatus=status,
        methodId=None,
        applicability="",
        exclusions="",
        replaces=None,
        environment=hashes.DEFAULT_ENVIRONMENT,
        hypothesis=hashes.of_json([lesson["instruction"], hashes.DEFAULT_ENVIRONMENT]),
    )
