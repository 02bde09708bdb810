"""Which states, transitions and codes of the spec a run reached."""

from collections.abc import Collection, Iterable

from mse_ref.spec import Json, Spec


def transition_mark(machine: str, source: str, event: str, target: str) -> str:
    return f"{machine}: {source} -{event}-> {target}"


def code_mark(kind: str, code: str) -> str:
    return f"{kind}: {code}"


def summarise(spec: Spec, machines: Iterable[str], code_kinds: Iterable[str], marks: Collection[str]) -> Json:
    return {
        "machines": {name: _machine(spec, name, marks) for name in machines},
        "codes": {kind: {code: code_mark(kind, code) in marks for code in spec.codes[kind]} for kind in code_kinds},
    }


def _machine(spec: Spec, name: str, marks: Collection[str]) -> Json:
    machine = spec.machine(name)
    rows = {row[:3]: transition_mark(name, *row[:3]) in marks for row in machine.transitions}
    visited = {state for (source, _, target), reached in rows.items() if reached for state in (source, target)}
    return {
        "initial": machine.initial,
        "states": {state: state in visited for state in machine.states},
        "transitions": [
            {"from": source, "event": event, "to": target, "reached": reached}
            for (source, event, target), reached in rows.items()
        ],
    }
