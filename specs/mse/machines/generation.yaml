version: 1
about: >-
  One generation of a lesson, and the evidence that opens the next. An observation that no row admits is skipped as
  new_observation_required.
initial: open
states:
  open: The lesson is within lesson_ttl_ms of its creation or last re-opening.
  lapsed: The lesson has expired. It is not recalled and may be evicted.
guards:
  user_turn: The user stated the lesson again in a new turn.
  condition_met: newGeneration is true, and the expected version and generation are the stored ones.
  unseen_event: >-
    The request has no condition and does not set newGeneration to false, and the lesson's ring still holds every
    event that it ever applied.
transitions:
  - {from: open, event: expire, to: lapsed}
  - {from: lapsed, event: observe, to: open, guard: user_turn}
  - {from: lapsed, event: observe, to: open, guard: condition_met}
  - {from: lapsed, event: observe, to: open, guard: unseen_event}
