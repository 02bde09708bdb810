"""A runner's trace as a story."""

from mse_conform.runner.narration import Line, brief
from mse_conform.runner.trace import Exchange, Kind
from mse_conform.suites.harness2.experiment_runner.model.attempt import MODEL, TRIAL, VALIDATE, case_of
from mse_conform.suites.harness2.experiment_runner.model.obstacles import unbound, unsettled
from mse_conform.suites.harness2.reading import fate, fields, items, returned, shown


def narrate(exchange: Exchange) -> Line | None:
    method, params, result = exchange.method, exchange.params, fields(exchange.result)
    answer = "done" if returned(exchange) and exchange.result is None else fate(exchange)
    if method in ("run", "lab.run"):
        job, gate = exchange.facts["job"], fields(result, "gate")
        notes = [f"{job.get('mode')}, k={job.get('k')}", *(name for name in ("cancelled", "twin") if name in params)]
        asked = f"{method} {shown(job.get('id'))} ({', '.join(notes)})"
        return Line("host", "runner", asked, brief(gate) if gate else answer)
    if method == TRIAL:
        asked = f"execute {case_of(exchange).get('id')} ({exchange.facts['hash'][:8]})"
        flaw = unsettled(exchange) or unbound(exchange)
        return Line("runner", "adapter", asked, flaw or f"{result.get('outcome')} {brief(result.get('metrics'))}")
    if method == MODEL:
        asked, edited = f"generate {params.get('stage')}", list(fields(result, "files"))
        return Line("runner", "model", asked, f"edits {brief(edited)}" if edited else answer)
    if method in ("snapshot", "lab.snapshot"):
        rows = map(fields, (*items(result.get("jobs")), *items(result.get("external"))))
        told = brief([f"{row.get('id')}: {row.get('status')}" for row in rows], 100) if result else answer
        return Line("host", "runner", method, told)
    if method == "disk.write" or (method == VALIDATE and returned(exchange)):
        return None
    if method == "start":
        return Line("host", "runner", "restart") if exchange.step else None
    if exchange.kind is Kind.CALL:
        port, _, name = method.partition(".")
        return Line("runner", port, name, answer)
    asked = f"{method} {brief(params)}" if params else method
    return Line("host", "runner", asked, answer if exchange.kind is Kind.EVENT else "")
