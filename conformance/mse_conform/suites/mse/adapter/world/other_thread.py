"""Another session's turn, stopped inside a call to the core while the next step is played."""

from collections.abc import Callable

from mse_conform.suites.mse.adapter.world.host import Host

_SESSION = {"session": "z"}
_RETRY_WAIT_MS = 20_000


def begin(host: Host, call: str) -> Callable[[], None]:
    """Play the turn until `call` is under way and slow. What is returned plays the rest."""
    op = "complete" if call == "retry" else call
    if host.tap.is_faulty(op):
        return lambda: None
    session = host.session(_SESSION)
    host.end(session.turn)
    if call == "prepare":
        host.tap.set_fault({"op": op, "kind": "slow"})
    turn, start = host.begin(session, {})
    session.turn, events = turn, [start]
    if call != "prepare":
        host.begun(turn, start)
        host.request(turn, {"ends": "open"})
    if call == "accept":
        host.tap.set_fault({"op": op, "kind": "slow"})
        host.unawaited = events
        host.respond(turn, "ok")
        host.unawaited = None
    elif call == "retry":
        host.tap.set_fault({"op": op})
        host.end(turn)
        host.tap.set_fault({"op": op, "kind": "slow"})
        refused = host.tap.last_attempt
        host.link.wait(_RETRY_WAIT_MS, lambda: host.tap.last_attempt is not refused)
    host.tap.set_fault({"op": op, "kind": "none"})

    def finish() -> None:
        host.begun(turn, start)
        host.awaited(events[-1])
        if session.turn is turn:
            host.request(turn, {})
            if "checks" in host.has:
                host.check(turn, {})
            host.end(turn)

    return finish
