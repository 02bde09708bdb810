version: 1
about: An ended turn's frozen outcome on its way to the core.
initial: pending
states:
  pending: The outcome is frozen, and an attempt is due.
  held: The adapter is paused. No attempt is made or used up.
  settled: The core has the outcome.
  failed: The core refused it for good.
  exhausted: Every allowed attempt met a transient error.
  expired: The receipt or the adapter's own deadline ran out.
  stopped: The session was closed or the adapter disposed.
final: [settled, failed, exhausted, expired, stopped]
guards:
  attempts_left: The adapter's bound allows another attempt.
transitions:
  - {from: pending, event: written, to: settled}
  - {from: pending, event: busy, to: pending, guard: attempts_left}
  - from: pending
    event: busy
    to: exhausted
    unobservable: A settlement that lacks this row is dropped all the same, and no call to the core tells the two apart.
  - {from: pending, event: refused, to: failed}
  - {from: pending, event: pause, to: held}
  - {from: held, event: resume, to: pending}
  - from: [pending, held]
    event: expire
    to: expired
    unobservable: A settlement that lacks this row is dropped all the same, and no call to the core tells the two apart.
  - {from: [pending, held], event: stop, to: stopped}
